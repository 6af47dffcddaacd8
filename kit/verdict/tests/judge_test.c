/* The pure function, from tables: facts and a configuration in; verdicts, gaps and a status out. */
#include "verdict/baseline.h"
#include "verdict/judge.h"
#include "verdict/selection.h"

#include <criterion/criterion.h>

enum {
    SUSPENDS = AWC_PATH_SUSPENDED | AWC_PATH_CRITICAL_AWAIT | AWC_PATH_READ,
    RETURNS = SUSPENDS | AWC_PATH_RETURN,
    FAULTS = SUSPENDS | AWC_PATH_THROW | AWC_PATH_FAULT,
    MAX_FACTS = 8,
};

#define FACT(id, ...)                                                                              \
    {                                                                                              \
        .rule = AWC_RULE_##id, .phase = AWC_PHASE_ACTION, .summary = "It is so", __VA_ARGS__       \
    }
#define HELD(id, taken, ...) FACT(id, .conclusion = AWC_HELD, .paths = (taken), __VA_ARGS__)
#define BROKEN(id, taken, what, seen, ...)                                                         \
    FACT(id, .conclusion = AWC_BROKEN, .paths = (taken), .breach = AWC_BREACH_##what,              \
         .symptom = AWC_SYMPTOM_##seen, __VA_ARGS__)
#define VARIANT(number) .variant = (number), .place = (number)
#define CLASS .form = AWC_FORM_CLASS

#define WORKS HELD(result_after_suspension, RETURNS)
#define WRAPS BROKEN(same_exception_object, FAULTS, GENERAL, WRONG)
#define WRAPS_TOO                                                                                  \
    BROKEN(subscriber_runs_once, FAULTS | AWC_PATH_SUBSCRIBE, GENERAL, WRONG, VARIANT(2))
#define LOSES_LATE_FAULT                                                                           \
    BROKEN(late_subscriber_runs, FAULTS | AWC_PATH_LATE_SUBSCRIBE, EXPECTATION, HANG, VARIANT(2))
#define LOSES_LATE_RESULT                                                                          \
    BROKEN(late_subscriber_runs, RETURNS | AWC_PATH_LATE_SUBSCRIBE, EXPECTATION, HANG)
#define NO_FLOW BROKEN(flow_on_unsafe_path, RETURNS | AWC_PATH_CONTEXT, EXPECTATION, WRONG)
#define LEAKS_CONTEXT BROKEN(no_leak_to_caller, AWC_PATH_CONTEXT, EXPECTATION, WRONG)
#define WAIVES_WRAPS "waive: {same-exception-object: why}"
#define REACH_OF_WRAPS                                                                             \
    "reach: {same-exception-object: 'wrong: struct 0', subscriber-runs-once: 'wrong: struct 2'}"
#define LATE_BASELINE                                                                              \
    "waive: {late-subscriber-runs: why}, reach: {late-subscriber-runs: 'hang: struct 2'}"

typedef struct row {
    const char *about;
    awc_fact facts[MAX_FACTS]; /* the rules that they are of are the ones selected */
    const char *settings;      /* of the subject */
    const char *verdicts; /* of those rules, and of any other with a finding, in the spec's order */
    int status;
    awc_coverage coverage; /* of the first fact's rule */
    bool is_coroutine;
} row;

/* clang-format off */
static const row rows[] = {
    {"a case that held passes", {WORKS}, "", "result-after-suspension pass", 0},
    {"a worker that concluded nothing is a gap",
     {FACT(locals_survive)}, "", "locals-survive skip; gap unchecked locals-survive", 3},
    {"a skipped variant leaves a pass",
     {FACT(locals_survive, .conclusion = AWC_SKIPPED), HELD(locals_survive, RETURNS)}, "",
     "locals-survive pass", 0},
    {"nothing but skips is no pass",
     {FACT(locals_survive, .conclusion = AWC_SKIPPED)}, "", "locals-survive skip; gap of the run", 3},
    {"a rule on reuse is skipped when nothing was reused",
     {WORKS, HELD(reuse_starts_clean, RETURNS), FACT(object_reuse, .conclusion = AWC_OBSERVED, .value = "fresh")}, "",
     "result-after-suspension pass, reuse-starts-clean skip, object-reuse trait", 0},
    {"and passes when something was",
     {HELD(reuse_starts_clean, RETURNS), FACT(object_reuse, .conclusion = AWC_OBSERVED, .value = "reused")}, "",
     "reuse-starts-clean pass, object-reuse trait", 0},

    {"a breach is filed under the rule that names it",
     {BROKEN(plain_awaiter_works, RETURNS, RESTARTED_BODY, WRONG)}, "",
     "body-starts-once fail, plain-awaiter-works blocked", 1},
    {"unless the case only puts that rule into a new situation",
     {BROKEN(calls_are_independent, RETURNS, MISFIRED_CONTINUATION, WRONG)}, "",
     "calls-are-independent fail", 1},
    {"a hang in a should rule's case is no deviation",
     {BROKEN(start_is_eager, RETURNS, GENERAL, HANG)}, "",
     "start-is-eager blocked, any-script-behaves fail", 1},
    {"a task that loses a struct machine only is diagnosed",
     {BROKEN(result_after_suspension, RETURNS, DISCONNECTED_TASK, HANG), HELD(result_after_suspension, RETURNS, CLASS)}, "",
     "result-after-suspension blocked, task-exists-before-copy fail", 1},
    {"one that loses both is not",
     {BROKEN(result_after_suspension, RETURNS, DISCONNECTED_TASK, HANG), BROKEN(result_after_suspension, RETURNS, DISCONNECTED_TASK, HANG, CLASS)}, "",
     "result-after-suspension fail", 1},
    {"a failure that goes away in a new worker is the pool's",
     {BROKEN(locals_survive, RETURNS, GENERAL, WRONG, .holds_alone = true), BROKEN(reuse_starts_clean, RETURNS, EXPECTATION, WRONG)}, "",
     "locals-survive blocked, reuse-starts-clean fail", 1},
    {"what needs earlier calls to fail follows from the defect that they met",
     {BROKEN(result_after_suspension, SUSPENDS, GENERAL, ERROR), BROKEN(any_script_behaves, RETURNS, GENERAL, HANG, .holds_alone = true)}, "",
     "result-after-suspension fail, any-script-behaves blocked", 1},
    {"a failed clean-up gives way to a later rule",
     {BROKEN(no_resume_before_signal, SUSPENDS, GENERAL, ERROR, .phase = AWC_PHASE_CLEAN_UP), BROKEN(result_after_suspension, RETURNS, GENERAL, ERROR)}, "",
     "no-resume-before-signal blocked, result-after-suspension fail", 1},
    {"but stands if there is none",
     {BROKEN(no_resume_before_signal, SUSPENDS, GENERAL, ERROR, .phase = AWC_PHASE_CLEAN_UP)}, "",
     "no-resume-before-signal fail", 1},
    {"a failed misuse is a trait's value",
     {BROKEN(second_read, RETURNS, GENERAL, CRASH, .phase = AWC_PHASE_MISUSE)}, "traits: {second-read: undefined}",
     "second-read trait", 0},
    {"a failed set-up is a gap",
     {BROKEN(body_starts_once, 0, GENERAL, CRASH, .phase = AWC_PHASE_SET_UP)}, "",
     "body-starts-once skip; gap undriven subject", 3},

    {"one defect is one finding",
     {WORKS, WRAPS, WRAPS_TOO}, "",
     "result-after-suspension pass, same-exception-object fail, subscriber-runs-once blocked", 1},
    {"a defect on other paths is a second",
     {WORKS, WRAPS, BROKEN(subscriber_runs_once, RETURNS | AWC_PATH_SUBSCRIBE, EXPECTATION, HANG)}, "",
     "result-after-suspension pass, same-exception-object fail, subscriber-runs-once fail", 1},
    {"so is one in the other form",
     {BROKEN(result_after_suspension, RETURNS, GENERAL, HANG), HELD(result_after_suspension, RETURNS, CLASS), BROKEN(locals_survive, RETURNS, GENERAL, HANG, CLASS)}, "",
     "result-after-suspension fail, locals-survive fail", 1},
    {"a waiver leaves a gap behind it",
     {WORKS, WRAPS, WRAPS_TOO}, WAIVES_WRAPS,
     "result-after-suspension pass, same-exception-object waived, subscriber-runs-once blocked; gap blocked subscriber-runs-once", 3},
    {"also where a case was avoided",
     {WRAPS, HELD(subscriber_runs_once, RETURNS), FACT(subscriber_runs_once, .conclusion = AWC_AVOIDED, .paths = FAULTS)}, WAIVES_WRAPS,
     "same-exception-object waived, subscriber-runs-once blocked; gap blocked subscriber-runs-once", 3},
    {"which can be accepted by name",
     {WRAPS, WRAPS_TOO}, WAIVES_WRAPS ", gaps: {subscriber-runs-once: blocked}",
     "same-exception-object waived, subscriber-runs-once blocked", 0},
    {"but not as another kind",
     {WRAPS, WRAPS_TOO}, WAIVES_WRAPS ", gaps: {subscriber-runs-once: sampled}",
     "same-exception-object waived, subscriber-runs-once blocked; gap blocked subscriber-runs-once", 3},
    {"a failure beyond the reach is not put down to the waived defect",
     {WRAPS, WRAPS_TOO, BROKEN(subscriber_runs_once, FAULTS | AWC_PATH_SUBSCRIBE, GENERAL, WRONG, VARIANT(3))},
     WAIVES_WRAPS ", gaps: {subscriber-runs-once: blocked}, " REACH_OF_WRAPS,
     "same-exception-object waived, subscriber-runs-once fail", 1},
    {"a waived rule holds within its reach", {LOSES_LATE_FAULT}, LATE_BASELINE, "late-subscriber-runs waived", 0},
    {"and fails beyond it", {LOSES_LATE_RESULT, LOSES_LATE_FAULT}, LATE_BASELINE, "late-subscriber-runs fail", 1},
    {"or with another symptom",
     {BROKEN(late_subscriber_runs, FAULTS, GENERAL, CRASH, VARIANT(2))}, LATE_BASELINE, "late-subscriber-runs fail", 1},

    {"a design choice is said once, and leaves no gap",
     {NO_FLOW, LEAKS_CONTEXT}, "", "flow-on-unsafe-path deviates, no-leak-to-caller blocked", 0},
    {"unless the rules behind it are claimed",
     {NO_FLOW, LEAKS_CONTEXT}, "claims: [flows-context], waive: {flow-on-unsafe-path: why}",
     "flow-on-unsafe-path waived, no-leak-to-caller blocked; gap blocked no-leak-to-caller", 3},
    {"a new deviation fails after a baseline", {NO_FLOW}, "baseline: a.dll", "flow-on-unsafe-path fail", 1},
    {"also after one of release 0.1.0",
     {NO_FLOW}, "waive: {late-subscriber-is-queued: 'Baseline: Inline.'}", "flow-on-unsafe-path fail", 1},
    {"unless that release could not have seen it",
     {NO_FLOW}, "waive: {calls-are-independent: 'Baseline: Mixed up.'}", "flow-on-unsafe-path deviates", 0},
    {"a recorded trait that is skipped is a gap",
     {WORKS, FACT(second_read, .conclusion = AWC_SKIPPED)}, "traits: {second-read: refused}",
     "result-after-suspension pass, second-read skip; gap unchecked second-read", 3},
    {"so is a sampled race",
     {HELD(parallel_calls, RETURNS)}, "", "parallel-calls pass; gap sampled parallel-calls", 3, AWC_SAMPLED},
    {"but not a bounded one", {HELD(parallel_calls, RETURNS)}, "", "parallel-calls pass", 0, AWC_BOUNDED},
    {"and a checker that could not run",
     {FACT(no_leak, .conclusion = AWC_CANNOT_CHECK)}, "", "no-leak skip; gap unchecked no-leak", 3},
};
/* clang-format on */

static const awc_host_profile host = {"test", (1U << AWC_CHECKER_COUNT) - 1};

static awc_results *judge(const row *given, const char *name, const char *yaml, bool takes_baseline)
{
    GError *error = NULL;
    awc_policy policy = {awc_config_parse("a.yaml", g_string_new(yaml), &error),
                         .takes_baseline = takes_baseline};
    cr_assert_not_null(policy.config, "%s: %s", given->about, error->message);
    awc_description *about = g_new0(awc_description, 1);
    g_strlcpy(about->name, name, sizeof about->name);
    about->is_coroutine = given->is_coroutine;
    GPtrArray *targets = g_ptr_array_new();
    g_ptr_array_add(targets, awc_target_facts_new("a.dll"));
    awc_subject_facts *subject = awc_target_facts_add(targets->pdata[0], &host, about);
    for (const awc_fact *fact = given->facts; fact->summary; fact++) {
        g_array_append_vals(subject->facts, fact, 1);
        policy.selected[fact->rule] = true;
    }
    subject->evidence[given->facts->rule].coverage = given->coverage;
    awc_select_subjects(&policy, targets);
    return awc_judge(targets, &policy);
}

static char *summarise(const awc_results *results)
{
    const awc_subject_result *subject = results->subjects->pdata[0];
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < subject->results->len; i++) {
        const awc_result *result = &g_array_index(subject->results, awc_result, i);
        g_string_append_printf(out, "%s%s %s", i ? ", " : "", result->rule->id,
                               awc_verdict_names[result->verdict]);
    }
    GPtrArray *gaps = awc_results_gaps(results, false);
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        g_string_append_printf(out, "; gap %s",
                               gap->subject ? awc_gap_kind_names[gap->kind] : "of the run");
        for (guint n = 0; n < gap->names->len; n++)
            g_string_append_printf(out, " %s", (const char *)gap->names->pdata[n]);
    }
    return g_string_free(out, FALSE);
}

