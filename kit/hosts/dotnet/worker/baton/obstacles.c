/* Finds what the scheduler does not control, so that it is never taken for the subject's fault. */
#include "hosts/dotnet/worker/baton/sites.h"
#include "hosts/dotnet/worker/baton/state.h"
#include "worker/processor.h"
#include "worker/quiescence.h"
#include "worker/serve.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    NANOSECONDS = 1000000000,
    LOOK_EVERY_NS = 10000000,
    LOOKS_AT_REST = 10,
    /* Far more than the JIT needs between two hooks. */
    BUSY_SECONDS = 2,
    SURVEY_PAUSE_US = 100,
};

void awc_fall_back(const char *format, ...)
{
    char reason[sizeof((awc_evidence){0}.note)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    /* Threads that were stopped for good may hold locks, and statics are half reset. */
    awc_release_processor();
    awc_restart_worker(reason);
}

void awc_check_nothing_started(void)
{
    int32_t site = awc_baton.hooks.uncontrolled_site();
    if (site >= 0) {
        awc_site place = awc_site_at((uintptr_t)site + 1);
        awc_fall_back("%s %s", place.method, place.action);
    }
    if (awc_baton.hooks.used_timer())
        awc_fall_back(AWC_STARTS_A_TIMER);
    if (awc_baton.stranger_site)
        awc_fall_back("%s runs on a thread of its own",
                      awc_site_at(awc_baton.stranger_site).method);
}

static bool is_known_thread(int thread_id)
{
    return awc_is_seat(thread_id) || awc_baton.test->subject->ops->is_runtime_thread(thread_id);
}

/* The held thread pool counts as working, so only the threads are asked. */
static awc_rest survey(void)
{
    static const awc_subject_ops threads_only = {.is_runtime_thread = is_known_thread};
    return awc_survey(&threads_only, 0, true);
}

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool take_soon(sem_t *done)
{
    struct timespec limit;
    clock_gettime(CLOCK_MONOTONIC, &limit);
    limit.tv_nsec += LOOK_EVERY_NS;
    limit.tv_sec += limit.tv_nsec / NANOSECONDS;
    limit.tv_nsec %= NANOSECONDS;
    return sem_clockwait(done, CLOCK_MONOTONIC, &limit) == 0;
}

/* A thread that is only short of a processor is neither at rest nor using one. */
void awc_watch_schedule(sem_t *done)
{
    unsigned progress = awc_baton.progress - 1;
    unsigned looks_at_rest = 0;
    double busy_since = 0;
    while (!take_soon(done)) {
        atomic_fetch_add_explicit(&awc_baton.test->observation->heartbeat, 1, memory_order_relaxed);
        if (progress != awc_baton.progress) {
            progress = awc_baton.progress;
            looks_at_rest = 0;
            busy_since = processor_seconds();
        }
        looks_at_rest += survey() != AWC_NOT_AT_REST;
        if (looks_at_rest < LOOKS_AT_REST && processor_seconds() - busy_since < BUSY_SECONDS)
            continue;
        awc_check_nothing_started();
        awc_site place = awc_site_at(awc_baton.latest_site);
        awc_fall_back("it waits where the scheduler cannot see, after %s %s", place.method,
                      place.action);
    }
}

void awc_check_failure_is_real(bool threads_are_stuck)
{
    awc_rest rest = survey();
    for (double since = processor_seconds();
         rest == AWC_NOT_AT_REST && processor_seconds() - since < BUSY_SECONDS; rest = survey())
        usleep(SURVEY_PAUSE_US);
    awc_check_nothing_started();
    if (rest != AWC_AT_REST)
        awc_fall_back("it has a thread of its own");
    if (threads_are_stuck && awc_baton.schedule.read_clock)
        awc_fall_back("it reads a clock, which may end a wait");
    if (awc_pool_is_starved())
        awc_fall_back("it needs more than one thread of the pool");
    if (awc_baton.schedule.waited_for_framework && awc_baton.schedule.called_framework)
        awc_fall_back("it waits for something that framework code may signal");
}
