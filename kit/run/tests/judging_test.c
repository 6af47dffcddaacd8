/* Root causes, replay, and what the configuration makes of a finding. */
#include "unruly.h"

#define LATE "late-subscriber-is-queued"

static void configure(const char *settings)
{
    test_file("awaitcheck.yaml", g_strconcat("subjects:\n  victim:\n    ", settings, "\n", NULL));
}

static cli_result run_with(const char *settings)
{
    configure(settings);
    return RUN_UNRULY("--type", "victim");
}

Test(policy, a_deviation_fails_only_under_strict)
{
    cli_result run = RUN_UNRULY("--type", "victim");
    assert_status(run, 0);
    assert_verdict(run, NULL, LATE, "deviates");
    only_failure(RUN_UNRULY("--type", "victim", "--strict"), LATE);
}

Test(policy, a_waiver_holds_under_strict)
{
    configure("waive: {" LATE ": On purpose.}");
    cli_result run = RUN_UNRULY("--type", "victim", "--strict");
    assert_status(run, 0);
    assert_verdict(run, NULL, LATE, "waived");
    cr_assert_null(strstr(run.out, "stale:"));
}

Test(policy, a_waiver_of_a_rule_that_passes_is_reported)
{
    cli_result run = run_with("waive: {locals-survive: Old.}");
    assert_status(run, 0);
    expect_words(run.out, "the waiver of locals-survive is stale");
}

Test(policy, a_trait_fails_against_a_claim_or_a_baseline)
{
    only_failure(run_with("claims: [queues-continuations]"), "completion-runs-inline");
    only_failure(run_with("traits: {completion-runs-inline: queued}"), "completion-runs-inline");
    assert_status(run_with("traits: {completion-runs-inline: inline}"), 0);
}

Test(policy, a_claim_that_cannot_be_checked_is_reported)
{
    expect_words(run_with("claims: [flows-context]").out,
                 "the claim flows-context of \\\"victim\\\" was not checked");
}

Test(policy, an_excluded_subject_is_not_run)
{
    configure("exclude: Gone.");
    cli_result run = RUN_UNRULY("--", "-DON_START=abort()");
    assert_status(run, 0);
    cr_assert_str_eq(member_text(report_subject(run, NULL), "name"), "bystander");
}

Test(causes, two_defects_are_two_findings)
{
    cli_result run = RUN_UNRULY("--type", "victim", "--", "-DON_CANCEL=return",
                                "-DON_FINISH=if(self->plain_suspensions)return");
    json_t *victim = report_subject(run, NULL);
    cr_assert_eq(subject_count_findings(victim, "fail"), 2, "%.4000s", run.out);
    cr_assert_str_eq(verdict_of(victim, "cancellation-is-rethrown"), "fail");
    cr_assert_str_eq(verdict_of(victim, "plain-awaiter-works"), "fail");
}

Test(causes, a_failed_prerequisite_of_a_chosen_rule_is_reported)
{
    cli_result run = RUN_UNRULY("--rule", "subscriber-runs-once", "--", "-DON_CANCEL=return");
    only_failure(run, "cancellation-is-rethrown");
    assert_verdict(run, "victim", "subscriber-runs-once", "blocked");
}

/* Returns the finding. */
static json_t *expect_replay(const char *hook, const char *rule)
{
    json_t *finding = only_failure(RUN_UNRULY("--type", "victim", "--", hook), rule);
    const char *token = member_text(finding, "replay");
    json_t *again = only_failure(CLI_JSON(UNRULY, "--replay", token, "--", hook), rule);
    cr_assert_str_eq(member_text(again, "summary"), member_text(finding, "summary"));
    assert_status(CLI_JSON(UNRULY, "--replay", token), 0);
    return finding;
}

Test(replay, shows_the_failure_until_it_is_fixed)
{
    expect_replay("-DON_CANCEL=return", "cancellation-is-rethrown");
}

Test(replay, of_a_failure_that_needs_the_cases_before_it)
{
    expect_replay("-DON_START=static int seen;if(++seen==3)return", "reuse-starts-clean");
}

static void expect_shrunk(const char *hook, const char *script)
{
    json_t *finding = expect_replay(hook, "any-script-behaves");
    cr_assert_str_eq(strrchr(member_text(finding, "replay"), '.') + 1, script);

    /* The method that it prints compiles against a task type that is bound to async.h. */
    char *source = test_file("pasted.c", g_strconcat("#include \"bound_job.h\"\n",
                                                     member_text(finding, "listing"), NULL));
    cli_result compiled = PROGRAM("cc", "-fsyntax-only", "-Werror", "-I" AWC_BUILD_DIR "/include",
                                  "-I" AWC_SOURCE_DIR "/kit/run/tests", source);
    assert_status(compiled, 0);
}

Test(sweep, finds_a_bug_that_hides_on_one_path)
{
    expect_shrunk(
        "-DON_CANCEL=if(JOB(builder)->suspensions==5&&JOB(builder)->plain_suspensions==5)return",
        "pppppC");
}

Test(sweep, shrinks_a_crash_in_a_long_script)
{
    const char *hook = "-DON_CANCEL=if(JOB(builder)->suspensions>=9)abort()";
    json_t *finding =
        only_failure(RUN_UNRULY("--type", "victim", "--", hook), "any-script-behaves");
    cr_assert_eq(strlen(strrchr(member_text(finding, "replay"), '.') + 1), 9 + 1);
    expect_words(member_text(finding, "listing"), "AWC_THROW(&cancellation)");
}
