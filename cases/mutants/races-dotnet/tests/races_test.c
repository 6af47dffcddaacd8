/* Races in .NET assemblies, through the command line. */
#include "support.h"

TestSuite(races, .init = require_dotnet);

static char *text_of(json_t *json)
{
    return json_dumps(json, JSON_COMPACT);
}

static void expect_both_machines(cli_result mutants)
{
    json_t *subjects = report_subjects(mutants);
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        cr_expect_eq(
            member_count(json_array_get(json_object_get(subject, "findings"), 0), "machines"), 2,
            "%s", member_text(subject, "name"));
    }
}

static void expect_a_trace_with_methods_values_and_lines_that_replays(cli_result mutants)
{
    json_t *finding = sole_finding(report_subject(mutants, "FlagBeforeValue.Job<T>"));
    char *trace = text_of(json_object_get(finding, "trace"));

    cr_expect(g_regex_match_simple("State.Complete: writes State.done = true[^}]*Atomic.cs\","
                                   "\"line\":[1-9]",
                                   trace, 0, 0),
              "%s", trace);
    expect_words(trace, "is preempted");
    expect_replay_alike(RACE_MUTANTS, finding);
}

static void expect_the_same_on_one_processor(cli_result mutants)
{
    static const char *const names[] = {"FreeListAba.Job<T>", "UnguardedOnThePool.Job<T>"};
    keep_to_one_processor();

    cli_result again = is_thorough() ? EXPLORE(RACE_MUTANTS, "--type", names[0], "--type", names[1])
                                     : CLI_JSON(RACE_MUTANTS, "--rule", "parallel-calls", "--type",
                                                names[0], "--type", names[1]);

    cr_expect_eq(again.status, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        cr_expect_str_eq(text_of(report_subject(again, names[i])),
                         text_of(report_subject(mutants, names[i])), "%s differs", names[i]);
}

/* The searches are slow, so one report serves every check. */
Test(races, each_mutant_is_caught_and_shown_alike_every_time_and_no_twin_is_accused)
{
    /* The table leaves out their deviations, which only a run of all rules would show. */
    cli_result mutants =
        is_thorough() ? EXPLORE(RACE_MUTANTS) : RUN_LISTED("races-dotnet", RACE_MUTANTS);

    EXPECT_MUTANTS("races-dotnet", mutants,
                   EXPLORE(RACE_TWINS, UNLESS_THOROUGH("finish-races-reuse"),
                           UNLESS_THOROUGH("finish-races-call"), UNLESS_THOROUGH(SUBSCRIPTION),
                           SAMPLE("1/5")));
    expect_both_machines(mutants);
    expect_preemptions(mutants, "ReadsThenClears.Job<T>", 2);
    expect_preemptions(mutants, "UnguardedSlot.Job<T>", 2);
    expect_a_trace_with_methods_values_and_lines_that_replays(mutants);
    expect_the_same_on_one_processor(mutants);
}

Test(races, the_claim_that_the_finding_prints_lifts_the_rules)
{
    cli_result failed =
        CLI("run", RACE_MUTANTS, "--rule", SUBSCRIPTION, "--type", "SourceMadeLazily.*");
    char *claim = strstr(failed.out, "subjects: {");
    cr_assert_not_null(claim, "%s", failed.out);
    test_file("awaitcheck.yaml", g_strndup(claim, strcspn(claim, "\n")));

    cli_result run = CLI_JSON(RACE_MUTANTS, "--type", "SourceMadeLazily.*");

    cr_expect_eq(run.status, 0, "%s", run.out);
    assert_verdict(run, NULL, SUBSCRIPTION, "skip");
}
