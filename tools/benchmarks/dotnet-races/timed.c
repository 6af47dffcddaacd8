/* Repeats a search that fails, now that its code is compiled. For each search it appends a line to
 * the file $SEARCH_TIMES: the nanoseconds and the schedules up to the end of the first that fails.
 */
#include "explore/scheduler.h"
#include "hosts/dotnet/worker/controller/controller.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SEARCHES = 6
};

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(awc_controller_run) __real_awc_controller_run, __wrap_awc_controller_run;
__typeof__(awc_sched_run) __real_awc_sched_run, __wrap_awc_sched_run;
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static const awc_observation *watched;
static long long failed_at, schedules;

static long long now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

const awc_run_report *__wrap_awc_sched_run(const awc_backend *backend, awc_search *search,
                                           awc_continuation body, const awc_tracing *tracing)
{
    const awc_run_report *report = __real_awc_sched_run(backend, search, body, tracing);
    if (!watched || failed_at)
        return report;
    schedules++;
    if (report->end == AWC_RUN_STUCK || report->end == AWC_RUN_FAILED ||
        watched->conclusion == AWC_BROKEN)
        failed_at = now();
    return report;
}

void __wrap_awc_controller_run(awc_test *t, const char *schedule)
{
    const char *path = getenv("SEARCH_TIMES");
    FILE *times = path ? fopen(path, "a") : NULL;
    if (!times)
        abort();
    watched = t->observation;
    for (int i = 0; i < SEARCHES; i++) {
        awc_observation_reset(t->observation);
        failed_at = schedules = 0;
        long long began = now();
        __real_awc_controller_run(t, schedule);
        if (t->observation->conclusion != AWC_BROKEN)
            break;
        fprintf(times, "%lld %lld\n", failed_at - began, schedules);
    }
    fclose(times);
}
