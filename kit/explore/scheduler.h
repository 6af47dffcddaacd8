/* The model of threads that every back end shares: who can run, who waits for what, and what it
 * means when nobody can. One thread runs at a time, and only that one may call in here. There is
 * one scheduler in a process, because a hook in compiled code has no argument to find it by. */
#ifndef AWC_EXPLORE_SCHEDULER_H
#define AWC_EXPLORE_SCHEDULER_H

#include "core/env.h"
#include "core/observation.h"
#include "explore/search.h"

/* How threads really run. A `site` is any number by which the back end knows a place in the code;
 * 0 is the kit. */
typedef struct awc_backend {
    /* Puts the subject back in its first state and runs `body` as thread 0. Returns when that has
     * returned, or on `halt`. Threads that have not finished by then never run again. */
    void (*run)(awc_continuation body);
    /* Readies a thread. When it first gets the turn, it calls awc_sched_thread_main. */
    void (*start)(int thread);
    /* Gives the turn to `to`, and returns when `from` has it again. */
    void (*transfer)(int from, int to);
    /* Ends `run` from any thread. Does not return. */
    void (*halt)(void);

    /* The rest is optional. */

    /* The running thread orders its past before the future of whoever acquires `object` later. */
    void (*release)(const void *object);
    void (*acquire)(const void *object);
    /* Runs on each further thread, before its body. */
    void (*begin_thread)(void);
    /* No thread could run, so a long time has passed. */
    void (*came_to_rest)(void);
    void (*locate)(uintptr_t site, awc_location *location);
    /* The subject's own call that has led the thread to a site in the runtime; or else `site`. */
    uintptr_t (*caller)(int thread, uintptr_t site);
} awc_backend;

typedef enum awc_run_end {
    AWC_RUN_COMPLETE,
    AWC_RUN_STUCK,    /* a deadlock or a livelock */
    AWC_RUN_FAILED,   /* awc_sched_fail */
    AWC_RUN_GIVEN_UP, /* the subject cannot be explored, which is not its fault */
} awc_run_end;

typedef struct awc_run_report {
    awc_run_end end;
    bool halted;         /* `body` did not return */
    char text[400];      /* whole sentences; for AWC_RUN_GIVEN_UP a clause, "it starts threads" */
    uintptr_t site;      /* where, or 0 */
    const char *caveat;  /* NULL, or why schedules were left out, as a clause */
    uint64_t extra_work; /* accesses that were no steps */
    bool outran_search;  /* some steps of a scenario were not given to the search */
} awc_run_report;

typedef struct awc_tracing {
    awc_observation *observation;
    const bool *shared; /* from awc_search_find_shared, on the same schedule */
} awc_tracing;

/* Runs one schedule. `tracing` may be NULL. The report lasts until the next run. */
const awc_run_report *awc_sched_run(const awc_backend *backend, awc_search *search,
                                    awc_continuation body, const awc_tracing *tracing);
/* Runs the thread's body, and returns the thread that the back end must give the turn to. */
int awc_sched_thread_main(void);
int awc_sched_current(void);
/* True while every other thread has been joined, or has yet to be spawned. */
bool awc_sched_is_alone(void);

/* Each of these two ends the run, and does not return. */
__attribute__((format(printf, 2, 3), noreturn)) void awc_sched_fail(uintptr_t site,
                                                                    const char *format, ...);
__attribute__((noreturn)) void awc_sched_give_up(const char *reason);
/* The search cannot be called exhaustive. `reason` is a constant. */
void awc_sched_caveat(const char *reason);
/* The back end has spent as long as this many accesses that are no steps take. */
void awc_sched_add_work(unsigned accesses);

/* Memory. Other threads may run inside these calls; make the access right after. The first
 * two are false if the access is no step, because the thread is alone or only polls again. */

/* `effect` is a read, a write, an atomic write or a fence. */
bool awc_sched_access(awc_effect effect, const volatile void *address, size_t size, uintptr_t site);
/* An atomic write that may leave memory as it is, as a failed compare-and-swap does. `operands`
 * tells calls apart that could do different things to the same memory. */
bool awc_sched_update(const volatile void *address, size_t size, uintptr_t site, uint64_t operands);
/* The update, or other write, changed nothing. A spin lock is not seen as one without this. */
void awc_sched_unchanged(void);
/* Which of the values a read returns. */
unsigned awc_sched_choose_value(awc_values values);
/* True if an operation that may fail for no reason does so now. That is once in a schedule at most,
 * and only in a race. */
bool awc_sched_fails_spuriously(void);
/* False, until awc_sched_try_others_at is given `position` and the search comes back for true. */
bool awc_sched_choose_on_demand(unsigned *position);
/* The thread says that it waits for another: sched_yield, a sleep, SpinWait. */
void awc_sched_yield(uintptr_t site);

/* Where the latest step is in the schedule, and a request to let the other threads go there too,
 * for a conflict that addresses do not show. */
