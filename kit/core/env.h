/* A case's only way to threads and to waiting, so that one text runs plain or explored. */
#ifndef AWC_CORE_ENV_H
#define AWC_CORE_ENV_H

#include "core/subject.h"

#include <stdatomic.h>

/* A counter that only rises. All that one thread of a case tells another goes through one. */
typedef struct awc_signal {
    atomic_uint count;
} awc_signal;

typedef struct awc_actor {
    void (*run)(awc_test *t, void *argument);
    void *argument;
    void *thread; /* the env's */
} awc_actor;

typedef struct awc_env {
    /* Starts a thread for each actor, all at once. The threads inherit no context. */
    void (*start)(awc_test *t, awc_actor *actors, size_t count);
    /* False if the actor is blocked and nothing is left that could wake it. */
    bool (*join)(awc_test *t, awc_actor *actor);
    /* Releases. */
    void (*raise)(awc_test *t, awc_signal *signal);
    /* Acquires. False if the count is below `count` and nothing is left that could raise it. */
    bool (*wait)(awc_test *t, awc_signal *signal, unsigned count);
    /* Returns when nothing else is queued or runnable. */
    void (*settle)(awc_test *t);
    /* The thread pool of native subjects. */
    void (*queue)(awc_test *t, awc_continuation work);
    /* 0 for the thread that runs the case, and small numbers for the others. */
    int (*thread_number)(awc_test *t);
    bool is_scheduled;
} awc_env;

#endif