Test(judge, gives_what_the_table_says)
{
    for (const row *given = rows; given < rows + G_N_ELEMENTS(rows); given++) {
        char *yaml = g_strdup_printf("subjects: {A: {%s}}", given->settings);

        awc_results *results = judge(given, "A", yaml, false);

        cr_expect_str_eq(summarise(results), given->verdicts, "%s: %s", given->about,
                         summarise(results));
        cr_expect_eq(results->exit_status, given->status, "%s: %d", given->about,
                     results->exit_status);
    }
}

static const char *claim_offered(bool is_coroutine)
{
    const row given = {"", {LOSES_LATE_RESULT}, .is_coroutine = is_coroutine};
    const awc_subject_result *subject = judge(&given, "A", "", false)->subjects->pdata[0];
    return ((const awc_finding *)subject->findings->pdata[0])->lifted_by;
}

Test(judge, offers_the_claim_that_lifts_a_rule_in_the_subjects_language)
{
    cr_expect_eq(g_strcmp0(claim_offered(true), "single-threaded"), 0);
    cr_expect_null(claim_offered(false));
}

static char *baseline_of(const row *given)
{
    GString *yaml = g_string_new(NULL);
    cr_assert(awc_baseline_record("a.yaml", yaml, judge(given, "A", "", true),
                                  &(awc_baseline_counts){0}, NULL));
    return yaml->str;
}

