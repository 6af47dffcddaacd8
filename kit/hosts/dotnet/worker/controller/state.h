/* What the files of the controller share. */
#ifndef AWC_HOSTS_DOTNET_WORKER_CONTROLLER_STATE_H
#define AWC_HOSTS_DOTNET_WORKER_CONTROLLER_STATE_H

#include "core/test.h"
#include "explore/memory_model.h"
#include "hosts/dotnet/worker/controller/controller.h"

/* Where a thread of a scenario is. */
typedef struct awc_whereabouts {
    uintptr_t site;     /* of its latest point */
    uintptr_t own_site; /* the latest that is not in the framework */
    uintptr_t caller;   /* the latest AWC_POINT_CALL */
    bool is_test;       /* that call's */
    bool wraps_task;    /* the test's latest call's */
    bool is_unseen;     /* its own latest point was a call into code with no hooks */
    unsigned born;      /* how much work had been queued when it started */
} awc_whereabouts;

/* What is known of the schedule that is running. */
typedef struct awc_controller_schedule {
    int32_t collections;
    unsigned sleeps[AWC_MAX_THREADS];
    uintptr_t missed_store; /* its site, if a load was stale */
    bool needs_arm;
    uintptr_t framework_fault; /* an access there whose `volatile` a stale load needed, or 0 */
    awc_threads yielded;       /* and have loaded nothing since */

    awc_whereabouts threads[AWC_MAX_THREADS];
    uintptr_t latest_suspension;
    unsigned queued, idle_since; /* counts of work items and timers */
    bool guard_fired, timer_fired;
    bool wrapper_fired_early; /* a timer from such a call has, while other work could run */
} awc_controller_schedule;

/* Which stale loads the search leaves out. */
typedef struct awc_memory_limits {
    enum {
        AWC_ANY_PROCESSOR,
        AWC_X64,
        AWC_SEQUENTIALLY_CONSISTENT,
    } processor;
    bool trusts_framework;
    uintptr_t visible_store; /* the site of one that is never missed, or 0 */
} awc_memory_limits;

typedef struct awc_controller_state {
    awc_hooks hooks;
    awc_test *test;
    awc_memory_limits limits;
    /* The subject sets off collections, so an address does not tell one field from another. */
    bool addresses_change;
    /* The schedules so far no longer count: `addresses_change` was set, or set-up has gone on. */
    bool must_search_again;
    awc_controller_schedule schedule;
    atomic_int kernel_thread; /* the one that runs the schedules */
    atomic_bool scheduling, setting_up;
    atomic_uint progress;
    atomic_uintptr_t latest_site;
    atomic_uintptr_t stranger_site; /* where a thread that is not controlled was seen, or 0 */
} awc_controller_state;

extern awc_controller_state awc_controller;

typedef struct awc_point {
    awc_point_kind kind;
    const void *address;
    int64_t number;
    uintptr_t site;
} awc_point;

/* carriers.c */
extern const awc_backend awc_controller_backend;
/* True for a thread of the schedule that has started and not ended. */
bool awc_is_under_way(int thread);

/* points.c */
awc_reach_fn awc_controller_reach;
/* Called as a real thread becomes another thread of a schedule. */
void awc_controller_forget_site(void);
/* Gives the schedule up if objects have moved since it began, or if it no longer counts. */
void awc_check_collections(int32_t collections);

static inline bool awc_controller_runs_scenario(void)
{
    return awc_is_scenario(awc_controller.test);
}

static inline bool awc_is_framework_site(uintptr_t site)
{
    return site > AWC_FIRST_FRAMEWORK_SITE;
}

static inline awc_whereabouts *awc_own_whereabouts(void)
{
    return &awc_controller.schedule.threads[awc_sched_current()];
}

/* callers.c */
void awc_note_point(awc_point at);
/* AWC_POINT_CALL and AWC_POINT_THROW. */
int64_t awc_reach_caller(awc_point at);
/* For a site in the framework, the call that led the thread there, if that is known. */
awc_origin_fn awc_caller_of;
awc_origin_fn awc_origin_of;
/* The same for whichever thread is at that site. */
uintptr_t awc_origin_of_site(uintptr_t site);

/* pool.c */
void awc_start_work(awc_point at);
int64_t awc_start_timer(awc_point at);
/* What the scenario has just done is new, or may be, so it is not going round in a circle. */
void awc_note_progress(void);
void awc_note_store(uintptr_t site, uint64_t value);
void awc_forget_stores(void);

/* accesses.c */
/* The points from AWC_POINT_READ to AWC_POINT_RESUME_DEPENDENCIES. */
int64_t awc_reach_memory(awc_point at);
bool awc_is_within_limits(const awc_stale_load *load);

/* obstacles.c: each of these starts the process again, for real threads, if it finds one. */
void awc_check_for_strangers(void);
/* Between these two, awc_controller_watch looks for a schedule that makes no progress. */
void awc_begin_watching(void);
void awc_end_watching(void);
/* Makes sure that no thread outside the schedule could explain a failure. */
void awc_check_failure_is_real(void);
__attribute__((format(printf, 1, 2), noreturn)) void awc_fall_back(const char *format, ...);

/* trace.c */
void awc_trace_begin(void);
/* Describes the step that the running thread is taking, if it belongs in the trace. */
void awc_trace_step(uintptr_t site);
/* An AWC_POINT_CALL, which is no step. */
void awc_trace_call(awc_point at);
/* The same, with the value that it reads or finds. */
void awc_trace_access(awc_point at, size_t size, int64_t value);
/* Adds the value that the latest access wrote. */
void awc_trace_written(int64_t value);
void awc_trace_stale_load(awc_point at, size_t size, int64_t value, const awc_stale_load *load);
/* Words anew what the scheduler said of a lock, if the trace has grown beyond `events`. */
void awc_trace_lock(uintptr_t site, unsigned events);

#endif
