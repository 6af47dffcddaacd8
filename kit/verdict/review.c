#include "verdict/review.h"

#include "system/spelling.h"
#include "verdict/gaps.h"
#include "verdict/ownership.h"
#include "verdict/selection.h"

G_GNUC_PRINTF(4, 5)
static void warn(awc_results *results, const awc_config *config, const awc_config_entry *entry,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_filename_display_name(config->path);
    g_ptr_array_add(results->warnings, g_strdup_printf("%s:%d: %s", path, entry->line, text));
}

/* A bit for each verdict that the entry's subjects got, for one rule or for a claim's rules. */
static unsigned verdicts_of(const awc_results *results, const awc_config_entry *entry,
                            const char *rule, const char *claim)
{
    unsigned verdicts = 0;
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        if (!awc_config_entry_matches(entry, subject->name))
            continue;
        for (guint r = 0; r < subject->results->len; r++) {
            const awc_result *result = &g_array_index(subject->results, awc_result, r);
            if (rule ? g_str_equal(result->rule->id, rule)
                     : g_strcmp0(result->rule->claim, claim) == 0)
                verdicts |= 1U << result->verdict;
        }
    }
    return verdicts;
}

static bool is_driven(const awc_results *results, const awc_config_entry *entry)
{
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        if (g_str_equal(entry->pattern, subject->name) && subject->is_driven)
            return true;
    }
    return false;
}

static void review_entry(awc_results *results, const awc_config *config,
                         const awc_config_entry *entry)
{
    const unsigned held = 1U << AWC_VERDICT_PASS | 1U << AWC_VERDICT_TRAIT;
    const unsigned unjudged = 1U << AWC_VERDICT_SKIP | 1U << AWC_VERDICT_BLOCKED;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        const char *id = awc_rules[rule].id;
        unsigned verdicts =
            g_hash_table_contains(entry->waivers, id) ? verdicts_of(results, entry, id, NULL) : 0;
        if ((verdicts & held) &&
            !(verdicts & (1U << AWC_VERDICT_WAIVED | 1U << AWC_VERDICT_BLOCKED)))
            warn(results, config, entry,
                 "the waiver of %s is stale: \"%s\" now passes it. Remove that line.", id,
                 entry->pattern);
    }
    if (awc_config_gaps(config, entry->pattern, AWC_WHOLE_SUBJECT) && is_driven(results, entry))
        warn(results, config, entry,
             "the accepted gap is stale: \"%s\" is checked now. Remove `subject` from its `gaps`.",
             entry->pattern);
    for (guint i = 0; i < entry->claims->len; i++) {
        const char *claim = entry->claims->pdata[i];
        unsigned verdicts = verdicts_of(results, entry, NULL, claim);
        if (verdicts && !(verdicts & ~unjudged))
            warn(results, config, entry,
                 "the claim %s of \"%s\" was not checked: its rules were skipped or blocked.",
                 claim, entry->pattern);
    }
}

static bool matches_some(const awc_config_entry *entry, const char *const *names)
{
    while (*names && !awc_config_entry_matches(entry, *names))
        names++;
    return *names != NULL;
}

/* The entry of one framework of a subject, or of a framework that cannot run, is in order if that
 * is there or if the run does not have the framework. */
static bool is_for_a_framework(const awc_config_entry *entry, const GPtrArray *targets,
                               const char *const *names)
{
    if (!g_regex_match_simple(" \\([\\w.+-]+\\)$", entry->pattern, G_REGEX_RAW, 0))
        return false;
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        g_autofree char *suffix =
            target->framework && !target->obstacle ? awc_in_framework("", target->framework) : NULL;
        if (suffix && g_str_has_suffix(entry->pattern, suffix)) {
            g_autofree char *bare =
                g_strndup(entry->pattern, strlen(entry->pattern) - strlen(suffix));
            return matches_some(&(awc_config_entry){.pattern = bare}, names);
        }
    }
    return true;
}

void awc_review_config(awc_results *results, const GPtrArray *targets, const awc_policy *policy)
{
    const awc_config *config = policy->config;
    g_autofree const char **names = awc_subject_names(targets);
    for (guint i = 0; i < config->entries->len; i++) {
        const awc_config_entry *entry = config->entries->pdata[i];
        if (matches_some(entry, names) || is_for_a_framework(entry, targets, names)) {
            review_entry(results, config, entry);
            continue;
        }
        if (awc_kind_of_entry(entry) != policy->kind)
            continue;
        g_autofree char *suggestion = awc_suggest(entry->pattern, names);
        if (!entry->baseline || awc_config_exclusion(config, entry->pattern)) {
            if (awc_entry_seems_ours(entry, targets, names, config))
                warn(results, config, entry, "\"%s\" matches no subject.%s", entry->pattern,
                     suggestion);
        } else if (awc_is_asked_for(policy, entry->pattern) &&
                   awc_baseline_is_ours(entry, targets, policy)) {
            awc_add_subject_gap(results->gaps, policy, entry->pattern, AWC_GAP_MISSING,
                                "It has a baseline, but is no longer in the target.%s If it has "
                                "gone for good, remove its entry from " AWC_CONFIG_NAME ".",
                                suggestion);
        }
    }
}
