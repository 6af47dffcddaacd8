/* Races in .NET assemblies, through the command line. */
#include "support.h"

#include <string.h>

TestSuite(races, .init = require_dotnet);

static char *text_of(json_t *json)
{
    return json_dumps(json, JSON_COMPACT);
}

Test(races, each_mutant_is_caught_with_both_machines_and_no_twin_is_accused)
{
    cli_result mutants = EXPLORE(RACE_MUTANTS);

    EXPECT_MUTANTS("races-dotnet", mutants, EXPLORE(RACE_TWINS));
    json_t *subjects = json_object_get(mutants.json, "subjects");
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        json_t *finding = json_array_get(json_object_get(subject, "findings"), 0);
        cr_expect_eq(json_array_size(json_object_get(finding, "machines")), 2, "%s",
                     member_text(subject, "name"));
    }
}

Test(races, the_report_is_the_same_on_one_processor)
{
#define SOME "--type", "FreeListAba.*", "--type", "Recycled*"
#define ON_THE_POOL "--type", "UnguardedOnThePool.*", "--rule", "finish-races-call"
    cli_result first = EXPLORE(RACE_MUTANTS, SOME);
    cli_result first_on_the_pool = EXPLORE(RACE_MUTANTS, ON_THE_POOL);
    keep_to_one_processor();

    cli_result second = EXPLORE(RACE_MUTANTS, SOME);

    cr_assert_eq(first.status, 1);
    cr_assert_str_eq(first.out, second.out);
    cr_assert_str_eq(first_on_the_pool.out, EXPLORE(RACE_MUTANTS, ON_THE_POOL).out);
}

Test(races, a_trace_names_methods_values_and_lines_and_its_token_replays_it)
{
    json_t *finding = only_finding(EXPLORE(RACE_MUTANTS, "--type", "FlagBeforeValue.*"));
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

Test(races, races_that_need_two_preemptions_are_shown_with_two)
{
    static const char *const types[] = {"ReadsThenClears.*", "UnguardedSlot.*"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        json_t *subject = report_subject(EXPLORE(RACE_MUTANTS, "--type", types[i]), NULL);
        char *first = text_of(json_array_get(json_object_get(subject, "findings"), 0));

        cr_expect_eq(g_strv_length(g_strsplit(first, "is preempted", -1)) - 1, 2, "%s", first);
    }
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
