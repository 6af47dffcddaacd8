#include "expected.h"

#include <criterion/criterion.h>
#include <sched.h>

static void pin_to_one_processor(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
}

/* Valgrind takes most of the time, so it runs only on the mutants that are there for it. */
static cli_result run_mutants(void)
{
    static const char *const valgrinds[] = {"no-invalid-access", "no-leak", "races-are-memory-safe",
                                            NULL};
    cli_result all = {.json = json_pack("{s[]}", "subjects")};
    g_autoptr(GArray) rows = read_expectations("races-native");
    for (guint i = 0; i < rows->len; i++) {
        const expectation *row = &g_array_index(rows, expectation, i);
        cli_result one =
            CLI_JSON(MUTANTS, "--type", row->subject, "--rule", is_thorough() ? "*" : row->rule,
                     "--checkers",
                     g_strv_contains(valgrinds, row->rule) ? "explore,valgrind" : "explore,tsan");
        json_array_append(json_object_get(all.json, "subjects"), report_subject(one, NULL));
    }
    return all;
}

static void expect_same_findings(cli_result first, cli_result again)
{
    json_t *subjects = json_object_get(first.json, "subjects");
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        const char *name = member_text(subject, "name");
        cr_expect(json_equal(json_object_get(subject, "findings"),
                             json_object_get(report_subject(again, name), "findings")),
                  "%s is reported differently", name);
    }
}

Test(race_mutants, each_gives_its_one_finding)
{
    const char *wanted = g_getenv("AWAITCHECK_MUTANT_RUNS");
    pin_to_one_processor();
    cli_result first = run_mutants();
    EXPECT_MUTANTS("races-native", first);

    for (guint64 run = 1; wanted && run < g_ascii_strtoull(wanted, NULL, 10); run++)
        expect_same_findings(first, run_mutants());
}

Test(race_mutants, a_token_replays_its_finding)
{
    const char *const names[] = {"store_buffering", "relaxed_count", "drop_under_completer"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        cli_result found = CLI_JSON(MUTANTS, "--checkers", "explore,tsan", "--type", names[i]);
        json_t *finding =
            json_array_get(json_object_get(report_subject(found, NULL), "findings"), 0);
        cli_result replayed = CLI_JSON(MUTANTS, "--replay", member_text(finding, "replay"));
        json_t *again =
            subject_finding(report_subject(replayed, NULL), member_text(finding, "rule"));
        cr_assert_not_null(again, "%s", names[i]);
        cr_expect_str_eq(member_text(finding, "summary"), member_text(again, "summary"));
        cr_expect(json_equal(json_object_get(finding, "trace"), json_object_get(again, "trace")));
    }
}

Test(race_mutants, a_trace_has_the_fewest_preemptions)
{
    const struct {
        const char *name;
        unsigned preemptions;
    } mutants[] = {{"store_buffering", 0},
                   {"check_then_store", 1},
                   {"aba_in_pool", 1},
                   {"room_for_two_threads", 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(mutants); i++) {
        cli_result run = CLI_JSON(MUTANTS, "--checkers", "explore", "--type", mutants[i].name);
        g_auto(GStrv) parts = g_strsplit(run.out, "is preempted", -1);
        cr_expect_eq(g_strv_length(parts) - 1, mutants[i].preemptions, "%s", mutants[i].name);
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
    cr_assert_eq(run.status, 0, "%.3000s%s", run.out, run.err);
    json_t *subjects = json_object_get(run.json, "subjects");
    cr_assert_gt(json_array_size(subjects), 0);
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *subject = json_array_get(subjects, i);
        json_t *evidence = json_object_get(subject_result(subject, "parallel-calls"), "evidence");
        cr_expect_str_eq(member_text(evidence, "coverage"), "exhausted", "%s",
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
    for (int build = 0; build < 2; build++) {
        expect_no_accusation(
            CLI_JSON(HERE "/correct.c", "--checkers", "explore,tsan", "--type", "compare_and_swap",
                     "--type", "one_mutex", "--type", "spin_lock", "--type", "fences", "--type",
                     "thread_local_pool", "--", levels[build], "-w", "-D_GNU_SOURCE",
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
    json_t *subjects = json_object_get(run.json, "subjects");
    for (size_t i = 0; i < json_array_size(subjects) * G_N_ELEMENTS(rules); i++) {
        json_t *result = subject_result(json_array_get(subjects, i / G_N_ELEMENTS(rules)),
                                        rules[i % G_N_ELEMENTS(rules)]);
        cr_expect(
            g_str_equal(member_text(result, "verdict"), "skip") ||
            g_str_equal(member_text(json_object_get(result, "evidence"), "coverage"), "exhausted"));
    }
}
