#include "verdict/ownership.h"

#include "system/spelling.h"

enum {
    MAX_TYPOS = 2
};

#define SCENARIOS_OF "tests of "

char *awc_baseline_target_name(const char *target, awc_subject_kind kind)
{
    g_autofree char *name = g_path_get_basename(target);
    g_autoptr(GRegex) version = g_regex_new("(\\.[0-9]+){2,4}([-+].*)?(?=\\.nupkg$)", 0, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(version, name, -1, 0, "", 0, NULL);
    return g_strconcat(kind == AWC_SCENARIOS ? SCENARIOS_OF : "", bare, NULL);
}

awc_subject_kind awc_kind_of_entry(const awc_config_entry *entry)
{
    for (const awc_rule *rule = awc_rules; rule < awc_rules + AWC_RULE_COUNT; rule++) {
        if (!(rule->kinds & 1U << AWC_TYPES) && (g_hash_table_contains(entry->waivers, rule->id) ||
                                                 g_hash_table_contains(entry->gaps, rule->id)))
            return AWC_SCENARIOS;
    }
    return entry->baseline && g_str_has_prefix(entry->baseline, SCENARIOS_OF) ? AWC_SCENARIOS
                                                                              : AWC_TYPES;
}

/* Acme.csproj, Acme.dll and Acme.nupkg are one library. */
static bool is_same_library(const char *one, const char *other)
{
    g_autoptr(GRegex) form = g_regex_new("\\.((cs|fs|vb)proj|dll|nupkg)$", G_REGEX_RAW, 0, NULL);
    g_autofree char *first = g_regex_replace_literal(form, one, -1, 0, "", 0, NULL);
    g_autofree char *second = g_regex_replace_literal(form, other, -1, 0, "", 0, NULL);
    return g_ascii_strcasecmp(first, second) == 0;
}

static bool lies_beside(const awc_config *config, const awc_target_facts *target)
{
    g_autofree char *file = g_canonicalize_filename(config->path, NULL);
    g_autofree char *path = g_canonicalize_filename(target->name, NULL);
    g_autofree char *home = g_path_get_dirname(file);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_str_equal(home, folder) || g_str_equal(home, path);
}

bool awc_baseline_is_ours(const awc_config_entry *entry, const GPtrArray *targets,
                          const awc_policy *policy)
{
    bool is_ours = !*entry->baseline, is_beside = false, any_baseline = false;
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        if (target->error)
            return false;
        g_autofree char *name = awc_baseline_target_name(target->name, policy->kind);
        is_ours |= !target->obstacle && is_same_library(name, entry->baseline);
        is_beside |= lies_beside(policy->config, target);
        const awc_config *config = awc_config_for(policy->config, target->framework);
        for (guint s = 0; s < target->subjects->len; s++) {
            const awc_subject_facts *subject = target->subjects->pdata[s];
            const char *taken_from = awc_config_baseline(config, subject->about.name);
            is_ours |= g_strcmp0(taken_from, entry->baseline) == 0;
            any_baseline |= taken_from || policy->takes_baseline;
        }
    }
    return is_ours || (is_beside && !any_baseline);
}

static GStrv parts_of(const char *name)
{
    g_autoptr(GRegex) parameters = g_regex_new("<[^>]*>|`[0-9]+", G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(parameters, name, -1, 0, "", 0, NULL);
    return g_strsplit(bare, ".", -1);
}

/* Without its namespace or type parameters, or with a slip in one part. */
static bool is_misspelling(const char *typed, const char *name)
{
    g_auto(GStrv) written = parts_of(typed);
    g_auto(GStrv) right = parts_of(name);
    guint count = g_strv_length(written), total = g_strv_length(right), slips = 0;
    for (guint i = 0; i < count && count <= total; i++) {
        const char *part = right[total - count + i];
        size_t typos = awc_edit_distance(written[i], part);
        if (typos > MAX_TYPOS || (typos && typos >= strlen(part)))
            return false;
        slips += typos > 0;
    }
    return count <= total && slips <= 1;
}

bool awc_entry_seems_ours(const awc_config_entry *entry, const GPtrArray *targets,
                          const char *const *names, const awc_config *config)
{
    bool any_applies = false;
    for (; *names; names++) {
        bool has_own_entry = false;
        for (guint i = 0; i < config->entries->len; i++) {
            const awc_config_entry *other = config->entries->pdata[i];
            has_own_entry |= g_str_equal(other->pattern, *names) && !other->baseline;
            any_applies |= awc_config_entry_matches(other, *names);
        }
        if (!has_own_entry && is_misspelling(entry->pattern, *names))
            return true;
    }
    for (guint i = 0; i < targets->len && !any_applies; i++) {
        if (lies_beside(config, targets->pdata[i]))
            return true;
    }
    return false;
}
