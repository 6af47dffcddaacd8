/* All that the task code asks of its surroundings. */
#ifndef AWRT_PLATFORM_H
#define AWRT_PLATFORM_H

#include "language.h"

#include <awaitcheck/async.h>

AWRT_BEGIN_C

/* For the steps of an await, where sizes and options must fold to constants. */
#define AWRT_INLINE __attribute__((unused)) AWC_INLINE
#define AWRT_COLD __attribute__((cold))
#define AWRT_RARELY(condition) __builtin_expect(!!(condition), 0)

/* Every function may be called on any thread. */
typedef struct awrt_platform_hooks {
    /* As malloc and free, alignment included. Those are the default, and have a cache in front of
     * them. Any others are called for every task that is not pooled. */
    void *(*allocate)(size_t size);
    void (*free)(void *block);
    /* Runs `work` later, with no context. The default is the thread pool. */
    void (*queue)(awc_continuation work);
    /* Takes the fault of a task that was dropped unread. The default prints it. */
    void (*unobserved)(awc_error *error);
    /* Takes the failure of an async void method that has no synchronization context. The default
     * prints it and aborts. */
    void (*unhandled)(awc_error *error);
} awrt_platform_hooks;

/* Change it only before the runtime is first used, or after awrt_shutdown. */
extern awrt_platform_hooks awrt_platform;

/* Cancels the delays and the reads that wait for a pipe, finishes queued work, joins the runtime's
 * threads and frees what it and the calling thread have cached. Call it from a thread of your own,
 * once no other is starting work. The runtime starts again when it is next used. */
void awrt_shutdown(void);

AWRT_END_C

#endif
