/* What passes between the baton and Awaitcheck.Hooks, the assembly that rewritten code calls. */
#ifndef AWC_HOSTS_DOTNET_WORKER_BATON_HOOKS_H
#define AWC_HOSTS_DOTNET_WORKER_BATON_HOOKS_H

#include <stdint.h>

/* What a thread is about to do. */
typedef enum awc_point_kind {
    AWC_POINT_READ,
    AWC_POINT_WRITE,
    AWC_POINT_UPDATE,  /* an interlocked operation */
    AWC_POINT_UPDATED, /* it has just made one */
    AWC_POINT_LOCK,
    AWC_POINT_TRY_LOCK,
    AWC_POINT_UNLOCK,
    /* Every other wait probes the real object, and parks until a signal if it would block. */
    AWC_POINT_PROBE,
    AWC_POINT_SIGNAL,
    AWC_POINT_PARK,
    AWC_POINT_TIMED_PARK,
    AWC_POINT_YIELD,
    AWC_POINT_SLEEP,
    AWC_POINT_CLOCK,
    AWC_POINT_FRAMEWORK, /* a call into code that was not rewritten */
    AWC_POINT_FRAMEWORK_READ,
    AWC_POINT_OVERLAP, /* a change to a collection that another thread is changing */
} awc_point_kind;

/* Returns when the thread may go on: with 0 if it is not controlled, if it did not get the lock
 * that it tried, or if its park timed out. With no `address`, `size` is the hash code of an object,
 * or 0 for all that the framework shares. `collections` is the number of GCs so far. */
typedef int32_t awc_reach_fn(int32_t kind, const void *address, int32_t size, int32_t site,
                             int32_t collections);

typedef struct awc_hooks {
    void (*attach)(awc_reach_fn *reach);
    /* From now on the pool's only thread calls `await_turn`, runs what is queued, and so on. */
    void (*hold_pool)(void (*await_turn)(void));
    /* Replaces a pool thread that will never run again. */
    void (*add_pool_thread)(void);
    /* Makes every static start afresh, may collect garbage, and returns the number of GCs. */
    int32_t (*renew)(void);
    /* Gives the calling thread empty contexts. */
    void (*clear_thread)(void);
    int32_t (*queued_work)(void);
    int32_t (*used_timer)(void);
    /* The first call that started a thread or native code, or -1. */
    int32_t (*uncontrolled_site)(void);
} awc_hooks;

#endif