Test(judge, passes_every_row_after_its_baseline_unless_nothing_was_checked)
{
    for (const row *given = rows; given < rows + G_N_ELEMENTS(rows); given++) {
        awc_results *results = judge(given, "A", baseline_of(given), false);

        cr_expect_eq(results->exit_status, strstr(given->verdicts, "of the run") ? 3 : 0,
                     "%s: %s\n%s", given->about, summarise(results), baseline_of(given));
    }
}

Test(judge, misses_a_subject_of_the_baseline_but_not_one_of_another_target)
{
    static const struct {
        const char *yaml;
        int status;
    } files[] = {
        {"subjects: {A: {baseline: a.dll}}", 3},
        {"subjects: {A: {baseline: renamed.dll}}", 3},
        {"subjects: {A: {baseline: renamed.dll}, B: {baseline: renamed.dll}}", 3},
        {"subjects: {A: {waive: {locals-survive: 'Baseline: Lost.'}}}", 3},
        {"subjects: {A: {baseline: other.dll}, B: {baseline: a.dll}}", 0},
        {"subjects: {A: {baseline: a.dll, gaps: {subject: missing}}}", 0},
        {"subjects: {A: {baseline: a.dll, exclude: Gone.}}", 0},
        {"subjects: {A: {claims: [eager]}}", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        cr_expect_eq(judge(rows, "B", files[i].yaml, false)->exit_status, files[i].status, "%s",
                     files[i].yaml);
}
