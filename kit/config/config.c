#include "config/config.h"

bool awc_config_has_entry(const awc_config *config, const char *pattern)
{
    for (guint i = 0; i < config->entries->len; i++) {
        if (g_str_equal(((const awc_config_entry *)config->entries->pdata[i])->pattern, pattern))
            return true;
    }
    return false;
}

bool awc_config_entry_matches(const awc_config_entry *entry, const char *subject)
{
    bool matches = g_pattern_match_simple(entry->pattern, subject);
    if (matches || !strstr(entry->pattern, AWC_PATTERN_SEPARATOR))
        return matches;
    g_auto(GStrv) globs = g_strsplit(entry->pattern, AWC_PATTERN_SEPARATOR, -1);
    for (char **glob = globs; *glob; glob++) {
        if (g_pattern_match_simple(*glob, subject))
            return true;
    }
    return false;
}

char *awc_in_framework(const char *name, const char *framework)
{
    return g_strdup_printf("%s (%s)", name, framework);
}

static void free_view(void *data)
{
    awc_config *view = data;
    for (guint i = 0; i < view->entries->len; i++)
        g_free(((awc_config_entry *)view->entries->pdata[i])->pattern);
    g_ptr_array_unref(view->entries);
    g_free(view);
}

static void add_entries(awc_config *view, const awc_config *config, const char *suffix)
{
    for (guint i = 0; i < config->entries->len; i++) {
        const awc_config_entry *entry = config->entries->pdata[i];
        if (!g_str_has_suffix(entry->pattern, suffix))
            continue;
        awc_config_entry *copy = g_memdup2(entry, sizeof *entry);
        copy->pattern = g_strndup(entry->pattern, strlen(entry->pattern) - strlen(suffix));
        g_ptr_array_add(view->entries, copy);
    }
}

const awc_config *awc_config_for(const awc_config *config, const char *framework)
{
    static GMutex lock;
    if (!config || !framework)
        return config;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!config->views)
        ((awc_config *)config)->views =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_view);
    awc_config *view = g_hash_table_lookup(config->views, framework);
    if (view)
        return view;
    view = g_new(awc_config, 1);
    *view = (awc_config){config->path, g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *suffix = awc_in_framework("", framework);
    add_entries(view, config, "");
    add_entries(view, config, suffix);
    g_hash_table_insert(config->views, g_strdup(framework), view);
    return view;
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
