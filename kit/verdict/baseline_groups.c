#include "verdict/baseline_groups.h"

enum {
    LEAST_LINES_SAVED = 4,
    MAX_KEY_BYTES = 800, /* YAML allows 1024, with the quotes and escapes */
};

static bool can_be_grouped(const char *name, const awc_config *config)
{
    /* The entry of one framework ends in a parenthesis. */
    return !awc_config_has_entry(config, name) && !strchr(name, '|') &&
           !g_str_has_suffix(name, ")");
}

static json_t *setting_of(json_t *entry, const char *section, const char *key)
{
    return json_object_get(json_object_get(entry, section), key);
}

json_t *awc_child_of(json_t *parent, const char *name)
{
    if (!json_object_get(parent, name))
        json_object_set_new(parent, name, json_object());
    return json_object_get(parent, name);
}

/* The pattern of the subjects that have this setting. Where they are too many for one key, it is
 * that of the run of them which `owner` is in. */
static char *sharers_of(json_t *candidates, const char *owner, const char *section, const char *key)
{
    json_t *value = setting_of(json_object_get(candidates, owner), section, key), *entry = NULL;
    GString *pattern = g_string_new("");
    bool has_owner = false;
    const char *name = NULL;
    json_object_foreach(candidates, name, entry)
    {
        if (!json_equal(value, setting_of(entry, section, key)))
            continue;
        bool is_full = pattern->len + strlen(name) > MAX_KEY_BYTES;
        if (is_full && has_owner)
            break;
        g_string_truncate(pattern, is_full ? 0 : pattern->len);
        g_string_append_printf(pattern, "%s%s", pattern->len ? AWC_PATTERN_SEPARATOR : "", name);
        has_owner |= g_str_equal(name, owner);
    }
    return g_string_free(pattern, FALSE);
}

static json_t *find_groups(json_t *candidates)
{
    json_t *groups = json_object(), *entry = NULL, *settings = NULL, *value = NULL;
    const char *name = NULL, *section = NULL, *key = NULL;
    json_object_foreach(candidates, name, entry)
    {
        json_object_foreach(entry, section, settings)
        {
            json_object_foreach(settings, key, value)
            {
                if (g_str_equal(key, AWC_WHOLE_SUBJECT))
                    continue;
                g_autofree char *pattern = sharers_of(candidates, name, section, key);
                json_object_set(awc_child_of(awc_child_of(groups, pattern), section), key, value);
            }
        }
    }
    return groups;
}

static bool is_worth_an_entry(json_t *group, size_t subjects)
{
    size_t lines = 0;
    const char *section = NULL;
    json_t *settings = NULL;
    json_object_foreach(group, section, settings) lines += json_object_size(settings);
    return (subjects - 1) * lines >= LEAST_LINES_SAVED + 1 + json_object_size(group);
}

static void take_out(json_t *entry, json_t *group)
{
    const char *section = NULL, *key = NULL;
    json_t *settings = NULL, *value = NULL;
    json_object_foreach(group, section, settings)
    {
        json_t *own = json_object_get(entry, section);
        json_object_foreach(settings, key, value) json_object_del(own, key);
        if (!json_object_size(own))
            json_object_del(entry, section);
    }
}

json_t *awc_group_settings(json_t *subjects, const awc_config *config)
{
    json_auto_t *candidates = json_object();
    const char *name = NULL;
    json_t *entry = NULL, *result = json_object();
    json_object_foreach(subjects, name, entry)
    {
        if (json_object_get(entry, "baseline") && can_be_grouped(name, config))
            json_object_set(candidates, name, entry);
    }
    json_auto_t *groups = find_groups(candidates);
    json_object_foreach(groups, name, entry)
    {
        g_auto(GStrv) members = g_strsplit(name, AWC_PATTERN_SEPARATOR, -1);
        if (!is_worth_an_entry(entry, g_strv_length(members)))
            continue;
        json_object_set(result, name, entry);
        for (char **member = members; *member; member++)
            take_out(json_object_get(subjects, *member), entry);
    }
    json_object_update(result, subjects);
    return result;
}
