#include "run/collect.h"

#include "run/briefing.h"
#include "run/forecast.h"

enum {
    MAX_ATTEMPTS = 16
};

typedef struct collector {
    awc_executor executor;
    const awc_policy *policy;
    bool is_undrivable;
    awc_forecast forecast;
} collector;

/* Returns its conclusion. */
static awc_conclusion keep(collector *self, awc_fact fact)
{
    self->is_undrivable |= awc_fact_obstacle(&fact) != NULL;
    g_array_append_val(self->executor.subject->facts, fact);
    return fact.conclusion;
}

static awc_fact execute(collector *self, awc_request request)
{
    awc_evidence evidence;
    awc_fact fact = awc_forecast_execute(&self->forecast, request, &evidence);
    awc_evidence_add(&self->executor.subject->evidence[request.rule], &evidence);
    return fact;
}

/* A search stops at its first failure, and is then run again to look for others. */
static awc_conclusion run_variant(collector *self, awc_request request)
{
    awc_briefing *briefing = &self->executor.briefing;
    awc_brief(briefing, self->executor.subject, self->policy, request.rule, request.form);
    /* Nothing at all works in this form, or there is no code for it. */
    if (awc_paths_are_broken(&briefing->broken[request.form], 0) &&
        *awc_rules[request.rule].prerequisites >= 0)
        return keep(self, (awc_fact){request.rule, request.form, request.variant,
                                     .conclusion = AWC_AVOIDED});

    awc_fact fact = execute(self, request);
    awc_conclusion first = keep(self, fact);
    for (unsigned attempt = 1;
         attempt < MAX_ATTEMPTS && !self->policy->replay && awc_brief_past(briefing, &fact);
         attempt++) {
        fact = execute(self, request);
        if (!awc_fact_is_failure(&fact)) {
            awc_fact_clear(&fact);
            break;
        }
        if (awc_rules[request.rule].checker == AWC_CHECKER_RULES)
            fact.place = MIN(fact.place + attempt, AWC_MAX_VARIANTS - 1);
        keep(self, fact);
    }
    return first;
}

/* Then the rule that is about such state starts from a new worker, as that failure did. */
static bool suspects_leftovers(const awc_subject_facts *subject)
{
    AWC_EACH_FACT (fact, subject) {
        if (fact->holds_alone)
            return true;
    }
    return false;
}

/* `only`, if not NULL, narrows it to the variant and the schedule of a replay. */
static void run_rule(collector *self, int rule, const awc_request *only)
{
    const awc_subject_facts *subject = self->executor.subject;
    g_autofree char *skip_reason = awc_policy_skip_reason(self->policy, subject, rule);
    if (awc_rules[rule].breaches & 1U << AWC_BREACH_LEFTOVER_STATE && suspects_leftovers(subject))
        awc_executor_end_worker(&self->executor, awc_rules[rule].checker);
    awc_request request = only ? *only : (awc_request){.rule = rule};
    for (request.form = 0; request.form < AWC_FORM_COUNT && !skip_reason; request.form++) {
        /* A schedule fits one form only. Without one, the others show which machines fail. */
        if (only && only->schedule[0] && only->form != request.form)
            continue;
        uint32_t end = MIN(subject->about.plans[rule].variants[request.form],
                           only ? only->variant + 1 : UINT32_MAX);
        for (request.variant = only ? only->variant : 0; request.variant < end; request.variant++) {
            if (self->is_undrivable || run_variant(self, request) == AWC_CANNOT_CHECK)
                return;
        }
    }
}

/* Whether the verdict on `rule` rests on the facts of `other`. */
static bool rests_on(int rule, int other)
{
    const awc_rule *spec = &awc_rules[rule];
    if (rule == other || awc_rule_needs(rule, other) ||
        (spec->situation_value && rests_on(spec->situation_trait, other)))
        return true;
    for (const int *diagnosed = spec->diagnoses; *diagnosed >= 0; diagnosed++) {
        if (rests_on(*diagnosed, other))
            return true;
    }
    return false;
}

