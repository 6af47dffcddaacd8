/* What the files of the baton share. */
#ifndef AWC_HOSTS_DOTNET_WORKER_BATON_STATE_H
#define AWC_HOSTS_DOTNET_WORKER_BATON_STATE_H

#include "explore/scheduler.h"
#include "hosts/dotnet/worker/baton/baton.h"

#include <errno.h>
#include <semaphore.h>

/* What is known of the schedule that is running. */
typedef struct awc_baton_schedule {
    int32_t collections;
    bool called_framework;
    bool waited_for_framework;
    bool objects_moved;
    bool read_clock;
    unsigned sleeps[AWC_MAX_THREADS];
} awc_baton_schedule;

typedef struct awc_baton_state {
    awc_hooks hooks;
    awc_test *test;
    /* The subject sets off collections, so an address does not tell one field from another. */
    bool addresses_change;
    awc_baton_schedule schedule;
    atomic_bool scheduling;
    atomic_uint progress;
    atomic_uintptr_t latest_site;
    atomic_uintptr_t stranger_site; /* where a thread that is not controlled was seen, or 0 */
} awc_baton_state;

extern awc_baton_state awc_baton;

static inline void awc_take(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0 && errno == EINTR) {
    }
}

/* seats.c */
extern const awc_backend awc_baton_backend;
bool awc_is_seat(int thread_id);

/* points.c */
extern const char awc_framework;
awc_reach_fn awc_baton_reach;
/* Says whether the calling thread is one of the schedule's. */
void awc_baton_control_thread(bool controlled);

/* pool.c */
/* Brings the thread pool to rest, with nothing queued, under control. */
void awc_pool_prepare(void);
/* Gives the pool a thread of the schedule if it has work and none. */
void awc_pool_notice_work(void);
/* Thread 0 calls this last, to end that thread. */
void awc_pool_dismiss(void);
/* True if queued work has not run, as it would have on a second thread of the pool. */
bool awc_pool_is_starved(void);

#define AWC_STARTS_A_TIMER "it starts a timer"
/* obstacles.c: each of these starts the process again, for real threads, if it finds one. */
void awc_check_nothing_started(void);
/* Returns when `done` has been posted. */
void awc_watch_schedule(sem_t *done);
/* Makes sure that a failure is not one of the scheduler's own making. */
void awc_check_failure_is_real(bool threads_are_stuck);
__attribute__((format(printf, 1, 2), noreturn)) void awc_fall_back(const char *format, ...);

/* trace.c */
void awc_trace_begin(void);
/* Describes the step that the running thread is about to take, if it belongs in the trace. */
void awc_trace_step(uintptr_t site, const void *address, size_t size, awc_point_kind kind);
/* Adds the value that the latest step wrote. */
void awc_trace_finish_step(void);
/* Words anew what the scheduler said of a lock, if the trace has grown beyond `events`. */
void awc_trace_lock(uintptr_t site, unsigned events);

#endif
