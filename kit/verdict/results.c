#include "verdict/results.h"

const char *const awc_verdict_names[AWC_VERDICT_COUNT] = {"pass",    "fail", "deviates", "waived",
                                                          "blocked", "skip", "trait"};
const char *const awc_subject_verdict_names[] = {"pass", "fail", "incomplete"};

static void free_finding(void *data)
{
    awc_finding *finding = data;
    g_free(finding->summary);
    g_free(finding->reason);
    g_free(finding->listing);
    g_free(finding->replay);
    g_array_unref(finding->trace);
    g_free(finding);
}

static void clear_result(void *data)
{
    awc_result *result = data;
    g_free(result->value);
    g_free(result->detail);
}

static void free_subject(void *data)
{
    awc_subject_result *subject = data;
    g_free(subject->name);
    g_free(subject->target);
    g_ptr_array_unref(subject->gaps);
    g_ptr_array_unref(subject->findings);
    g_array_unref(subject->results);
    g_free(subject);
}

static void free_unchecked(void *data)
{
    awc_unchecked *unchecked = data;
    g_free(unchecked->name);
    g_free(unchecked->reason);
    g_free(unchecked);
}

awc_results *awc_results_new(void)
{
    awc_results *results = g_new0(awc_results, 1);
    results->subjects = g_ptr_array_new_with_free_func(free_subject);
    results->unchecked = g_ptr_array_new_with_free_func(free_unchecked);
    results->gaps = g_ptr_array_new_with_free_func(g_free);
    results->warnings = g_ptr_array_new_with_free_func(g_free);
    results->replay_suffix = g_strdup("");
    return results;
}

awc_subject_result *awc_results_add_subject(awc_results *results, const char *name,
                                            const char *target)
{
    awc_subject_result *subject = g_new0(awc_subject_result, 1);
    subject->name = g_utf8_make_valid(name, -1);
    subject->target = g_utf8_make_valid(target, -1);
    subject->gaps = g_ptr_array_new_with_free_func(g_free);
    subject->findings = g_ptr_array_new_with_free_func(free_finding);
    subject->results = g_array_new(FALSE, TRUE, sizeof(awc_result));
    g_array_set_clear_func(subject->results, clear_result);
    g_ptr_array_add(results->subjects, subject);
    return subject;
}

awc_finding *awc_subject_add_finding(awc_subject_result *subject, const awc_rule *rule)
{
    awc_finding *finding = g_new0(awc_finding, 1);
    finding->rule = rule;
    finding->trace = g_array_new(FALSE, TRUE, sizeof(awc_event));
    g_ptr_array_add(subject->findings, finding);
    return finding;
}

void awc_results_free(awc_results *results)
{
    if (!results)
        return;
    g_ptr_array_unref(results->subjects);
    g_ptr_array_unref(results->unchecked);
    g_ptr_array_unref(results->gaps);
    g_ptr_array_unref(results->warnings);
    g_free(results->replay_suffix);
    g_free(results);
}

int awc_results_exit_status(const awc_results *results)
{
    if (results->bad_input)
        return 2;
    bool incomplete = results->gaps->len > 0 || results->subjects->len == 0;
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        if (subject->verdict == AWC_SUBJECT_FAIL)
            return 1;
        incomplete |= subject->verdict == AWC_SUBJECT_INCOMPLETE;
    }
    return incomplete ? 3 : 0;
}
