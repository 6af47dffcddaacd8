/* docs/how-it-works.md gives the reasoning in words. */
#include "verdict/causes.h"

#include "verdict/filing.h"
#include "verdict/trace.h"

typedef struct sorting {
    const awc_subject_facts *subject;
    const awc_policy *policy;
    GPtrArray *causes;
} sorting;

#define EACH_FAILURE(member, cause)                                                                \
    for (guint index = 0; index < (cause)->facts->len; index++)                                    \
        for (const awc_fact *member = (cause)->facts->pdata[index]; member; member = NULL)

static bool is_race(const awc_fact *fact)
{
    return awc_rules[fact->rule].checker == AWC_CHECKER_EXPLORE;
}

/* The function in which a thread was preempted at this step of the trace, or NULL. */
static const char *preemption_at(const awc_fact *race, guint step)
{
    const awc_event *event = &g_array_index(race->trace, awc_event, step);
    return event->preempts && *event->location.function ? event->location.function : NULL;
}

static bool needs_preemption(const awc_fact *fact)
{
    for (guint i = 0; is_race(fact) && fact->trace && i < fact->trace->len; i++) {
        if (g_array_index(fact->trace, awc_event, i).preempts)
            return true;
    }
    return false;
}

static bool needs_stale_load(const awc_fact *race)
{
    for (guint i = 0; race->trace && i < race->trace->len; i++) {
        if (g_array_index(race->trace, awc_event, i).is_of_stale_load)
            return true;
    }
    return false;
}

static bool end_at_one_place(const awc_fact *one, const awc_fact *other)
{
    return one->symptom == other->symptom && one->location && other->location &&
           awc_is_same_line(one->location, other->location);
}

/* Unless they end at one place, or the later only puts the earlier into a new situation, two races
 * differ if their threads are preempted in different functions, or if they have different symptoms
 * and only one gets as far as subscribing. */
static bool may_be_one_race(const awc_fact *one, const awc_fact *other)
{
    /* No `volatile` would cure the later one. */
    if (needs_stale_load(one) && !needs_stale_load(other))
        return false;
    if (end_at_one_place(one, other) ||
        (awc_rules[other->rule].owns_breaches && awc_rule_needs(other->rule, one->rule)))
        return true;
    if (one->symptom != other->symptom && (one->paths ^ other->paths) & AWC_PATH_SUBSCRIBE &&
        needs_preemption(one) && needs_preemption(other))
        return false;
    bool both_preempt = false;
    for (guint i = 0; one->trace && other->trace && i < one->trace->len; i++) {
        for (guint j = 0; preemption_at(one, i) && j < other->trace->len; j++) {
            if (g_strcmp0(preemption_at(one, i), preemption_at(other, j)) == 0)
                return true;
            both_preempt |= preemption_at(other, j) != NULL;
        }
    }
    return !both_preempt;
}

static bool is_behind(const awc_cause *cause, const awc_fact *failure, int rule)
{
    if (awc_rule_needs(failure->rule, cause->rule) || awc_rule_needs(rule, cause->rule))
        return true;
    EACH_FAILURE (member, cause) {
        if (member->rule == failure->rule || awc_rule_needs(failure->rule, member->rule))
            return true;
    }
    return false;
}

/* True if the cause's own case holds in this form, and nothing else has shown the cause there. */
static bool spares_form(const sorting *self, const awc_cause *cause, awc_form form)
{
    EACH_FAILURE (member, cause) {
        if (member->form == form)
            return false;
    }
    AWC_EACH_FACT (fact, self->subject) {
        if (fact->rule == cause->example->rule && fact->form == form &&
            fact->conclusion == AWC_HELD)
            return true;
    }
    return false;
}

/* Were two failures one defect, it would lie on the paths that they share. */
static bool shared_paths_work(const sorting *self, const awc_fact *earlier, const awc_fact *later)
{
    const awc_fact *working =
        awc_find_working_case(self->subject, later->form, earlier->paths & later->paths);
    return working && working < later;
}

/* Whether `later` is one more sign of the defect that `earlier`, a failure of `cause`, showed. */
static bool follows_from(const sorting *self, const awc_cause *cause, const awc_fact *earlier,
                         const awc_fact *later, bool is_behind_it)
{
    /* Most cases take these, so that taking them says nothing of a defect. */
    const unsigned ordinary = AWC_PATH_SUSPENDED | AWC_PATH_CRITICAL_AWAIT | AWC_PATH_RETURN |
                              AWC_PATH_FAULT | AWC_PATH_READ | AWC_PATH_SUBSCRIBE |
                              AWC_PATH_SECOND_CALL;
    /* After a race or a memory error, anything can follow. */
    if (awc_rules[cause->rule].checker != AWC_CHECKER_RULES)
        return is_race(earlier) && is_race(later) ? may_be_one_race(earlier, later) : is_behind_it;

    bool goes_through = awc_paths_include(later->paths, earlier->paths);
    bool is_alike = earlier->symptom == later->symptom;
    if (!is_behind_it)
        return goes_through && is_alike && later->breach != AWC_BREACH_EXPECTATION;
    bool is_first_hand = earlier == cause->facts->pdata[0] || earlier->rule == cause->rule;
    if (!is_alike && needs_preemption(later))
        return false;
    if (is_first_hand && !shared_paths_work(self, earlier, later))
        return true;
    if (needs_preemption(later))
        return goes_through;
    return goes_through || (is_alike && awc_paths_include(later->paths | ordinary, earlier->paths));
}

