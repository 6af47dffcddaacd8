#include "run/forecast.h"

#include "run/briefing.h"

typedef enum prospect {
    UNKNOWN,
    SKIPPED,
    EXPECTED,
} prospect;

static bool first_checker_is_done(const awc_forecast *self)
{
    return self->place > awc_last_place_of(AWC_CHECKER_RULES);
}

/* The traits that a rule asks for go together, so one that holds speaks for the rest. */
static prospect prospect_of(const awc_forecast *self, int rule)
{
    const awc_subject_facts *subject = self->executor->subject;
    const awc_rule *spec = &awc_rules[rule];
    g_autofree char *exemption = awc_policy_exemption(self->policy, subject, rule);
    prospect found = exemption ? SKIPPED : spec->required_values[0] ? UNKNOWN : EXPECTED;
    for (size_t i = 0; spec->required_values[i] && found != SKIPPED; i++) {
        int trait = spec->prerequisites[i];
        if (self->has_run[trait])
            found =
                awc_trait_has_value(subject, trait, spec->required_values[i]) ? EXPECTED : SKIPPED;
    }
    return found;
}

static bool has_turned_out_wrong(const awc_forecast *self)
{
    const awc_briefing *briefing = &self->executor->briefing;
    if (briefing->starts_cold != self->starts_cold ||
        briefing->blocking_ways != self->blocking_ways)
        return true;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        if (self->is_offered[rule] && !self->has_run[rule] && prospect_of(self, rule) == SKIPPED)
            return true;
    }
    return false;
}

static void start_again(awc_forecast *self)
{
    awc_lookahead_withdraw(self->lookahead, self->executor);
    memset(self->next_places, 0, sizeof self->next_places);
    memset(self->is_offered, 0, sizeof self->is_offered);
    self->starts_cold = self->executor->briefing.starts_cold;
    self->blocking_ways = self->executor->briefing.blocking_ways;
}

static void offer_rule(awc_forecast *self, int rule)
{
    const awc_subject_facts *subject = self->executor->subject;
    awc_briefing briefing = self->executor->briefing;
    for (awc_request request = {.rule = rule}; request.form < AWC_FORM_COUNT; request.form++) {
        awc_brief(&briefing, subject, self->policy, rule, request.form);
        for (request.variant = 0;
             request.variant < subject->about.plans[rule].variants[request.form]; request.variant++)
            awc_lookahead_offer(self->lookahead, self->executor, request, &briefing);
    }
    self->is_offered[rule] = true;
}

/* In their order, up to the first that may or may not apply. */
static void offer_rules(awc_forecast *self, const bool *wanted, awc_checker checker)
{
    int *next = &self->next_places[checker];
    for (*next = MAX(*next, awc_last_place_of(AWC_CHECKER_RULES)); *next < AWC_RULE_COUNT;
         ++*next) {
        int rule = awc_rule_order()[*next];
        prospect expected =
            awc_rules[rule].checker == checker && wanted[rule] ? prospect_of(self, rule) : SKIPPED;
        if (expected == UNKNOWN)
            return;
        if (expected == EXPECTED)
            offer_rule(self, rule);
    }
}

void awc_forecast_offer(awc_forecast *self, const bool wanted[AWC_RULE_COUNT], int place)
{
    self->place = place;
    if (place)
        self->has_run[awc_rule_order()[place - 1]] = true;
    if (!self->lookahead || !awc_lookahead_has_threads(self->lookahead))
        return;
    if (has_turned_out_wrong(self))
        start_again(self);
    /* A checker that watches other rules' cases has to know which of those apply. */
    awc_checker last = first_checker_is_done(self) ? AWC_CHECKER_COUNT - 1 : AWC_CHECKER_EXPLORE;
    for (awc_checker checker = AWC_CHECKER_EXPLORE; checker <= last; checker++) {
        if (!self->has_begun[checker])
            offer_rules(self, wanted, checker);
    }
}

awc_fact awc_forecast_execute(awc_forecast *self, awc_request request, awc_evidence *evidence)
{
    const awc_rule *rule = &awc_rules[request.rule];
    bool may_be_ahead = self->lookahead && first_checker_is_done(self);
    self->has_begun[rule->checker] |= may_be_ahead;
    awc_fact fact;
    if (!may_be_ahead ||
        !awc_lookahead_take(self->lookahead, self->executor, request, &fact, evidence))
        fact = awc_execute(self->executor, request, evidence);
    if (rule->checker == AWC_CHECKER_RULES
            ? awc_fact_obstacle(&fact) || (rule->level == AWC_MUST && awc_fact_is_failure(&fact))
            : !awc_is_uneventful(&fact))
        awc_forecast_end(self);
    return fact;
}

void awc_forecast_end(awc_forecast *self)
{
    if (self->lookahead)
        awc_lookahead_withdraw(g_steal_pointer(&self->lookahead), self->executor);
}
