#include "verdict/findings.h"

#include "verdict/blame.h"
#include "verdict/repeats.h"

static awc_finding *add_finding(awc_subject_result *report, const awc_subject_facts *subject,
                                int rule, const awc_fact *example)
{
    awc_finding *finding = awc_subject_add_finding(report, &awc_rules[rule]);
    if (subject->about.is_coroutine && awc_cpp_rules[rule].fix) {
        finding->fix = awc_cpp_rules[rule].fix;
        finding->pitfalls = awc_cpp_rules[rule].pitfalls;
    }
    finding->lifted_by = awc_lifting_claim(subject, rule);
    finding->verdict = AWC_VERDICT_FAIL;
    finding->summary = g_strdup(example->summary);
    finding->listing = g_strdup(example->listing);
    if (example->location)
        finding->location = *example->location;
    if (example->trace)
        g_array_append_vals(finding->trace, example->trace->data, example->trace->len);
    for (guint i = 0; i < finding->trace->len; i++)
        awc_drop_repeated_remark(&g_array_index(finding->trace, awc_event, i), finding->summary);
    awc_assign_blame(finding, subject->about.members);
    AWC_EACH_FACT (fact, subject) {
        if (fact->rule == example->rule && fact->conclusion != AWC_SKIPPED &&
            fact->conclusion != AWC_AVOIDED)
            finding->forms_run |= 1U << fact->form;
    }

    awc_token token = {awc_subject_hash(report->name),
                       {AWC_RUN, 0, example->rule, example->form, example->variant}};
    g_strlcpy(token.request.schedule, example->schedule ? example->schedule : "",
              sizeof token.request.schedule);
    finding->replay = awc_token_format(&token);
    finding->shown_by = &awc_rules[example->rule];
    return finding;
}

/* True if the finding is now waived. */
static bool waive(awc_finding *finding, const awc_policy *policy, const char *subject)
{
    const char *waiver = awc_policy_waiver(policy, subject, finding->rule);
    if (!waiver)
        return false;
    finding->verdict = AWC_VERDICT_WAIVED;
    g_free(finding->reason);
    finding->reason = g_strdup(waiver);
    return true;
}

awc_finding *awc_add_cause_finding(awc_subject_result *report, const awc_subject_facts *subject,
                                   const awc_policy *policy, const awc_cause *cause)
{
    awc_finding *finding = add_finding(report, subject, cause->rule, cause->example);
    for (guint i = 0; i < cause->facts->len; i++) {
        const awc_fact *fact = cause->facts->pdata[i];
        if (fact->rule == cause->example->rule && fact->conclusion == AWC_BROKEN)
            finding->forms |= 1U << fact->form;
    }
    finding->forms |= 1U << cause->example->form;

    if (cause->has_spread) {
        finding->reason = g_strdup("The rule is waived, but the baseline has no such failure: the "
                                   "defect has spread, or this is another.");
    } else if (!waive(finding, policy, report->name) && finding->rule->level == AWC_SHOULD) {
        finding->reason = awc_policy_binding(policy, report->name, finding->rule);
        finding->verdict = finding->reason ? AWC_VERDICT_FAIL : AWC_VERDICT_DEVIATES;
    }
    return finding;
}

awc_finding *awc_add_trait_finding(awc_subject_result *report, const awc_subject_facts *subject,
                                   const awc_policy *policy, const awc_fact *example,
                                   char *objection)
{
    awc_finding *finding = add_finding(report, subject, example->rule, example);
    finding->forms = finding->forms_run;
    finding->reason = objection;
    waive(finding, policy, report->name);
    return finding;
}
