/* What the files of the scheduler share. */
#ifndef AWC_EXPLORE_SCHEDULER_STATE_H
#define AWC_EXPLORE_SCHEDULER_STATE_H

#include "explore/scheduler.h"

enum {
    AWC_MAX_POLLS = 12,
    AWC_MAX_HELD_LOCKS = 64,
};

typedef enum awc_thread_state {
    AWC_THREAD_READY,
    AWC_THREAD_LOCKING,
    AWC_THREAD_SLEEPING,
    AWC_THREAD_AWAITING,
    AWC_THREAD_JOINING,
    AWC_THREAD_SETTLING,
    AWC_THREAD_SPINNING,   /* until something that it polls is written */
    AWC_THREAD_LIVELOCKED, /* the same, and it did not stop when it was left to run */
    AWC_THREAD_YIELDING,   /* until anything is written */
    AWC_THREAD_FINISHED,
} awc_thread_state;

/* A read that the thread has made since it last changed anything. */
typedef struct awc_poll {
    uintptr_t begin, end, key;
    unsigned count;
} awc_poll;

typedef struct awc_logical_thread {
    awc_continuation body;
    bool daemon;
    awc_threads joined; /* daemons whose numbers are free */
    awc_thread_state state;
    awc_patience patience;
    bool gave_up;
    const void *object; /* the lock, signal or thread that it waits for */
    unsigned count;     /* of the signal */
    const void *listens_to;
    int64_t deadline; /* of its sleep */

    uintptr_t poll_key; /* of its pending step */
    unsigned poll_count, idle_polls, yields;
    bool left_to_spin;
    bool polls_clock;
    uintptr_t parking_key; /* of the poll at which it would be parked */
    awc_poll polls[AWC_MAX_POLLS];
} awc_logical_thread;

typedef struct awc_held_lock {
    const void *lock;
    int owner;
    unsigned depth;
    uintptr_t site; /* where it was taken */
} awc_held_lock;

typedef struct awc_scheduler {
    const awc_backend *backend;
    awc_search *search;
    const awc_tracing *tracing;
    awc_run_report report;

    int current, thread_count;
    awc_threads runnable, unjoined, polling, yielding;
    awc_threads reusable; /* daemons whose end comes before all that can still happen */
    bool alone;           /* thread 0 has no company, so its accesses need not be steps */
    bool in_order;
    bool searching; /* otherwise it is always in order */
    bool is_scenario;
    bool step_open; /* the current thread's pending step is under way */
    bool step_was_stale;
    bool skipped_update; /* an update was taken for an idle poll, and has yet to prove one */
    unsigned step_position, streak, steps_since_signal;
    unsigned lock_count;
    unsigned spurious_failures, early_timeouts, timed_waits;

    awc_access pending[AWC_MAX_THREADS];
    awc_logical_thread threads[AWC_MAX_THREADS];
    awc_held_lock locks[AWC_MAX_HELD_LOCKS];
} awc_scheduler;

extern __attribute__((visibility("hidden"))) awc_scheduler awc_sched;

static inline awc_logical_thread *awc_sched_self(void)
{
    return &awc_sched.threads[awc_sched.current];
}

static inline awc_threads awc_sched_everyone(void)
{
    return AWC_THREAD_BIT(awc_sched.thread_count) - 1;
}

/* True if giving up its wait would fail the case. */
static inline bool awc_thread_is_about_to_fail(const awc_logical_thread *thread)
{
    return thread->patience == AWC_GIVES_UP_LATE && thread->state != AWC_THREAD_SETTLING;
}

static inline awc_access awc_access_to(awc_effect effect, const volatile void *address, size_t size,
                                       uintptr_t site)
{
    return (awc_access){(uintptr_t)address, (uintptr_t)address + size, site, effect};
}

static inline void awc_sched_release(const void *object)
{
    if (awc_sched.backend->release)
        awc_sched.backend->release(object);
}

static inline void awc_sched_acquire(const void *object)
{
    if (awc_sched.backend->acquire)
        awc_sched.backend->acquire(object);
}

/* scheduler.c */
void awc_sched_end_step(void);
/* Returns when the running thread may take its pending step. */
void awc_sched_take_turn(void);

/* Ends the last step, and returns when the running thread may take this one. */
static inline void awc_sched_step(awc_access access)
{
    awc_sched_end_step();
    if (awc_sched.alone)
        return;
    awc_sched.pending[awc_sched.current] = access;
    awc_sched_take_turn();
}

/* The same, but the thread is not runnable until it is unblocked. False if it gave up. */
bool awc_sched_block(awc_access access, awc_thread_state state, const void *object,
                     awc_patience patience);
void awc_sched_unblock(int thread);
/* Unblocks a thread that could not have gone on without the running one's last step. */
void awc_sched_enable(int thread);

/* scheduler_spin.c */
void awc_spin_note_step(const awc_access *access);
/* True if the thread reads the clock in a loop that waits. */
bool awc_spin_note_clock(void);

/* scheduler_time.c */
#define AWC_TIMEOUT_CAVEAT "a timeout was taken to outlast all other work"
void awc_time_reset(void);
/* As awc_sched_sleep_until, without the caveat. */
bool awc_time_sleep_until(int64_t deadline, uintptr_t site);
/* The sleeper whose deadline passes before `waiter` gives up, or AWC_NO_THREAD. */
int awc_time_out_before(int waiter);
void awc_time_note_progress(void);
void awc_time_begin_race(void);

/* Starts the timers and ends the sleeps that are due, whatever else can run. Returns one of those
 * threads, or AWC_NO_THREAD. */
int awc_time_start_due(void);

/* scheduler_backlog.c: timers and work that have no thread yet. */
void awc_backlog_reset(void);
void awc_backlog_add(int64_t id, int64_t deadline, awc_continuation body);
void awc_backlog_remove(int64_t id);
int64_t awc_backlog_earliest(void);
/* Gives a thread to each that is due by `time`, as far as there is room, and returns those. */
awc_threads awc_backlog_start(int64_t time);

/* scheduler_scenario.c */
/* Called before each step is picked. False if the run is to end here, with nothing wrong. */
bool awc_scenario_goes_on(void);

/* scheduler_trace.c */
void awc_sched_trace_switch(int from, int to);
/* Describes the threads that wait for the subject for ever. False if there are none. */
bool awc_sched_report_stuck(void);

/* scheduler_sync.c */
awc_held_lock *awc_sched_find_lock(const void *lock);

#endif