/* A checker's rule needs every must rule, but goes without the long ones that nobody asked for. */
static bool can_go_without(const awc_subject_facts *subject, int chosen, int rule)
{
    return awc_rules[chosen].checker != AWC_CHECKER_RULES && awc_rules[rule].level == AWC_MUST &&
           awc_rules[rule].checker == AWC_CHECKER_RULES && subject->about.plans[rule].is_heavy;
}

static bool is_wanted(const awc_subject_facts *subject, const awc_policy *policy, int rule)
{
    awc_checker checker = awc_rules[rule].checker;
    if (policy->replay)
        return checker == AWC_CHECKER_RULES;
    for (int chosen = 0; chosen < AWC_RULE_COUNT; chosen++) {
        if (policy->selected[chosen] && rests_on(chosen, rule) &&
            !can_go_without(subject, chosen, rule))
            return checker == AWC_CHECKER_RULES || policy->checkers & 1U << checker;
    }
    return false;
}

bool awc_may_need_checker(const awc_subject_facts *subject, const awc_policy *policy,
                          awc_checker checker)
{
    for (int rule = 0; rule < AWC_RULE_COUNT && !policy->replay; rule++) {
        if (awc_rules[rule].checker != checker || !is_wanted(subject, policy, rule))
            continue;
        g_autofree char *exemption = awc_policy_exemption(policy, subject, rule);
        if (!exemption)
            return true;
    }
    return false;
}

static void run_rules(collector *self)
{
    bool wanted[AWC_RULE_COUNT];
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        wanted[rule] = is_wanted(self->executor.subject, self->policy, rule);
    for (int place = 0; place < AWC_RULE_COUNT; place++) {
        int rule = awc_rule_order()[place];
        awc_checker checker = awc_rules[rule].checker;
        awc_forecast_offer(&self->forecast, wanted, place);
        if (wanted[rule])
            run_rule(self, rule, NULL);
        /* The later checkers start in new workers, whichever thread runs them. */
        if (place == awc_last_place_of(AWC_CHECKER_RULES))
            awc_executor_end_workers(&self->executor);
        else if (place == awc_last_place_of(checker))
            awc_executor_end_worker(&self->executor, checker);
    }
}

/* Some failures need the state that earlier cases left in the worker. So if the token's case holds
 * when it is alone, it is run in its place among the others. */
static void replay(collector *self, const awc_request *request)
{
    awc_subject_facts *subject = self->executor.subject;
    awc_checker checker = awc_rules[request->rule].checker;
    run_rule(self, request->rule, request);
    awc_executor_end_worker(&self->executor, checker);
    bool has_held = false;
    AWC_EACH_FACT (fact, subject) {
        if (fact->conclusion == AWC_BROKEN)
            return;
        has_held |= fact->conclusion == AWC_HELD;
    }
    if (has_held && checker == AWC_CHECKER_RULES) {
        g_array_set_size(subject->facts, 0);
        run_rules(self);
    }
}

void awc_collect_facts(awc_open_target *target, awc_subject_facts *subject,
                       const awc_policy *policy, awc_lookahead *lookahead)
{
    collector self = {{target, subject}, policy, subject->about.standing == AWC_UNDRIVABLE};
    /* A user's test may use a file or a port, and so must not run beside itself. */
    bool looks_ahead = policy->kind == AWC_TYPES && !policy->replay && !self.is_undrivable;
    self.forecast = (awc_forecast){&self.executor, policy, looks_ahead ? lookahead : NULL};
    self.executor.has_scheduler =
        target->target->host->schedules_rules && policy->checkers & 1U << AWC_CHECKER_EXPLORE;
    self.executor.explains_crashes =
        subject->about.is_coroutine && policy->checkers & 1U << AWC_CHECKER_EXPLORE;
    if (policy->replay)
        replay(&self, &policy->replay->request);
    else
        run_rules(&self);
    awc_forecast_end(&self.forecast);
    awc_executor_end_workers(&self.executor);
}
