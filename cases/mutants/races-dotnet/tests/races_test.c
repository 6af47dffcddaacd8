/* Races in .NET assemblies, through the command line. */
#include "support.h"

#include <string.h>

TestSuite(races, .init = require_dotnet);

static char *text_of(json_t *json)
{
    return json_dumps(json, JSON_COMPACT);
}

static json_t *first_finding(json_t *subject)
{
    return json_array_get(json_object_get(subject, "findings"), 0);
}

static void expect_both_machines(cli_result mutants)
{
    json_t *subjects = json_object_get(mutants.json, "subjects");
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        cr_expect_eq(json_array_size(json_object_get(first_finding(subject), "machines")), 2, "%s",
                     member_text(subject, "name"));
    }
}

static void expect_two_preemptions_where_two_are_needed(cli_result mutants)
{
    static const char *const names[] = {"ReadsThenClears.Job<T>", "UnguardedSlot.Job<T>"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        char *first = text_of(first_finding(report_subject(mutants, names[i])));

        cr_expect_eq(g_strv_length(g_strsplit(first, "is preempted", -1)) - 1, 2, "%s", first);
    }
}

static void expect_a_trace_with_methods_values_and_lines_that_replays(cli_result mutants)
{
    json_t *finding = sole_finding(report_subject(mutants, "FlagBeforeValue.Job<T>"));
    char *trace = text_of(json_object_get(finding, "trace"));

    json_t *replayed =
        only_finding(CLI_JSON(RACE_MUTANTS, "--replay", member_text(finding, "replay")));

    cr_expect(g_regex_match_simple("State.Complete: writes State.done = true[^}]*Atomic.cs\","
                                   "\"line\":[1-9]",
                                   trace, 0, 0),
              "%s", trace);
    cr_expect(strstr(trace, "is preempted"), "%s", trace);
    cr_expect_str_eq(text_of(json_object_get(replayed, "trace")), trace);
}

static void expect_the_same_on_one_processor(cli_result mutants)
{
    static const char *const names[] = {"FreeListAba.Job<T>", "UnguardedOnThePool.Job<T>"};
    keep_to_one_processor();

    cli_result again = CLI_JSON(RACE_MUTANTS, UNLESS_THOROUGH("parallel-calls"), "--type", names[0],
                                "--type", names[1]);

    cr_expect_eq(again.status, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        cr_expect_str_eq(text_of(report_subject(again, names[i])),
                         text_of(report_subject(mutants, names[i])), "%s differs", names[i]);
}

/* The searches are slow, so one report serves every check. */
Test(races, each_mutant_is_caught_and_shown_alike_every_time_and_no_twin_is_accused)
{
    cli_result mutants = RUN_LISTED("races-dotnet", RACE_MUTANTS);

    EXPECT_MUTANTS("races-dotnet", mutants,
                   EXPLORE(RACE_TWINS, UNLESS_THOROUGH("finish-races-reuse"),
                           UNLESS_THOROUGH("finish-races-call"), UNLESS_THOROUGH(SUBSCRIPTION),
                           SAMPLE("1/5")));
    expect_both_machines(mutants);
    expect_two_preemptions_where_two_are_needed(mutants);
    expect_a_trace_with_methods_values_and_lines_that_replays(mutants);
    expect_the_same_on_one_processor(mutants);
}

Test(races, the_claim_that_the_finding_prints_lifts_the_rules)
{
    cli_result failed = CLI("run", RACE_MUTANTS, "--rule", SUBSCRIPTION, "--type", "RunsTwice.*");
    char *claim = strstr(failed.out, "subjects: {");
    cr_assert_not_null(claim, "%s", failed.out);
    test_file("awaitcheck.yaml", g_strndup(claim, strcspn(claim, "\n")));

    cli_result run = CLI_JSON(RACE_MUTANTS, "--type", "RunsTwice.*");

    cr_expect_eq(run.status, 0, "%s", run.out);
    json_t *result = subject_result(report_subject(run, NULL), SUBSCRIPTION);
    cr_expect_str_eq(member_text(result, "verdict"), "skip");
}
