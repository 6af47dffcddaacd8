/* Criterion's exit status takes a skipped test for a passed one. Every test program links this. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/stats.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    if (!stats->tests_skipped || !getenv("AWAITCHECK_REQUIRE_ALL"))
        return;
    for (struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next) {
        for (struct criterion_test_stats *test = suite->tests; test; test = test->next) {
            if (test->test_status == CR_STATUS_SKIPPED)
                fprintf(stderr, "%s::%s was skipped: %s\n", suite->suite->name, test->test->name,
                        test->message ? test->message : "no reason was given");
        }
    }
    _exit(1);
}
