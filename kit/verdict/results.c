#include "verdict/results.h"

const char *const awc_verdict_names[AWC_VERDICT_COUNT] = {"unjudged", "pass",    "fail", "deviates",
                                                          "waived",   "blocked", "skip", "trait"};
const char *const awc_subject_verdict_names[] = {"incomplete", "pass", "fail"};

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

static void free_gap(void *data)
{
    awc_gap *gap = data;
    g_free(gap->subject);
    g_ptr_array_unref(gap->names);
    g_free(gap->text);
    g_free(gap);
}

static void free_subject(void *data)
{
    awc_subject_result *subject = data;
    g_free(subject->name);
    g_free(subject->target);
    g_free(subject->operands);
    g_ptr_array_unref(subject->frameworks);
    g_free(subject->fire_and_forget_reason);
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
    results->gaps = g_ptr_array_new_with_free_func(free_gap);
    results->warnings = g_ptr_array_new_with_free_func(g_free);
    results->replay_suffix = g_strdup("");
    return results;
}

awc_subject_result *awc_results_add_subject(awc_results *results, const char *name,
                                            const char *target, const awc_host_profile *host)
{
    awc_subject_result *subject = g_new0(awc_subject_result, 1);
    subject->name = g_utf8_make_valid(name, -1);
    subject->target = g_utf8_make_valid(target, -1);
    subject->frameworks = g_ptr_array_new_with_free_func(g_free);
    subject->host = host;
    subject->gaps = g_ptr_array_new_with_free_func(free_gap);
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
    finding->fix = rule->fix;
    finding->pitfalls = rule->pitfalls;
    finding->lifted_by = rule->lifted_by;
    finding->shown_by = rule;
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

awc_gap *awc_gaps_add(GPtrArray *gaps, const char *subject, awc_gap_kind kind, char *text)
{
    awc_gap *gap = g_new(awc_gap, 1);
    *gap = (awc_gap){g_strdup(subject), kind, g_ptr_array_new(), text};
    g_ptr_array_add(gaps, gap);
    return gap;
}

static void gather_gaps(GPtrArray *into, const GPtrArray *gaps, bool accepted)
{
    for (guint i = 0; i < gaps->len; i++) {
        if (((const awc_gap *)gaps->pdata[i])->accepted == accepted)
            g_ptr_array_add(into, gaps->pdata[i]);
    }
}

GPtrArray *awc_results_gaps(const awc_results *results, bool accepted)
{
    GPtrArray *all = g_ptr_array_new();
    gather_gaps(all, results->gaps, accepted);
    for (guint i = 0; i < results->subjects->len; i++)
        gather_gaps(all, ((const awc_subject_result *)results->subjects->pdata[i])->gaps, accepted);
    return all;
}
