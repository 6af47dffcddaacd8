#include "run/briefing.h"

static bool add_broken_paths(awc_briefing *briefing, const awc_fact *failure)
{
    awc_broken_paths *broken = &briefing->broken[failure->form];
    unsigned paths = failure->paths & AWC_SCRIPT_PATHS;
    if (awc_paths_are_broken(broken, paths) || broken->count == AWC_MAX_BROKEN_PATHS)
        return false;
    broken->sets[broken->count++] = paths;
    return true;
}

/* A method is worth calling again if one like it has worked, since the defect then lies in what
 * the case did with it. Not so if finding out takes a time limit each time. */
static bool closes_its_paths(const awc_subject_facts *subject, const awc_fact *failure, int rule)
{
    const awc_rule *spec = &awc_rules[failure->rule];
    if (spec->level != AWC_MUST || spec->checker != AWC_CHECKER_RULES)
        return false;
    if (failure->phase == AWC_PHASE_CLEAN_UP || failure->holds_alone ||
        failure->breach == AWC_BREACH_UNAWAITABLE)
        return false;
    return failure->timed_out ||
           (failure->rule != rule &&
            !awc_find_working_case(subject, failure->form, failure->paths & AWC_SCRIPT_PATHS));
}

void awc_brief(awc_briefing *briefing, const awc_subject_facts *subject, const awc_policy *policy,
               int rule, awc_form form)
{
    *briefing = (awc_briefing){.starts_cold = briefing->starts_cold,
                               .blocking_ways = briefing->blocking_ways,
                               .extra_effort = policy->extra_effort};
    for (unsigned i = 0; awc_rules[rule].narrowed_by[i]; i++) {
        if (awc_config_claims(policy->config, subject->about.name, awc_rules[rule].narrowed_by[i]))
            briefing->narrowing_claims |= 1U << i;
    }
    AWC_EACH_FACT (fact, subject) {
        if (!awc_fact_is_failure(fact))
            continue;
        if (fact->form == form && awc_rules[fact->rule].level == AWC_MUST)
            briefing->failed_variants[fact->rule] |= UINT64_C(1) << fact->variant;
        if (closes_its_paths(subject, fact, rule))
            add_broken_paths(briefing, fact);
    }
    for (int other = 0; awc_rules[rule].checker > AWC_CHECKER_EXPLORE && other < AWC_RULE_COUNT;
         other++) {
        g_autofree char *reason = awc_policy_skip_reason(policy, subject, other);
        briefing->inapplicable[other] = reason != NULL;
    }
}

bool awc_brief_past(awc_briefing *briefing, const awc_fact *failure)
{
    const awc_rule *rule = &awc_rules[failure->rule];
    if (!awc_fact_is_failure(failure) || !failure->schedule || failure->timed_out ||
        rule->level != AWC_MUST)
        return false;
    /* A test passes or fails as a whole. */
    if (!(rule->kinds & 1U << AWC_TYPES))
        return false;
    if (rule->checker == AWC_CHECKER_RULES)
        return add_broken_paths(briefing, failure);
    unsigned known = briefing->known_symptoms;
    briefing->known_symptoms |= 1U << failure->symptom;
    return rule->checker == AWC_CHECKER_EXPLORE && briefing->known_symptoms != known;
}

bool awc_briefings_are_equal(const awc_briefing *first, const awc_briefing *second)
{
    return first->starts_cold == second->starts_cold &&
           first->blocking_ways == second->blocking_ways &&
           first->narrowing_claims == second->narrowing_claims &&
           first->known_symptoms == second->known_symptoms &&
           memcmp(first->broken, second->broken, sizeof first->broken) == 0 &&
           memcmp(first->inapplicable, second->inapplicable, sizeof first->inapplicable) == 0 &&
           memcmp(first->failed_variants, second->failed_variants, sizeof first->failed_variants) ==
               0;
}
