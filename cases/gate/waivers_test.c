/* A waiver accepts one defect and hides no other. */
#include "hosts/dotnet/tests/support.h"

#define FUTURE "Future<T>"
#define RACE "finish-races-subscription"
#define UP_TO(rule) "Future.cs", "--rule", rule
#define RULES "Future.cs", "--checkers", "rules"

TestSuite(waivers, .init = require_dotnet);

/* Writes Future.cs with the defects, which have spaces between them. */
static void with(const char *defects)
{
    g_autoptr(GString) head = g_string_new(defects);
    g_string_replace(g_string_prepend(head, *defects ? " " : ""), " ", "\n#define ", 0);
    SOURCE_FILE("Future.cs", head->str, "\n", read_file(AWC_SOURCE_DIR "/cases/gate/Future.cs"));
}

static void assert_recorded(cli_result baseline)
{
    assert_status(baseline, 0);
}

Test(waivers, a_race_shows_behind_a_waived_defect_and_beside_a_failing_one)
{
    const char *const defects[][2] = {{"WRAPS_FAULTS", "same-exception-object"},
                                      {"COPIES_BEFORE_TASK", "task-exists-before-copy"},
                                      {"DROPS_SCALE", "result-fidelity"}};
    for (size_t i = 0; i < (is_thorough() ? G_N_ELEMENTS(defects) : 1); i++) {
        test_file("awaitcheck.yaml", "");
        with(defects[i][0]);
        assert_recorded(CLI("baseline", UP_TO(RACE)));
        assert_status(CLI_JSON(UP_TO(RACE)), 0);

        with(g_strconcat(defects[i][0], " CHECKS_OUTSIDE_LOCK", NULL));

        assert_one_failure(CLI_JSON(UP_TO(RACE)), FUTURE, RACE, "never ran the continuation");
        test_file("awaitcheck.yaml", "");
        cli_result unwaived = CLI_JSON(UP_TO(RACE));
        assert_verdict(unwaived, FUTURE, defects[i][1], "fail");
        assert_verdict(unwaived, FUTURE, RACE, "fail");
    }
}

Test(waivers, one_that_is_written_by_hand_leaves_a_gap_only_where_rules_cannot_run)
{
    test_file("awaitcheck.yaml",
              "subjects: {'*': {waive: {result-fidelity: why, same-exception-object: why}}}");
    with("DROPS_SCALE");
    cli_result quirk = CLI_JSON(UP_TO(RACE));
    assert_status(quirk, 0);
    assert_verdict(quirk, FUTURE, RACE, "pass");

    with("WRAPS_FAULTS");
    assert_incomplete(CLI_JSON(RULES), FUTURE, "The waived same-exception-object keeps some rules");
}

Test(waivers, a_worse_defect_under_the_same_rule_fails)
{
    with("FORGETS_LATE_FAULT");
    assert_recorded(CLI("baseline", UP_TO("late-subscriber-runs")));
    assert_status(CLI_JSON(UP_TO("late-subscriber-runs")), 0);

    with("FORGETS_LATE");

    assert_one_failure(CLI_JSON(UP_TO("late-subscriber-runs")), FUTURE, "late-subscriber-runs",
                       "the result 1000");
}

Test(waivers, two_races_are_two_findings_and_a_waiver_of_one_hides_neither)
{
    with("CHECKS_OUTSIDE_LOCK SHARES_A_SPARE");
    cli_result apart = CLI_JSON(UP_TO(RACE), "--rule", "parallel-calls");
    assert_verdict(apart, FUTURE, RACE, "fail");
    assert_verdict(apart, FUTURE, "parallel-calls", "fail");

    with("CHECKS_OUTSIDE_LOCK SETTLES_EARLY");
    cr_assert_eq(subject_count_findings(report_subject(CLI_JSON(UP_TO(RACE)), NULL), "fail"), 2);

    with("CHECKS_OUTSIDE_LOCK");
    assert_recorded(CLI("baseline", UP_TO(RACE)));
    with("CHECKS_OUTSIDE_LOCK SETTLES_EARLY");
    assert_one_failure(CLI_JSON(UP_TO(RACE)), FUTURE, RACE, "gave the result 0");
}

Test(waivers, a_new_deviation_fails_after_a_baseline)
{
    with("");
    assert_recorded(CLI("baseline", RULES));

    with("PREFERS_ON_COMPLETED");

    assert_one_failure(CLI_JSON(RULES), FUTURE, "critical-awaiter-gets-unsafe", "OnCompleted");
}

/* released.yaml is what release 0.1.0 wrote for Future.cs with WRAPS_FAULTS. */
Test(waivers, a_baseline_of_the_first_release_opens_whole_and_upgrades_in_one_command)
{
    char *released = read_file(AWC_SOURCE_DIR "/cases/gate/released.yaml");
    test_file("awaitcheck.yaml", released);
    with("WRAPS_FAULTS");
    cli_result before = CLI_JSON(RULES);
    assert_status(before, 3);
    assert_verdict(before, FUTURE, "same-exception-object", "waived");
    cr_assert_eq(member_count(before.json, "warnings"), 0);

    assert_recorded(CLI("baseline", RULES));

    assert_status(CLI_JSON(RULES), 0);
    char *upgraded = read_file("awaitcheck.yaml");
    for (char **line = g_strsplit(released, "\n", -1); *line; line++)
        cr_assert_not_null(strstr(upgraded, *line), "lost: %s", *line);
}

Test(waivers, a_deliberate_deviation_hides_no_other)
{
    test_file("awaitcheck.yaml", "subjects: {'*': {waive: {start-is-eager: It spawns.}}}");
    SOURCE_FILE(
        "Job.cs",
        JOB("Acme",
            STARTS(
                "System.Threading.Tasks.Task.Yield().GetAwaiter().OnCompleted(copy.MoveNext);")));

    cli_result run = CHECK("Job.cs", "--rule", "start-is-eager", "--rule", "builder-does-not-post");

    assert_verdict(run, "Acme.Job<T>", "start-is-eager", "waived");
    assert_verdict(run, "Acme.Job<T>", "builder-does-not-post", "deviates");
}
