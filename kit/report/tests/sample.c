#include "sample.h"

enum {
    STRUCT = 1 << AWC_FORM_STRUCT,
    BOTH = STRUCT | 1 << AWC_FORM_CLASS,
};

static awc_result *add_result(awc_subject_result *subject, int rule, awc_verdict verdict,
                              const awc_finding *finding)
{
    awc_result result = {.rule = &awc_rules[rule], .verdict = verdict, .finding = finding};
    g_array_append_val(subject->results, result);
    return &g_array_index(subject->results, awc_result, subject->results->len - 1);
}

static awc_finding *add_finding(awc_subject_result *subject, int rule, awc_verdict verdict,
                                const char *summary)
{
    awc_finding *finding = awc_subject_add_finding(subject, &awc_rules[rule]);
    finding->verdict = verdict;
    finding->forms = finding->forms_run = BOTH;
    finding->summary = g_strdup(summary);
    finding->replay = g_strdup("1s.13");
    add_result(subject, rule, verdict, finding);
    return finding;
}

void sample_event(awc_finding *finding, awc_event event)
{
    g_array_append_val(finding->trace, event);
}

static void add_lost_copy(awc_subject_result *subject)
{
    awc_finding *lost = add_finding(subject, AWC_RULE_task_exists_before_copy, AWC_VERDICT_FAIL,
                                    "The method finished, but its task never did.");
    lost->forms = STRUCT;
    lost->blocked_count = 1;
    add_result(subject, AWC_RULE_locals_survive, AWC_VERDICT_BLOCKED, lost);
    sample_event(lost, (awc_event){.copy = AWC_COPY_STACK, .state = -1, .text = "Start"});
    sample_event(lost, (awc_event){AWC_EVENT_COPY, .copy = AWC_COPY_STACK, .text = "Await"});
    sample_event(lost, (awc_event){.text = "the operation finishes"});
    sample_event(lost, (awc_event){.copy = AWC_COPY_HEAP, .state = -2, .text = "SetResult(1)"});
}

static void add_race(awc_subject_result *subject)
{
    awc_finding *race = add_finding(subject, AWC_RULE_no_lock_around_continuation, AWC_VERDICT_FAIL,
                                    "The subscriber never ran.");
    race->location = (awc_location){AWC_SOURCE_DIR "/kit/report/tests/sample.c", 12};
    sample_event(
        race, (awc_event){AWC_EVENT_ACCESS, 1, .text = "read 0", .location = {"/src/job.c", 12}});
    sample_event(race, (awc_event){AWC_EVENT_SWITCH, 2, .text = "preempts"});
    sample_event(
        race, (awc_event){AWC_EVENT_ACCESS, 2, .text = "write 1", .location = {"/src/job.c", 30}});
}

static const awc_host_profile host = {
    "dotnet", .checkers = 1U << AWC_CHECKER_RULES | 1U << AWC_CHECKER_EXPLORE,
    .builds = {"Release builds", "Debug builds"}};

awc_results *sample_results(const char *text)
{
    awc_results *results = awc_results_new();
    awc_subject_result *job = awc_results_add_subject(results, "Acme.Job<T>", "it's.dll", &host);
    job->verdict = AWC_SUBJECT_FAIL;
    add_lost_copy(job);
    add_race(job);
    add_finding(job, AWC_RULE_late_subscriber_is_queued, AWC_VERDICT_DEVIATES, "Ran inline.");
    add_finding(job, AWC_RULE_start_is_eager, AWC_VERDICT_WAIVED, "Cold.")->reason =
        g_strdup("Cold on purpose.");
    add_result(job, AWC_RULE_body_starts_once, AWC_VERDICT_PASS, NULL)->evidence =
        (awc_evidence){AWC_BOUNDED, 120, "3 preemptions"};
    add_result(job, AWC_RULE_second_read, AWC_VERDICT_TRAIT, NULL)->value = g_strdup("same");
    awc_gaps_add(job->gaps, job->name, AWC_GAP_UNCHECKED, g_strdup("Valgrind is missing."));
    awc_gaps_add(job->gaps, job->name, AWC_GAP_SAMPLED, g_strdup("Only sampled."))->accepted = true;
    results->exit_status = 1;

    awc_subject_result *odd = awc_results_add_subject(results, text, text, &host);
    odd->verdict = AWC_SUBJECT_FAIL;
    awc_finding *finding = add_finding(odd, AWC_RULE_locals_survive, AWC_VERDICT_FAIL, text);
    finding->forms |= 1 << AWC_FORM_SOURCE;
    finding->reason = g_strdup(text);
    finding->listing = g_strdup(text);
    g_strlcpy(finding->location.file, text, sizeof finding->location.file);
    awc_event event = {.location = finding->location};
    g_strlcpy(event.text, text, sizeof event.text);
    sample_event(finding, event);
    add_result(odd, AWC_RULE_body_starts_once, AWC_VERDICT_SKIP, NULL)->detail = g_strdup(text);
    awc_gaps_add(results->gaps, NULL, AWC_GAP_UNCHECKED, g_strdup(text));
    g_ptr_array_add(results->warnings, g_strdup(text));
    return results;
}

awc_finding *sample_finding(awc_results *results, unsigned subject, unsigned finding)
{
    return ((awc_subject_result *)results->subjects->pdata[subject])->findings->pdata[finding];
}

char *render(awc_report_fn *report, const awc_results *results)
{
    GString *out = g_string_new(NULL);
    report(out, results, &(awc_report_style){.root = AWC_SOURCE_DIR});
    cr_assert(g_utf8_validate(out->str, (gssize)out->len, NULL));
    return g_string_free(out, FALSE);
}