static bool explains(const sorting *self, const awc_cause *cause, const awc_fact *failure, int rule)
{
    if (cause->rule == rule && !is_race(failure))
        return true;
    if (cause->rule != rule && (cause->example->breach == AWC_BREACH_UNAWAITABLE ||
                                spares_form(self, cause, failure->form)))
        return false;
    bool behind = is_behind(cause, failure, rule);
    /* A design choice explains only others like it, and all that need it. */
    if (awc_rules[cause->rule].level != AWC_MUST)
        return behind && awc_rules[rule].level != AWC_MUST;
    /* A clean-up, like the case of a lesser rule, takes paths that its rule is not about. */
    if (failure->phase == AWC_PHASE_CLEAN_UP ||
        (behind && awc_rules[failure->rule].level != AWC_MUST && awc_rules[rule].level == AWC_MUST))
        return true;
    /* What one call leaves behind can show in any later one. */
    bool leaves_state = awc_rules[cause->rule].breaches & 1U << AWC_BREACH_LEFTOVER_STATE;
    if (behind && !is_race(failure) &&
        (failure->holds_alone || (leaves_state && failure->paths & AWC_PATH_SECOND_CALL)))
        return true;
    EACH_FAILURE (member, cause) {
        if (follows_from(self, cause, member, failure, behind) ||
            (cause->rule == rule && member->symptom == failure->symptom))
            return true;
    }
    return false;
}

/* False if the cause is waived only as far as a baseline recorded, and the failure lies beyond. */
static bool is_within_reach(const sorting *self, const awc_cause *cause, const awc_fact *failure)
{
    const awc_config *config = self->policy->config;
    const char *name = self->subject->about.name;
    const char *id = awc_rules[failure->rule].id;
    awc_reach reach;
    if (self->policy->takes_baseline || cause->has_spread ||
        !awc_config_waiver(config, name, awc_rules[cause->rule].id) ||
        !awc_config_reach(config, name, awc_rules[cause->rule].id, &reach))
        return true;
    if (!awc_config_reach(config, name, id, &reach))
        return awc_config_gaps(config, name, id) & 1U << AWC_GAP_BLOCKED;
    /* On real threads, which variant shows a race is a matter of luck. */
    return (awc_rules[failure->rule].checker != AWC_CHECKER_RULES && !failure->schedule) ||
           reach.variants[failure->symptom][failure->form] >> failure->place & 1;
}

/* The broken rule's own case is likely to show it more simply. */
static const awc_fact *simplest_example(const sorting *self, const awc_fact *failure, int rule)
{
    AWC_EACH_FACT (fact, self->subject) {
        if (failure->rule != rule && fact->rule == rule && awc_fact_is_failure(fact) &&
            fact->phase != AWC_PHASE_CLEAN_UP)
            return fact;
    }
    return failure;
}

static void file_failure(sorting *self, const awc_fact *failure)
{
    int rule = awc_rule_broken_by(self->subject, failure);
    awc_cause *found = NULL;
    for (guint i = 0; i < self->causes->len; i++) {
        awc_cause *cause = self->causes->pdata[i];
        bool is_own = cause->rule == rule;
        if ((!found || (is_own && found->rule != rule)) && explains(self, cause, failure, rule) &&
            (is_own || is_within_reach(self, cause, failure)))
            found = cause;
    }
    if (!found) {
        found = g_new(awc_cause, 1);
        *found = (awc_cause){rule, simplest_example(self, failure, rule), g_ptr_array_new()};
        g_ptr_array_add(self->causes, found);
    }
    if (!is_within_reach(self, found, failure)) {
        found->has_spread = true;
        found->example = failure;
    }
    g_ptr_array_add(found->facts, (awc_fact *)failure);
}

static awc_cause *find_avoided_cause(const sorting *self, const awc_fact *avoided)
{
    awc_cause *first = NULL;
    for (guint i = 0; i < self->causes->len; i++) {
        awc_cause *cause = self->causes->pdata[i];
        first = first ? first : cause;
        EACH_FAILURE (member, cause) {
            if (awc_rules[cause->rule].level == AWC_MUST && member->form == avoided->form &&
                member->conclusion == AWC_BROKEN &&
                awc_paths_include(avoided->paths, member->paths & AWC_SCRIPT_PATHS))
                return cause;
        }
    }
    return first;
}

static void free_cause(void *data)
{
    awc_cause *cause = data;
    g_ptr_array_unref(cause->facts);
    g_free(cause);
}

GPtrArray *awc_find_causes(const awc_subject_facts *subject, const awc_policy *policy)
{
    sorting self = {subject, policy, g_ptr_array_new_with_free_func(free_cause)};
    AWC_EACH_FACT (fact, subject) {
        if (awc_fact_is_failure(fact) && fact->phase != AWC_PHASE_CLEAN_UP)
            file_failure(&self, fact);
    }
    AWC_EACH_FACT (fact, subject) {
        if (awc_fact_is_failure(fact) && fact->phase == AWC_PHASE_CLEAN_UP)
            file_failure(&self, fact);
    }
    AWC_EACH_FACT (fact, subject) {
        awc_cause *cause = fact->conclusion == AWC_AVOIDED ? find_avoided_cause(&self, fact) : NULL;
        if (cause)
            g_ptr_array_add(cause->facts, (awc_fact *)fact);
    }
    return self.causes;
}
