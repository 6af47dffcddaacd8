#include "verdict/policy.h"

static bool is_claimed(const awc_rule *rule, const awc_config *config, const char *subject)
{
    return rule->claim && awc_config_claims(config, subject, rule->claim);
}

void awc_policy_weigh(awc_finding *finding, const awc_config *config, const char *subject,
                      bool strict)
{
    const awc_rule *rule = finding->rule;
    const char *waiver = awc_config_waiver(config, subject, rule->id);
    finding->verdict = AWC_VERDICT_FAIL;
    if (waiver) {
        finding->verdict = AWC_VERDICT_WAIVED;
        g_free(finding->reason);
        finding->reason = g_strdup(waiver);
    } else if (rule->level == AWC_SHOULD && is_claimed(rule, config, subject)) {
        finding->reason = g_strdup_printf("The configuration claims %s.", rule->claim);
    } else if (rule->level == AWC_SHOULD && strict) {
        finding->reason = g_strdup("--strict makes should rules binding.");
    } else if (rule->level == AWC_SHOULD) {
        finding->verdict = AWC_VERDICT_DEVIATES;
    }
}

char *awc_policy_trait_objection(const awc_rule *rule, char *const *values, const char *value,
                                 const awc_config *config, const char *subject)
{
    for (int form = 0; form < AWC_FORM_COUNT && is_claimed(rule, config, subject); form++) {
        if (values[form] && g_strcmp0(values[form], rule->claimed_value) != 0) {
            return g_strdup_printf("The configuration claims %s, which needs \"%s\"; it is \"%s\".",
                                   rule->claim, rule->claimed_value, value);
        }
    }
    const char *recorded = awc_config_trait(config, subject, rule->id);
    if (recorded && !g_str_equal(recorded, value))
        return g_strdup_printf("The baseline has \"%s\"; it is now \"%s\".", recorded, value);
    return NULL;
}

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
    for (guint i = 0; i < entry->claims->len; i++) {
        const char *claim = entry->claims->pdata[i];
        unsigned verdicts = verdicts_of(results, entry, NULL, claim);
        if (verdicts && !(verdicts & ~unjudged))
            warn(results, config, entry,
                 "the claim %s of \"%s\" was not checked: its rules were skipped or blocked.",
                 claim, entry->pattern);
    }
}

void awc_policy_review(awc_results *results, const awc_config *config,
                       const char *const *known_subjects)
{
    for (guint i = 0; i < config->entries->len; i++) {
        const awc_config_entry *entry = config->entries->pdata[i];
        const char *const *name = known_subjects;
        while (*name && !awc_config_entry_matches(entry, *name))
            name++;
        if (*name) {
            review_entry(results, config, entry);
        } else {
            g_autofree char *suggestion = awc_suggest(entry->pattern, known_subjects);
            warn(results, config, entry, "\"%s\" matches no subject.%s", entry->pattern,
                 suggestion);
        }
    }
}
