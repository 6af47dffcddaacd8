#include "verdict/selection.h"

#include "system/spelling.h"

static bool matches_any(char **globs, const char *name)
{
    for (; globs && *globs; globs++) {
        if (g_pattern_match_simple(*globs, name))
            return true;
    }
    return false;
}

static bool check_rule_glob(const char *glob, GError **error)
{
    const char *ids[AWC_RULE_COUNT + 1] = {0};
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        ids[rule] = awc_rules[rule].id;
        if (g_pattern_match_simple(glob, ids[rule]))
            return true;
    }
    g_autofree char *suggestion = awc_suggest(glob, ids);
    g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "no rule matches \"%s\".%s", glob, suggestion);
    return false;
}

bool awc_select_rules(awc_policy *policy, char **globs, GError **error)
{
    for (char **glob = globs; glob && *glob; glob++) {
        if (!check_rule_glob(*glob, error))
            return false;
    }
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        policy->selected[rule] = policy->replay
                                     ? rule == policy->replay->request.rule
                                     : (policy->checkers & 1U << awc_rules[rule].checker) &&
                                           (awc_rules[rule].kinds & 1U << policy->kind) &&
                                           (!globs || matches_any(globs, awc_rules[rule].id));
    }
    return true;
}

bool awc_is_asked_for(const awc_policy *policy, const char *subject)
{
    if (policy->replay)
        return awc_subject_hash(subject) == policy->replay->subject_hash;
    return !policy->type_globs || matches_any(policy->type_globs, subject);
}

static awc_treatment treatment_of(const awc_policy *policy, const awc_description *about)
{
    if (!awc_is_asked_for(policy, about->name))
        return AWC_NOT_ASKED_FOR;
    if (about->standing == AWC_SWITCHED_OFF ||
        (!policy->replay && awc_config_exclusion(policy->config, about->name)))
        return AWC_EXCLUDED;
    bool is_named = policy->replay || policy->type_globs;
    return about->standing == AWC_NEEDS_SOURCE || (about->standing == AWC_INTERNAL && !is_named)
               ? AWC_LISTED
               : AWC_CHECKED;
}

void awc_select_subjects(const awc_policy *policy, const GPtrArray *targets)
{
    unsigned dealt = 0;
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        const awc_policy own = awc_policy_for(policy, target->framework);
        for (guint s = 0; s < target->subjects->len; s++) {
            awc_subject_facts *subject = target->subjects->pdata[s];
            subject->treatment = treatment_of(&own, &subject->about);
            if (subject->treatment == AWC_CHECKED && policy->shard_count && !policy->replay &&
                dealt++ % policy->shard_count + 1 != policy->shard)
                subject->treatment = AWC_NOT_ASKED_FOR;
        }
    }
}

const char **awc_subject_names(const GPtrArray *targets)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        for (guint s = 0; s < target->subjects->len; s++)
            g_ptr_array_add(names, ((awc_subject_facts *)target->subjects->pdata[s])->about.name);
    }
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}