unsigned awc_sched_step_position(void);
void awc_sched_try_others_at(unsigned position);

/* Locks, known by address. They need no set-up. */

/* Taking a lock that the thread holds nests if `recursive`, and otherwise blocks for ever. */
void awc_sched_lock(const void *lock, bool recursive, uintptr_t site);
bool awc_sched_try_lock(const void *lock, bool recursive, uintptr_t site);
/* False if the lock is not held. */
bool awc_sched_unlock(const void *lock, uintptr_t site);
/* How many times the running thread holds it. */
unsigned awc_sched_lock_depth(const void *lock);

/* Condition variables, events and semaphores are built of these three. Declare an access to
 * `object` and look at its state first; then either listen and sleep, or change it and wake. */

void awc_sched_listen(const void *object);
/* Returns at once if the thread was woken since it listened. */
void awc_sched_sleep(uintptr_t site);
/* Wakes every listener, or any one. Returns how many. */
unsigned awc_sched_wake(const void *object, bool all);

/* Virtual time, in nanoseconds since the schedule began. */

#define AWC_NO_DEADLINE INT64_MAX

int64_t awc_sched_now(void);
/* The same for the subject: no two readings are equal. */
int64_t awc_sched_read_clock(void);
void awc_sched_pass_time_to(int64_t time);
/* As awc_sched_sleep, but the earliest deadline is the first to pass. */
bool awc_sched_sleep_until(int64_t deadline, uintptr_t site);
/* The same, but in a race a wait of under a second may also time out at any step. A longer one is
 * taken for a guard against hangs. */
bool awc_sched_sleep_or_time_out(int64_t deadline, uintptr_t site);
/* `fire` runs on a new daemon thread. Returns an id, which is never 0. */
int64_t awc_sched_set_timer(int64_t deadline, awc_continuation fire);
/* The same for a scenario's timer that fires only when nothing else can run. */
int64_t awc_sched_set_guard(int64_t deadline, awc_continuation fire);
/* The same for work that starts no sooner, and is not cancelled. It needs no thread until then. */
void awc_sched_put_off(int64_t deadline, awc_continuation work);
/* As awc_sched_sleep_until, for a wait that is meant to outlast all other work. */
bool awc_sched_sleep_guarded(int64_t deadline, uintptr_t site);
/* Does nothing if the timer has fired. */
void awc_sched_cancel_timer(int64_t id);

/* Threads and signals. A wait with patience gives up, with false, when no thread can run and no
 * other has less patience; among equals, the youngest thread gives up first. */

typedef enum awc_patience {
    AWC_GIVES_UP_FIRST,
    AWC_GIVES_UP_EARLY,
    AWC_GIVES_UP_LATE,
    AWC_NEVER_GIVES_UP,
} awc_patience;

/* Returns the new thread. A daemon may be asleep at the end without that being a deadlock. Its
 * number is used again once it has ended. */
int awc_sched_spawn(awc_continuation body, bool daemon);
bool awc_sched_has_room_for_thread(void);
/* True if a thread other than the running one could take a step. */
bool awc_sched_has_rival(void);
/* Makes this run one of a scenario, which thread 0 ends by settling. Its time is exact, and its
 * timers may fire any number of times. If it `may_outrun_search`, it goes on in the usual order
 * past the steps that a search can hold. */
void awc_sched_begin_scenario(bool may_outrun_search);
/* While this is set, which it is not as a run starts, threads take their turns in the usual order.
 * It keeps what comes before and after a race from multiplying its schedules. */
void awc_sched_set_in_order(bool in_order);
bool awc_sched_is_in_order(void);
/* False if the running thread is alone, or if there is no search: then every load is fresh. */
bool awc_sched_may_race(void);
/* Succeeds once at most for each thread. */
bool awc_sched_join(int thread, awc_patience patience);
/* Waits for ever for a daemon whose number is still its own. Meanwhile it counts as no daemon. */
void awc_sched_join_daemon(int thread, uintptr_t site);
void awc_sched_raise(awc_signal *signal);
bool awc_sched_await(awc_signal *signal, unsigned count, awc_patience patience);
/* Returns when no other thread can run. */
void awc_sched_settle(awc_patience patience);
/* Thread 0 calls this last: settles, and reports the threads that are stuck. */
void awc_sched_drain(void);

/* The trace. */

/* True if the latest access belongs in the trace: another thread has one that conflicts. */
bool awc_sched_traces_access(void);
/* Adds an AWC_EVENT_ACCESS of the running thread, and returns it; NULL without a trace. */
__attribute__((format(printf, 2, 3))) awc_event *awc_sched_trace(uintptr_t site, const char *format,
                                                                 ...);
/* The same for a step at which something goes wrong: a crash, a throw or a checker's report. */
__attribute__((format(printf, 2, 3))) awc_event *awc_sched_trace_failure(uintptr_t site,
                                                                         const char *format, ...);
/* What the running thread's latest step does to memory. */
awc_memory_use awc_sched_memory_use(void);

#endif
