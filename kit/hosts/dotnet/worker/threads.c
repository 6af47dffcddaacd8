/* Tells the CLR's own threads from the subject's, by their names. */
#include "runtime.h"

#include "worker/proc.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    NAME_SIZE = 16
};

static bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

typedef int thread_creator(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

/* A new thread inherits its creator's name, so one that a subject starts from the thread pool
 * would pass for the runtime's, and its sleep for a hang. The worker exports this in place of the
 * C library's function, so that only a thread that the CLR names has such a name. */
__attribute__((visibility("default"))) int pthread_create(pthread_t *restrict thread,
                                                          const pthread_attr_t *restrict attributes,
                                                          void *(*start)(void *),
                                                          void *restrict argument)
{
    thread_creator *create = dlsym(RTLD_NEXT, "pthread_create");
    char name[NAME_SIZE] = "";
    prctl(PR_GET_NAME, name);
    if (!has_prefix(name, ".NET"))
        return create(thread, attributes, start, argument);

    prctl(PR_SET_NAME, "subject");
    int status = create(thread, attributes, start, argument);
    prctl(PR_SET_NAME, name);
    return status;
}

bool awc_dotnet_is_runtime_thread(int thread_id)
{
    /* These run the subject's code, or wait for it on something that no counter shows. */
    static const char *const wakers[] = {".NET Long Run", ".NET TP Wait", ".NET Sockets",
                                         ".NET File Watch"};
    char name[NAME_SIZE + 1];
    bool named = awc_read_thread_file(getpid(), thread_id, "comm", name, sizeof name) &&
                 has_prefix(name, ".NET");
    for (size_t i = 0; named && i < sizeof wakers / sizeof *wakers; i++)
        named = !has_prefix(name, wakers[i]);
    return named;
}
