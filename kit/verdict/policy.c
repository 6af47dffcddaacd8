#include "verdict/policy.h"

awc_policy awc_policy_for(const awc_policy *policy, const char *framework)
{
    awc_policy own = *policy;
    own.config = awc_config_for(policy->config, framework);
    return own;
}

static bool is_claimed(const awc_policy *policy, const char *subject, const awc_rule *rule)
{
    return awc_config_claims(policy->config, subject, rule->claim);
}

char *awc_policy_exemption(const awc_policy *policy, const awc_subject_facts *subject, int rule)
{
    const awc_rule *spec = &awc_rules[rule];
    const awc_plan *plan = &subject->about.plans[rule];
    if (!(subject->host->checkers & 1U << spec->checker))
        return g_strdup_printf("the %s host has no %s checker", subject->host->id,
                               awc_checker_names[spec->checker]);
    if (!plan->variants[AWC_FORM_STRUCT] && !plan->variants[AWC_FORM_CLASS] &&
        !plan->variants[AWC_FORM_SOURCE])
        return g_strdup(plan->skip_reason);
    const char *lifted_by = awc_lifting_claim(subject, rule);
    if (awc_config_claims(policy->config, subject->about.name, lifted_by))
        return g_strdup_printf("it is declared %s", lifted_by);
    return NULL;
}

char *awc_policy_skip_reason(const awc_policy *policy, const awc_subject_facts *subject, int rule)
{
    char *exemption = awc_policy_exemption(policy, subject, rule);
    if (exemption)
        return exemption;
    const awc_rule *spec = &awc_rules[rule];
    for (size_t i = 0; spec->required_values[i] && !policy->replay; i++) {
        if (!awc_trait_has_value(subject, spec->prerequisites[i], spec->required_values[i]))
            return g_strdup_printf("%s is not \"%s\"", awc_rules[spec->prerequisites[i]].id,
                                   spec->required_values[i]);
    }
    return NULL;
}

bool awc_policy_has_baseline(const awc_policy *policy, const char *subject)
{
    return policy->takes_baseline || awc_config_baseline(policy->config, subject);
}

const char *awc_policy_waiver(const awc_policy *policy, const char *subject, const awc_rule *rule)
{
    const char *reason = awc_config_waiver(policy->config, subject, rule->id);
    return reason || !policy->takes_baseline ? reason : AWC_BASELINE_REASON;
}

/* A baseline of release 0.1.0, which names no target, did not run the rules behind a waiver. */
static bool baseline_covers(const awc_policy *policy, const char *subject, const awc_rule *rule)
{
    const char *target = awc_config_baseline(policy->config, subject);
    if (policy->takes_baseline || !target || *target)
        return policy->takes_baseline || target;
    for (int other = 0; other < AWC_RULE_COUNT; other++) {
        if (awc_rule_needs((int)(rule - awc_rules), other) &&
            awc_config_waiver(policy->config, subject, awc_rules[other].id))
            return false;
    }
    return true;
}

char *awc_policy_binding(const awc_policy *policy, const char *subject, const awc_rule *rule)
{
    if (is_claimed(policy, subject, rule))
        return g_strdup_printf("The configuration claims %s.", rule->claim);
    if (policy->strict)
        return g_strdup("--strict makes should rules binding.");
    if (baseline_covers(policy, subject, rule))
        return g_strdup("It is not in the baseline.");
    return NULL;
}

char *awc_policy_trait_objection(const awc_policy *policy, const char *subject,
                                 const awc_rule *rule, const char *const *values, const char *value)
{
    for (int form = 0; form < AWC_FORM_COUNT && is_claimed(policy, subject, rule); form++) {
        if (values[form] && g_strcmp0(values[form], rule->claimed_value) != 0) {
            return g_strdup_printf("The configuration claims %s, which needs \"%s\"; it is \"%s\".",
                                   rule->claim, rule->claimed_value, value);
        }
    }
    const char *recorded = awc_config_trait(policy->config, subject, rule->id);
    if (recorded && !policy->takes_baseline && !g_str_equal(recorded, value))
        return g_strdup_printf("The baseline has \"%s\"; it is now \"%s\".", recorded, value);
    return NULL;
}
