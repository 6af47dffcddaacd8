/* What passes between the controller and Awaitcheck.Hooks, the assembly that rewritten code calls.
 */
#ifndef AWC_HOSTS_DOTNET_WORKER_CONTROLLER_HOOKS_H
#define AWC_HOSTS_DOTNET_WORKER_CONTROLLER_HOOKS_H

#include <stdint.h>

/* What a thread is about to do. The comments say what its `number` is, and what it is told. */
typedef enum awc_point_kind {
    /* The size, with the traits in the upper half. A read is told where an older value is, or 0,
     * plus AWC_FOLLOW_REFERENCE. */
    AWC_POINT_READ,
    AWC_POINT_WRITE,
    AWC_POINT_UPDATE,  /* an interlocked operation */
    AWC_POINT_WRITTEN, /* it has just made the write or the update */
    AWC_POINT_FENCE,   /* a memory_order */
    AWC_POINT_DEPEND,  /* the size of an object that the followed reference leads to */
    AWC_POINT_DEPEND_EVERYWHERE,
    AWC_POINT_DEFER_DEPENDENCY,
    AWC_POINT_RESUME_DEPENDENCIES,

    AWC_POINT_LOCK,
    AWC_POINT_TRY_LOCK, /* told whether it got the lock */
    AWC_POINT_UNLOCK,
    AWC_POINT_LOCK_DEPTH,
    /* Every other wait probes its object, and parks until a signal if it has to wait. */
    AWC_POINT_PROBE,
    AWC_POINT_SIGNAL,
    AWC_POINT_PARK, /* a deadline; told 0 if that passed */
    AWC_POINT_YIELD,
    AWC_POINT_SLEEP, /* a deadline */
    AWC_POINT_NOW,
    AWC_POINT_READ_CLOCK,
    AWC_POINT_SPAWN,        /* what to give run_work */
    AWC_POINT_SET_TIMER,    /* a deadline, and the work in place of an address; told an id */
    AWC_POINT_CANCEL_TIMER, /* that id */

    AWC_POINT_UNSEEN, /* a call into code that was not rewritten */
    AWC_POINT_UNSEEN_READ,
    AWC_POINT_COLLECTION, /* the same, if it touches one collection only */
    AWC_POINT_COLLECTION_READ,
    AWC_POINT_OVERLAP,     /* a change to a collection that another thread is changing */
    AWC_POINT_NATIVE_CALL, /* or I/O */
    /* These two are only in the code of a scenario. */
    AWC_POINT_CALL,  /* to the framework's means of concurrency, or an assertion; awc_call_traits */
    AWC_POINT_THROW, /* the name of the exception's type is at the address; told the site to blame
                      */
                     /* These come from any thread. */
    AWC_POINT_OUTSIDE,  /* the subject's code runs on one that is not the schedule's */
    AWC_POINT_OBSTACLE, /* the length of the reason, which is at the address */
    AWC_POINT_SET_UP_BEGINS,
    AWC_POINT_SET_UP_ENDS, /* 1 if schedules no longer start as the earlier ones did */
} awc_point_kind;

typedef enum awc_access_traits {
    AWC_ACCESS_VOLATILE = 1,
    AWC_ACCESS_REFERENCE = 2,
    AWC_ACCESS_MAY_HOLD_REFERENCES = 4,
    AWC_ACCESS_INDIRECT = 8, /* code with no hooks makes it */
} awc_access_traits;

typedef enum awc_call_traits {
    AWC_CALL_FROM_TEST = 1, /* a class that has tests makes it */
    AWC_CALL_SUSPENDS = 2,
    AWC_CALL_WRAPS_TASK =
        4, /* a test gives a task to a static method, which may put a guard on it */
    AWC_CALL_RETURNS = 8,
} awc_call_traits;

enum {
    AWC_FOLLOW_REFERENCE = 1, /* say what it leads to, with AWC_POINT_DEPEND */
    AWC_FIRST_FRAMEWORK_SITE = 1 << 28,
};

/* Returns when the thread may go on. An `address` with the top bit names an object. A `site` of -1
 * is where the thread was last seen. `collections` is the number of GCs so far. */
typedef int64_t awc_reach_fn(int32_t kind, const void *address, int64_t number, int32_t site,
                             int32_t collections);

typedef struct awc_hooks {
    void (*attach)(awc_reach_fn *reach);
    /* Connects the private runtime; 0 if another is running. What the calling thread does between
     * these two becomes the state that every schedule starts from. */
    int32_t (*begin_set_up)(void);
    void (*end_set_up)(void);
    /* Puts that state back, and may collect garbage first. */
    void (*restore)(void);
    /* Gives the calling thread the identity, the contexts and the thread-statics of a new one. */
    void (*become_thread)(int32_t number, uintptr_t stack_begin, uintptr_t stack_size);
    void (*set_scheduled)(int32_t scheduled);
    /* Starts the threads, timers and work items that set-up asked for. */
    void (*start_standing_work)(void);
    void (*run_work)(int32_t work);
    int32_t (*collections)(void);
    /* Returns when the runtime has done with the threads that have exited. */
    void (*forget_exited_threads)(void);
} awc_hooks;

#endif
