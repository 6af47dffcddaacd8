#include "expected.h"

static void expect_same_findings(cli_result first, cli_result again)
{
    json_t *subjects = report_subjects(first);
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        const char *name = member_text(subject, "name");
        cr_expect(json_equal(json_object_get(subject, "findings"),
                             json_object_get(report_subject(again, name), "findings")),
                  "%s is reported differently", name);
    }
}

static void expect_tokens_to_replay(cli_result mutants)
{
    const char *const names[] = {"store_buffering", "relaxed_count", "drop_under_completer"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        expect_replay_alike(MUTANTS, sole_finding(report_subject(mutants, names[i])));
}

static void expect_the_fewest_preemptions(cli_result mutants)
{
    expect_preemptions(mutants, "store_buffering", 0);
    expect_preemptions(mutants, "check_then_store", 1);
    expect_preemptions(mutants, "aba_in_pool", 1);
    expect_preemptions(mutants, "room_for_two_threads", 2);
}

/* Returns the report. */
static cli_result expect_caught_every_time(const char *folder, const char *plugin,
                                           const char *checkers)
{
    keep_to_one_processor();
    cli_result first = RUN_LISTED(folder, plugin, "--checkers", checkers);
    EXPECT_MUTANTS(folder, first);
    for (unsigned run = 1; run < rounds_from("AWAITCHECK_MUTANT_RUNS", 1); run++)
        expect_same_findings(first, RUN_LISTED(folder, plugin, "--checkers", checkers));
    return first;
}

Test(race_mutants, each_gives_its_one_finding_with_a_short_trace_that_replays)
{
    cli_result mutants = expect_caught_every_time("races-native", MUTANTS, "explore,tsan");
    expect_tokens_to_replay(mutants);
    expect_the_fewest_preemptions(mutants);
}

Test(race_mutants, valgrind_finds_each_memory_error)
{
    expect_caught_every_time("races-native/memcheck", MEMCHECK, "explore,valgrind");
}

Test(race_mutants, those_with_threads_or_weak_atomics_are_caught_and_their_twins_have_no_gap)
{
    cli_result run = CLI_JSON(PAIRS, "--checkers", is_thorough() ? "explore,tsan" : "explore",
                              "--rule", is_thorough() ? "*" : "finish-races-subscription");
    EXPECT_MUTANTS("races-native/pairs", run);
    json_t *subjects = report_subjects(run);
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        const char *name = member_text(json_array_get(subjects, i), "name");
        if (!g_str_has_suffix(name, "_fixed"))
            assert_passes(run, g_strconcat(name, "_fixed", NULL));
    }
}

Test(race_mutants, the_claim_lifts_every_race)
{
    test_file("awaitcheck.yaml", "subjects: {plain_fields: {claims: [single-threaded]}}\n");
    cli_result run = CLI("run", MUTANTS, "--type", "plain_fields");
    cr_expect_eq(run.status, 0, "%s", run.out);
}

static void expect_no_accusation(cli_result run)
{
    assert_status(run, 0);
    json_t *subjects = report_subjects(run);
    cr_assert_gt(json_array_size(subjects), 0);
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        cr_expect_str_eq(evidence_text(subject, "parallel-calls", "coverage"), "exhausted", "%s",
                         member_text(subject, "name"));
    }
}

Test(correct_designs, pass_the_explorer_and_tsan)
{
    expect_no_accusation(CLI_JSON(CORRECT, "--checkers", "explore,tsan", SAMPLE("1/2")));
}

Test(correct_designs, pass_valgrind)
{
    expect_no_accusation(CLI_JSON(CORRECT, "--checkers", "explore,valgrind", "--type", "*_pool"));
}

Test(correct_designs, pass_optimized_or_not)
{
    const char *const levels[] = {"-O0", "-O2"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        expect_no_accusation(
            CLI_JSON(HERE "/correct.c", "--checkers", "explore,tsan", "--type", "compare_and_swap",
                     "--type", "one_mutex", "--type", "spin_lock", "--type", "fences", "--type",
                     "thread_local_pool", "--", levels[i], "-w", "-D_GNU_SOURCE",
                     HERE "/protocol.c", HERE "/../native/job.c", HERE "/../native/runtime.c"));
    }
}

Test(reference, is_exhausted_for_two_threads)
{
    const char *const rules[] = {"resume-on-any-thread", "finish-races-subscription",
                                 "finish-races-call",    "finish-races-reuse",
                                 "finish-races-drop",    "parallel-calls"};
    cli_result run =
        CLI_JSON("reference", "--rule", "finish-races-*", "--rule", "resume-on-any-thread",
                 "--rule", "parallel-calls", "--checkers", "explore");
    expect_no_accusation(run);
    json_t *subjects = report_subjects(run);
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        for (size_t rule = 0; rule < G_N_ELEMENTS(rules); rule++)
            cr_expect(g_str_equal(verdict_of(subject, rules[rule]), "skip") ||
                          g_str_equal(evidence_text(subject, rules[rule], "coverage"), "exhausted"),
                      "%s: %s", member_text(subject, "name"), rules[rule]);
    }
}
