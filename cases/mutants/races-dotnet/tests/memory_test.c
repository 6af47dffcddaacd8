/* .NET's memory model, as dotnet/runtime's docs/design/specs/Memory-model.md states it. */
#include "support.h"

TestSuite(memory, .init = require_dotnet);

static void expect_a_trace_with_the_stale_load_and_the_missed_store(cli_result mutants)
{
    json_t *finding = sole_finding(report_subject(mutants, "PlainFlagLoad.Job<T>"));
    char *trace = json_dumps(json_object_get(finding, "trace"), JSON_COMPACT);

    cr_expect(g_regex_match_simple("stale load in State.Consume: reads State.result.*"
                                   "misses thread 1's store: State.Complete writes State.result"
                                   "[^}]*Flagged.cs.*Only ARM can show this",
                                   trace, 0, 0),
              "%s", trace);
    expect_replay_alike(MEMORY_MUTANTS, finding);
}

static void expect_the_named_claim_to_accept_only_what_x64_cannot_show(cli_result mutants)
{
    const char *summary =
        member_text(sole_finding(report_subject(mutants, "PlainFlagStore.Job<T>")), "summary");
    expect_words(summary, "only ARM can show, so the claim x86-only");
    test_file("awaitcheck.yaml", "subjects: {'*': {claims: [x86-only]}}");

    cli_result accepted = RACE_SUBSCRIPTION(MEMORY_MUTANTS, "--type", "PlainFlagStore.*");
    cli_result failed = RACE_SUBSCRIPTION(MEMORY_MUTANTS, "--type", "FencedOnOneSide.*");

    cr_expect_eq(accepted.status, 0, "%s", accepted.out);
    cr_expect_str_eq(evidence_text(report_subject(accepted, NULL), SUBSCRIPTION, "note"),
                     "x64's memory order");
    cr_expect(strstr(member_text(sole_finding(report_subject(failed, NULL)), "summary"),
                     "x64 can show too"));
}

Test(memory, each_mutant_is_caught_and_explained_on_one_processor_and_no_twin_is_accused)
{
    keep_to_one_processor();
    cli_result mutants = RACE_SUBSCRIPTION(MEMORY_MUTANTS);

    EXPECT_MUTANTS("races-dotnet/memory", mutants, RACE_SUBSCRIPTION(MEMORY_TWINS, SAMPLE("1/3")));
    expect_a_trace_with_the_stale_load_and_the_missed_store(mutants);
    expect_the_named_claim_to_accept_only_what_x64_cannot_show(mutants);
}

/* What the two loads of each test of Litmus.cs can return. */
static const struct litmus {
    const char *name, *anywhere, *only_on_arm;
} litmus_tests[] = {
    {"message passing, plain", "00 01 11", "10"},
    {"message passing, volatile store", "00 01 11", "10"},
    {"message passing, volatile load", "00 01 11", "10"},
    {"message passing, volatile", "00 01 11", ""},
    {"message passing, interlocked", "00 01 11", ""},
    {"message passing, locked", "00 01 11", ""},
    {"store buffering, volatile", "00 01 10 11", ""},
    {"store buffering, one fence", "00 01 10 11", ""},
    {"store buffering, fenced", "01 10 11", ""},
    {"unrelated fences", "00 01 11", "10"},
    {"coherence", "00 01 02 11 12 22", ""},
    /* The document allows 11 too. It is left out, because a load never sees a later store. */
    {"load buffering", "00 01 10", ""},
    {"publication", "00 11", ""},
    {"dependent reads", "00 11", ""},
    {"publication, another object", "00 01 11", "10"},
};

static void expect_litmus_outcomes(bool on_arm)
{
    test_file("Job.cs", replaced(job_with("Litmus"), "=> State.Complete(value, null);",
                                 "{ Litmus.Run(); State.Complete(value, null); }"));

    cli_result run = CLI_JSON("Job.cs", "--rule", "finish-races-call");

    assert_status(run, 0);
    char *outcomes = g_strconcat("\n", PROGRAM("sort", "-u", "outcomes").out, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(litmus_tests); i++) {
        const struct litmus *test = &litmus_tests[i];
        for (int pair = 0; pair < 9; pair++) {
            char loads[] = {(char)('0' + pair / 3), (char)('0' + pair % 3), '\0'};
            bool allowed =
                strstr(test->anywhere, loads) || (on_arm && strstr(test->only_on_arm, loads));
            g_autofree char *line = g_strdup_printf("\n%s: %s\n", test->name, loads);
            cr_expect_eq(strstr(outcomes, line) != NULL, allowed, "%s: %s is %s", test->name, loads,
                         allowed ? "missing" : "forbidden");
        }
    }
}

Test(memory, litmus_tests_give_what_the_model_allows_and_nothing_else)
{
    expect_litmus_outcomes(true);
}

Test(memory, litmus_tests_give_only_what_x64_allows_under_the_claim)
{
    test_file("awaitcheck.yaml", "subjects: {'*': {claims: [x86-only]}}");

    expect_litmus_outcomes(false);
}
