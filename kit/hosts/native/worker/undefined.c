#include "hosts/native/worker/undefined.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned awc_list_undefined_symbols(const char *path, char *names, size_t size)
{
    const size_t room_for_the_rest = sizeof " and 4294967295 more";
    setenv("AWAITCHECK_PLUGIN", path, 1);
    /* NOLINTNEXTLINE(cert-env33-c): the command is a constant. */
    FILE *output = popen("LC_ALL=C ldd -r -- \"$AWAITCHECK_PLUGIN\" 2>&1 | "
                         "sed -n 's/^undefined symbol: \\([^\t,]*\\).*/\\1/p' | sort -u | c++filt",
                         "r");
    unsigned count = 0, left_out = 0;
    size_t used = 0;
    for (char name[4096]; output && fgets(name, sizeof name, output);) {
        name[strcspn(name, "\n")] = '\0';
        if (dlsym(RTLD_DEFAULT, name))
            continue;
        count++;
        if (used + strlen(", ") + strlen(name) + room_for_the_rest > size)
            left_out++;
        else
            used += (size_t)sprintf(names + used, "%s%s", used ? ", " : "", name);
    }
    if (left_out)
        sprintf(names + used, " and %u more", left_out);
    if (output)
        pclose(output);
    return count;
}
