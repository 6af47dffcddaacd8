/* Functions of the C library that have no hook. Calling one that is not known to be harmless ends
 * the exploration, since it may block, synchronise or keep state that cannot be rolled back. */
#include "hosts/native/worker/fibers/hooks.h"

#include <fnmatch.h>
#include <stdio.h>

bool awc_import_is_harmless(const char *name)
{
    /* clang-format off */
    static const char *const patterns[] = {
        "__cxa_finalize", "__errno_location", "__stack_chk_fail", "__tls_get_addr",
        "pthread_self", "pthread_equal", "thrd_current", "thrd_equal", "getpid", "getenv", "sysconf",
        "pthread_*attr_*", "pthread_*_init", "pthread_*_destroy",
        "@(mtx|cnd|sem)_@(init|destroy)",
        "str@(len|nlen|cmp|ncmp|chr|rchr|str|tol|toul|error)", "memchr", "memmem", "malloc_usable_size",
        "?(__)?(v)?(f|sn)printf?(_chk)", "?(f)put@(s|c|char)", "fwrite", "fflush", "perror",
        "clock_gettime", "gettimeofday", "time", "timespec_get",
    };
    /* clang-format on */
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i], name, FNM_EXTMATCH) == 0)
            return true;
    return false;
}

/* A trap has no argument that could tell it its name, so each is a function of its own. */
#define EACH_OF_EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_TRAP(X)                                                                               \
    EACH_OF_EIGHT(X, 00) EACH_OF_EIGHT(X, 01) EACH_OF_EIGHT(X, 02) EACH_OF_EIGHT(X, 03)

enum {
    TRAP_COUNT = 040
};

static const char *trapped[TRAP_COUNT];

static void give_up_at(const char *name)
{
    char reason[120];
    snprintf(reason, sizeof reason, "it calls %s, which the explorer cannot control", name);
    awc_sched_give_up(reason);
}

#define DEFINE_TRAP(octal)                                                                         \
    static void trap##octal(void)                                                                  \
    {                                                                                              \
        give_up_at(trapped[octal]);                                                                \
    }
EACH_TRAP(DEFINE_TRAP)

void (*awc_import_trap(const char *name))(void)
{
#define TRAP_ENTRY(octal) trap##octal,
    static void (*const traps[TRAP_COUNT])(void) = {EACH_TRAP(TRAP_ENTRY)};
    static unsigned used;
    trapped[used] = used < TRAP_COUNT - 1 ? name : "a function of the C library";
    return traps[used < TRAP_COUNT - 1 ? used++ : used];
}
