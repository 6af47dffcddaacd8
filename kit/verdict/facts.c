#include "verdict/facts.h"

static void free_subject(void *data)
{
    awc_subject_facts *subject = data;
    g_array_unref(subject->facts);
    g_free(subject);
}

awc_target_facts *awc_target_facts_new(const char *name)
{
    awc_target_facts *target = g_new0(awc_target_facts, 1);
    target->name = g_utf8_make_valid(name, -1);
    target->origin = g_strdup(target->name);
    target->subjects = g_ptr_array_new_with_free_func(free_subject);
    return target;
}

void awc_target_facts_free(awc_target_facts *target)
{
    g_free(target->name);
    g_free(target->origin);
    g_free(target->operands);
    g_free(target->framework);
    g_free(target->library);
    g_free(target->obstacle);
    g_clear_error(&target->error);
    g_ptr_array_unref(target->subjects);
    g_free(target);
}

awc_subject_facts *awc_target_facts_add(awc_target_facts *target, const awc_host_profile *host,
                                        const awc_description *about)
{
    awc_subject_facts *subject = g_new0(awc_subject_facts, 1);
    subject->target = target->name;
    subject->operands = target->operands;
    subject->framework = target->framework;
    subject->host = host;
    subject->index = target->subjects->len;
    subject->about = *about;
    subject->facts = g_array_new(FALSE, FALSE, sizeof(awc_fact));
    g_array_set_clear_func(subject->facts, (GDestroyNotify)awc_fact_clear);
    g_ptr_array_add(target->subjects, subject);
    return subject;
}

static char *copy_unless_empty(const char *text)
{
    return *text ? g_strdup(text) : NULL;
}

awc_fact awc_fact_new(const awc_request *request, const awc_observation *observation)
{
    awc_fact fact = {.rule = request->rule,
                     .form = request->form,
                     .variant = request->variant,
                     .place = request->variant,
                     .conclusion = observation->conclusion,
                     .phase = observation->phase,
                     .paths = observation->paths};
    if (fact.conclusion == AWC_HELD)
        return fact;
    fact.breach = observation->breach;
    fact.symptom = observation->symptom;
    fact.timed_out = observation->timed_out;
    fact.summary = g_strdup(observation->summary);
    fact.value = copy_unless_empty(observation->value);
    if (fact.conclusion != AWC_BROKEN && fact.conclusion != AWC_OBSERVED)
        return fact;
    fact.schedule = copy_unless_empty(observation->schedule);
    fact.listing = copy_unless_empty(observation->listing);
    fact.location = g_memdup2(&observation->location, sizeof observation->location);
    fact.trace = g_array_sized_new(FALSE, FALSE, sizeof(awc_event), observation->event_count);
    g_array_append_vals(fact.trace, observation->events, observation->event_count);
    return fact;
}

void awc_fact_clear(awc_fact *fact)
{
    g_free(fact->summary);
    g_free(fact->value);
    g_free(fact->schedule);
    g_free(fact->listing);
    g_free(fact->location);
    g_clear_pointer(&fact->trace, g_array_unref);
}

static bool is_breakdown(const awc_fact *fact)
{
    return fact->conclusion == AWC_BROKEN && fact->phase == AWC_PHASE_MISUSE &&
           awc_rules[fact->rule].breakdown;
}

bool awc_fact_is_failure(const awc_fact *fact)
{
    return fact->conclusion == AWC_BROKEN && fact->phase != AWC_PHASE_SET_UP && !is_breakdown(fact);
}

const char *awc_fact_value(const awc_fact *fact)
{
    if (awc_rules[fact->rule].level == AWC_TRAIT && is_breakdown(fact))
        return awc_rules[fact->rule].breakdown;
    return fact->conclusion == AWC_OBSERVED ? fact->value : NULL;
}

bool awc_trait_has_value(const awc_subject_facts *subject, int trait, const char *value)
{
    AWC_EACH_FACT (fact, subject) {
        if (fact->rule == trait && g_strcmp0(awc_fact_value(fact), value) == 0)
            return true;
    }
    return false;
}

const char *awc_lifting_claim(const awc_subject_facts *subject, int rule)
{
    const char *for_cpp = subject->about.is_coroutine ? awc_cpp_rules[rule].lifted_by : NULL;
    return for_cpp ? for_cpp : awc_rules[rule].lifted_by;
}

const char *awc_fact_obstacle(const awc_fact *fact)
{
    return fact->conclusion == AWC_CANNOT_DRIVE ||
                   (fact->conclusion == AWC_BROKEN && fact->phase == AWC_PHASE_SET_UP)
               ? fact->summary
               : NULL;
}

const awc_fact *awc_find_working_case(const awc_subject_facts *subject, awc_form form,
                                      unsigned paths)
{
    AWC_EACH_FACT (fact, subject) {
        const awc_rule *rule = &awc_rules[fact->rule];
        if (fact->conclusion == AWC_HELD && fact->form == form && rule->level == AWC_MUST &&
            rule->checker == AWC_CHECKER_RULES &&
            awc_paths_include(fact->paths, paths | AWC_PATH_READ))
            return fact;
    }
    return NULL;
}
