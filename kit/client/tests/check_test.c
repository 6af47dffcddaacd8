#include "testing/assertions.h"

#include <awaitcheck/check.h>

#define SUBJECTS AWC_SOURCE_DIR "/tools/cli/tests/subjects.c"

static awc_check_verdict judge(const awc_check_report *report, const char *rule, const char *words)
{
    g_autofree char *message = NULL;
    awc_check_verdict verdict = awc_check_judge(report, rule, &message);
    cr_assert(strstr(message, words), "%s", message);
    return verdict;
}

Test(check, gives_the_status_the_text_and_each_verdict)
{
    awc_check_report *report = AWC_CHECK(SUBJECTS, "--checkers", "rules");
    cr_assert_eq(report->status, 1, "%s", report->text);
    cr_assert(g_str_has_prefix(report->text, "FAIL  lost  task-exists-before-copy"));
    cr_assert_str_eq(report->results[0].subject, "sound");
    cr_assert_eq(judge(report, "task-exists-before-copy", "\n    copy on the stack"),
                 AWC_CHECK_FAILED);
    cr_assert_eq(judge(report, "body-starts-once", ""), AWC_CHECK_PASSED);
    cr_assert_eq(judge(report, "locals-survive", "lost: blocked"), AWC_CHECK_SKIPPED);
    cr_assert_eq(judge(report, "late-subscriber-is-queued", "deviates"), AWC_CHECK_SKIPPED);
    cr_assert_eq(judge(report, "no-such-rule", "not run"), AWC_CHECK_SKIPPED);
    cr_assert_eq(judge(report, NULL, ""), AWC_CHECK_PASSED);
    awc_check_free(report);
}

Test(check, names_survive_the_table)
{
    awc_check_report *report =
        AWC_CHECK(SUBJECTS, "--rule", "body-starts-once", "--", "-DFIRST_NAME=\"a\\tb\\\\n\"");
    cr_assert_gt(report->count, 0, "%s", report->text);
    cr_assert_str_eq(report->results[0].subject, "a\tb\\n");
    awc_check_free(report);
}

Test(check, a_bad_target_fails_every_rule)
{
    awc_check_report *report = AWC_CHECK("absent.c");
    cr_assert_eq(report->status, 2);
    cr_assert_eq(judge(report, "body-starts-once", "absent.c"), AWC_CHECK_FAILED);
    awc_check_free(report);
}

Test(check, checking_nothing_is_a_failure)
{
    awc_check_report *report = AWC_CHECK(SUBJECTS, "--type", "absent");
    cr_assert_neq(report->status, 0);
    cr_assert_eq(judge(report, NULL, "absent"), AWC_CHECK_FAILED);
    awc_check_free(report);
}

Test(check, a_missing_program_is_named)
{
    g_setenv("AWAITCHECK", "/absent/awaitcheck", TRUE);
    awc_check_report *report = AWC_CHECK("reference");
    cr_assert_eq(report->status, 2);
    cr_assert(strstr(report->text, "Cannot run /absent/awaitcheck"), "%s", report->text);
    awc_check_free(report);
}

Test(check, a_shared_run_happens_once)
{
    awc_check_share("suite");
    const char *const first[] = {SUBJECTS, "--rule", "body-starts-once", NULL};
    awc_check_free(awc_check_shared("suite", AWAITCHECK_PROGRAM, first));
    g_setenv("AWAITCHECK", "/absent/awaitcheck", TRUE);
    awc_check_report *report = awc_check_shared("suite", AWAITCHECK_PROGRAM, first);
    cr_assert_eq(judge(report, "body-starts-once", ""), AWC_CHECK_PASSED);
    awc_check_free(report);
}
