#include "verdict/filing.h"

/* -1 if the spec leaves the breach to whichever rule meets it. */
static int rule_that_names(awc_breach breach)
{
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        if (awc_rules[rule].breaches & 1U << breach)
            return rule;
    }
    return -1;
}

static bool has_failure(const awc_subject_facts *subject, int rule)
{
    AWC_EACH_FACT (fact, subject) {
        if (fact->rule == rule && awc_fact_is_failure(fact))
            return true;
    }
    return false;
}

/* A diagnosis is about copies of the machine, so it fits only if a class machine works. */
static bool fits_diagnosis(const awc_subject_facts *subject, const awc_fact *failure, int diagnosis)
{
    const int *explained = awc_rules[diagnosis].diagnoses;
    while (*explained >= 0 && *explained != failure->rule)
        explained++;
    if (*explained < 0 || failure->form != AWC_FORM_STRUCT)
        return false;
    AWC_EACH_FACT (fact, subject) {
        if (fact->rule == failure->rule && fact->variant == failure->variant &&
            fact->form == AWC_FORM_CLASS)
            return fact->conclusion == AWC_HELD;
    }
    return false;
}

int awc_rule_broken_by(const awc_subject_facts *subject, const awc_fact *failure)
{
    int own = failure->rule;
    const awc_rule *spec = &awc_rules[own];
    if (spec->checker != AWC_CHECKER_RULES || failure->phase == AWC_PHASE_MISUSE ||
        (failure->breach == AWC_BREACH_EXPECTATION && spec->level == AWC_SHOULD))
        return own;

    int leftover = rule_that_names(AWC_BREACH_LEFTOVER_STATE);
    if (failure->holds_alone && leftover >= 0 && has_failure(subject, leftover))
        return leftover;

    int named = failure->breach == AWC_BREACH_GENERAL ? -1 : rule_that_names(failure->breach);
    if (named >= 0 && *awc_rules[named].diagnoses >= 0 && !fits_diagnosis(subject, failure, named))
        named = -1;
    if (named >= 0)
        return spec->owns_breaches && awc_rule_needs(own, named) ? own : named;
    /* A hang is no matter of design, whichever rule's case came across it. */
    return spec->level == AWC_MUST ? own : rule_that_names(AWC_BREACH_GENERAL);
}
