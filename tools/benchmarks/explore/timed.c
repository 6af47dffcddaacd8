/* The linker puts this around the runner of one of the product's workers. It repeats each search
 * that passes, and adds the least time to the file that $SEARCH_TIMES names. */
#include "core/test.h"
#include "measure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef RUNNER
#define RUNNER "awc_run_explorer"
#endif

void real_runner(awc_test *t, const char *schedule) __asm__("__real_" RUNNER);
void timed_runner(awc_test *t, const char *schedule) __asm__("__wrap_" RUNNER);

static void search(void *test)
{
    awc_test *t = test;
    awc_observation_reset(t->observation);
    real_runner(t, "");
}

void timed_runner(awc_test *t, const char *schedule)
{
    real_runner(t, schedule);
    if (t->observation->conclusion != AWC_HELD)
        return;
    double nanoseconds = least_nanoseconds(search, t);
    const char *path = getenv("SEARCH_TIMES");
    FILE *times = path ? fopen(path, "a") : NULL;
    if (!times)
        abort();
    const awc_evidence *evidence = &t->observation->evidence;
    fprintf(times,
            "{\"name\": \"%s\", \"runner\": \"" RUNNER "\", \"exhausted\": %s, "
            "\"schedules\": %" PRIu64 ", \"ns\": %.0f}\n",
            t->subject->name, evidence->coverage == AWC_EXHAUSTED ? "true" : "false",
            evidence->schedules, nanoseconds);
    fclose(times);
}
