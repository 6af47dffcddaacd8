#include "verdict/judge.h"

#include "system/spelling.h"
#include "verdict/frameworks.h"
#include "verdict/gaps.h"
#include "verdict/review.h"
#include "verdict/selection.h"
#include "verdict/subject.h"

static void add_run_gap(awc_results *results, char *text)
{
    awc_gaps_add(results->gaps, NULL, AWC_GAP_UNCHECKED, text);
}

static void add_unchecked(awc_results *results, const char *name, const char *reason, bool excluded)
{
    awc_unchecked *unchecked = g_new(awc_unchecked, 1);
    *unchecked = (awc_unchecked){g_strdup(name), g_strdup(reason), excluded};
    g_ptr_array_add(results->unchecked, unchecked);
}

static void list_unchecked(awc_results *results, const awc_subject_facts *subject,
                           const awc_policy *policy)
{
    const awc_description *about = &subject->about;
    bool excluded = subject->treatment == AWC_EXCLUDED;
    const char *exclusion = awc_config_exclusion(policy->config, about->name);
    const char *reason = excluded && exclusion ? exclusion
                         : about->standing == AWC_INTERNAL
                             ? "it is internal; to check it, name it with --type"
                             : about->standing_reason;
    add_unchecked(results, about->name, reason, excluded);
    if (!excluded)
        awc_add_undriven_gap(results->gaps, policy, subject, "It was not checked", reason);
}

/* Most of a solution's projects have nothing to check, which matters only if all do. */
static bool is_origin_empty(const GPtrArray *targets, const char *origin)
{
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        if (g_str_equal(target->origin, origin) && (target->subjects->len || target->error))
            return false;
    }
    return true;
}

static void list_unrunnable(awc_results *results, const awc_target_facts *target,
                            const awc_policy *policy)
{
    const char *exclusion = awc_config_exclusion(policy->config, target->library);
    add_unchecked(results, target->library, exclusion ? exclusion : target->obstacle,
                  exclusion != NULL);
    if (!exclusion)
        awc_add_subject_gap(results->gaps, policy, target->library, AWC_GAP_UNDRIVEN,
                            "This framework was not checked: %s.", target->obstacle);
}

/* Why a test has skipped itself, in every one of its rows; or NULL. */
static const char *own_skip_reason(const awc_subject_facts *subject)
{
    const char *reason = NULL;
    AWC_EACH_FACT (fact, subject) {
        if (fact->conclusion != AWC_SKIPPED || awc_rules[fact->rule].kinds & 1U << AWC_TYPES)
            return NULL;
        reason = reason ? reason : fact->summary ? fact->summary : "";
    }
    return reason;
}

static void list_skipped(awc_results *results, const char *name, const char *reason)
{
    g_autofree char *text = g_strconcat("It skips itself: ", reason, NULL);
    add_unchecked(results, name, text, true);
}

static void judge_target(awc_results *results, const GPtrArray *targets,
                         const awc_target_facts *target, const awc_policy *policy)
{
    if (target->error) {
        add_run_gap(results, g_utf8_make_valid(target->error->message, -1));
    } else if (target->obstacle) {
        list_unrunnable(results, target, policy);
    } else if (is_origin_empty(targets, target->origin) && !policy->type_globs && !policy->replay) {
        add_run_gap(results, g_strdup_printf(
                                 "Nothing to check in %s: it has no %s.", target->origin,
                                 policy->kind == AWC_SCENARIOS
                                     ? "test or scenario"
                                     : "task type, builder or awaitable that the kit can drive"));
    }
    for (guint i = 0; i < target->subjects->len; i++) {
        const awc_subject_facts *subject = target->subjects->pdata[i];
        const char *skip_reason = own_skip_reason(subject);
        if (skip_reason)
            list_skipped(results, subject->about.name, skip_reason);
        else if (subject->treatment == AWC_CHECKED)
            awc_judge_subject(results, subject, policy);
        else if (subject->treatment != AWC_NOT_ASKED_FOR)
            list_unchecked(results, subject, policy);
    }
}

static void report_unmatched_globs(awc_results *results, const GPtrArray *targets,
                                   const awc_policy *policy)
{
    g_autofree const char **names = awc_subject_names(targets);
    for (char **globs = policy->type_globs; globs && *globs; globs++) {
        const char **name = names;
        while (*name && !g_pattern_match_simple(*globs, *name))
            name++;
        if (*name)
            continue;
        g_autofree char *glob = g_utf8_make_valid(*globs, -1);
        g_autofree char *suggestion = awc_suggest(glob, names);
        add_run_gap(results, g_strdup_printf("No subject matches %s \"%s\".%s",
                                             policy->kind == AWC_SCENARIOS ? "--test" : "--type",
                                             glob, suggestion));
    }
}

static bool says_anything(const awc_results *results)
{
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        for (guint r = 0; r < subject->results->len; r++) {
            if (g_array_index(subject->results, awc_result, r).verdict != AWC_VERDICT_SKIP)
                return true;
        }
        if (subject->gaps->len)
            return true;
    }
    return results->gaps->len > 0;
}

static int exit_status(const awc_results *results, const GPtrArray *targets)
{
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        if (g_error_matches(target->error, AWC_ERROR, AWC_ERROR_INPUT))
            return 2;
    }
    for (guint i = 0; i < results->subjects->len; i++) {
        if (((const awc_subject_result *)results->subjects->pdata[i])->verdict == AWC_SUBJECT_FAIL)
            return 1;
    }
    g_autoptr(GPtrArray) open = awc_results_gaps(results, false);
    return open->len ? 3 : 0;
}

awc_results *awc_judge(const GPtrArray *targets, const awc_policy *policy)
{
    awc_results *results = awc_results_new();
    results->kind = policy->kind;
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        const awc_policy own = awc_policy_for(policy, target->framework);
        judge_target(results, targets, target, &own);
    }
    if (policy->takes_baseline)
        awc_name_by_framework(results, targets, policy->config);
    awc_merge_frameworks(results);
    if (!policy->replay) {
        report_unmatched_globs(results, targets, policy);
        awc_review_config(results, targets, policy);
    }
    if (!says_anything(results)) {
        add_run_gap(results,
                    g_strdup(results->subjects->len
                                 ? "Nothing was checked: no rule that was asked for applies."
                                 : "Nothing was checked: no subject is left for this run."));
    }
    results->exit_status = exit_status(results, targets);
    return results;
}
