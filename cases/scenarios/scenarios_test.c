/* `awaitcheck explore` on .NET: the test frameworks, time, gaps, and what it shares with `run`. */
#include "hosts/dotnet/tests/support.h"

#define RULE "scenario-passes"
#define BUILT AWC_BUILD_DIR "/frameworks/"

TestSuite(scenarios, .init = require_dotnet);

static json_t *assert_fails(cli_result run, const char *test, const char *words)
{
    return assert_one_failure(run, test, RULE, words);
}

/* Each test fails in the last thing that its framework would run, so none can pass unrun. */
Test(scenarios, tests_run_as_their_frameworks_would_run_them)
{
    build_project(AWC_SOURCE_DIR "/cases/scenarios/frameworks", BUILT);
    cli_result run = EXPLORE_JSON(BUILT "bin/Frameworks/debug/Frameworks.dll");

    assert_fails(run, "OfXunit.Lifetime.Runs", "constructor initialize test dispose-async dispose");
    assert_fails(run, "OfNUnit.Lifetime.Runs", "once set-up test tear-down");
    assert_fails(run, "OfMSTest.Lifetime.Runs", "class initialize test cleanup");
    json_t *race =
        assert_fails(run, "OfXunit.Tests.LastRowRaces", "for (4, \"member\"): EqualException");
    cr_assert(g_str_has_suffix(member_text(json_object_get(race, "location"), "file"), "Xunit.cs"));
    assert_fails(run, "OfNUnit.Tests.LastRowIsWrong", "expected to return 7, and returned 6");
    assert_fails(run, "OfNUnit.Tests.LostAssertion", "for (True)");
    assert_fails(run, "OfMSTest.Tests.LastRowDoesNotThrow", "for (\"12\")");
    assert_incomplete(run, "OfXunit.Tests.HasAHook", "[Wrapped]");
    cr_assert_eq(member_count(run.json, "subjects"), 8);
    cr_assert(is_listed_as_unchecked(run, "OfXunit.Tests.Skipped"));
    cr_assert(is_listed_as_unchecked(run, "OfNUnit.Tests.Skipped"));
    cr_assert(is_listed_as_unchecked(run, "OfNUnit.Tests.SkipsItself"));
    cr_assert(is_listed_as_unchecked(run, "OfMSTest.Tests.Skipped"));
}

Test(scenarios, time_is_virtual_and_a_test_may_be_long)
{
    cli_result run = EXPLORE_JSON(LIMITS, "--test", "Limits.TimeScenarios.*");

    assert_verdict(run, "Limits.TimeScenarios.IsVirtualAndOrdered", RULE, "pass");
    assert_verdict(run, "Limits.TimeScenarios.LeavesThreadsBehind", RULE, "pass");
    assert_fails(run, "Limits.TimeScenarios.GuardEndsAHang", "when nothing else could run");
    assert_fails(run, "Limits.TimeScenarios.HelperEndsAHang", "TimeoutException");
    const char *late = "Limits.TimeScenarios.RacesLate";
    json_t *finding = assert_fails(run, late, "an update was lost");
    assert_fails(EXPLORE_JSON(LIMITS, "--replay", member_text(finding, "replay")), late,
                 "was lost");

    json_t *subject = report_subject(run, "Limits.TimeScenarios.IsLong");
    json_t *evidence = json_object_get(subject_result(subject, RULE), "evidence");
    cr_assert_str_eq(member_text(subject, "role"), "scenario");
    cr_assert_str_eq(member_text(evidence, "coverage"), "bounded");
    cr_assert_not_null(strstr(member_text(evidence, "note"), "at random"));
}

Test(scenarios, what_cannot_be_explored_is_a_gap)
{
    cli_result run = EXPLORE_JSON(LIMITS, "--test", "Limits.GapScenarios.*");

    assert_incomplete(run, "Limits.GapScenarios.ReadsAFile", "calls File.ReadAllTextAsync");
    assert_incomplete(run, "Limits.GapScenarios.IsAnIterator", "no GetAwaiter");
    assert_status(run, 3);
    assert_status(EXPLORE_JSON(LIMITS, "--test", "*Misspelt*"), 3);
    assert_refused(EXPLORE_JSON(LIMITS, "--effort", "0"), "--effort");
}

Test(scenarios, a_librarys_own_lock_is_not_taken_for_the_frameworks)
{
    cli_result run = EXPLORE_JSON(POLYFILL);

    assert_verdict(run, "Polyfill.LockScenarios.KeepsEveryUpdate", RULE, "pass");
}

Test(scenarios, a_baseline_accepts_a_finding)
{
    const char *test = "Limits.TimeScenarios.GuardEndsAHang";
    cr_assert_eq(CLI("baseline", "--explore", LIMITS, "--test", test).status, 0);
    cli_result run = EXPLORE_JSON(LIMITS, "--test", test);
    assert_verdict(run, test, RULE, "waived");
    assert_status(run, 0);
}
