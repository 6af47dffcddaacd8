#include "config/config.h"

bool awc_config_entry_matches(const awc_config_entry *entry, const char *subject)
{
    return g_pattern_match_simple(entry->pattern, subject);
}

typedef const char *entry_lookup(const awc_config_entry *entry, const char *key);

static const char *look_up(const awc_config *config, const char *subject, entry_lookup *lookup,
                           const char *key)
{
    for (guint i = config ? config->entries->len : 0; i > 0; i--) {
        const awc_config_entry *entry = config->entries->pdata[i - 1];
        const char *found = lookup(entry, key);
        if (found && awc_config_entry_matches(entry, subject))
            return found;
    }
    return NULL;
}

static const char *claim_of(const awc_config_entry *entry, const char *claim)
{
    return g_ptr_array_find_with_equal_func(entry->claims, claim, g_str_equal, NULL) ? claim : NULL;
}

static const char *waiver_of(const awc_config_entry *entry, const char *rule)
{
    return g_hash_table_lookup(entry->waivers, rule);
}

static const char *trait_of(const awc_config_entry *entry, const char *rule)
{
    return g_hash_table_lookup(entry->traits, rule);
}

static const char *reach_of(const awc_config_entry *entry, const char *rule)
{
    return g_hash_table_lookup(entry->reach, rule);
}

static const char *gaps_of(const awc_config_entry *entry, const char *name)
{
    return g_hash_table_lookup(entry->gaps, name);
}

static const char *baseline_of(const awc_config_entry *entry, const char *key G_GNUC_UNUSED)
{
    return entry->baseline;
}

static const char *exclusion_of(const awc_config_entry *entry, const char *key G_GNUC_UNUSED)
{
    return entry->exclusion;
}

bool awc_config_claims(const awc_config *config, const char *subject, const char *claim)
{
    return claim && look_up(config, subject, claim_of, claim);
}

const char *awc_config_waiver(const awc_config *config, const char *subject, const char *rule)
{
    return look_up(config, subject, waiver_of, rule);
}

const char *awc_config_trait(const awc_config *config, const char *subject, const char *rule)
{
    return look_up(config, subject, trait_of, rule);
}

const char *awc_config_baseline(const awc_config *config, const char *subject)
{
    return look_up(config, subject, baseline_of, NULL);
}

bool awc_config_reach(const awc_config *config, const char *subject, const char *rule,
                      awc_reach *reach)
{
    const char *text = look_up(config, subject, reach_of, rule);
    return awc_reach_parse(text ? text : "none", reach) && text;
}

unsigned awc_config_gaps(const awc_config *config, const char *subject, const char *name)
{
    const char *text = look_up(config, subject, gaps_of, name);
    unsigned kinds = 0;
    return text && awc_gap_kinds_parse(text, &kinds) ? kinds : 0;
}

const char *awc_config_exclusion(const awc_config *config, const char *subject)
{
    return look_up(config, subject, exclusion_of, NULL);
}
