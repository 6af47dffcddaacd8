/* With AWAITCHECK_BENCH set, a search that fails is repeated, now that its code is compiled. The
 * summary is replaced by the median time to the first schedule that fails. */
#include "hosts/dotnet/worker/controller/controller.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    REPEATS = 5
};

void __real_awc_controller_run(awc_test *t, const char *schedule);
void __wrap_awc_controller_run(awc_test *t, const char *schedule);

static const awc_case *original;
static long long failed_at;

static long long now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void run_and_look(awc_test *t)
{
    original->run(t);
    if (!failed_at && t->observation->conclusion == AWC_BROKEN)
        failed_at = now();
}

static int compare(const void *first, const void *second)
{
    long long difference = *(const long long *)first - *(const long long *)second;
    return (difference > 0) - (difference < 0);
}

void __wrap_awc_controller_run(awc_test *t, const char *schedule)
{
    __real_awc_controller_run(t, schedule);
    if (!getenv("AWAITCHECK_BENCH") || t->briefing->known_symptoms ||
        t->observation->conclusion != AWC_BROKEN)
        return;

    original = t->definition;
    awc_case watched = *original;
    watched.run = run_and_look;
    t->definition = &watched;
    long long times[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        awc_observation_reset(t->observation);
        failed_at = 0;
        long long began = now();
        __real_awc_controller_run(t, schedule);
        /* A schedule that the scheduler ends is charged with the shortening and the replay too. */
        times[i] = (failed_at ? failed_at : now()) - began;
    }
    t->definition = original;
    qsort(times, REPEATS, sizeof *times, compare);
    snprintf(t->observation->summary, sizeof t->observation->summary, "%lld", times[REPEATS / 2]);
}
