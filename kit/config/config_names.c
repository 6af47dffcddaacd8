#include "config/config_names.h"

#include "core/rule.h"

#include <glib.h>

static const char *rules[AWC_RULE_COUNT + 1];
static const char *traits[AWC_RULE_COUNT + 1];
static const char *claims[3 * AWC_RULE_COUNT + 1];

static void add_name(const char **names, const char *name)
{
    if (name && !g_strv_contains(names, name))
        names[g_strv_length((char **)names)] = name;
}

static void collect_names(void)
{
    static gsize collected;
    if (!g_once_init_enter(&collected))
        return;
    for (int i = 0; i < AWC_RULE_COUNT; i++) {
        const awc_rule *rule = &awc_rules[i];
        rules[i] = rule->id;
        add_name(traits, rule->level == AWC_TRAIT ? rule->id : NULL);
        add_name(claims, rule->claim);
        add_name(claims, rule->lifted_by);
        add_name(claims, awc_cpp_rules[i].lifted_by);
        for (const char *const *claim = rule->narrowed_by; *claim; claim++)
            add_name(claims, *claim);
    }
    g_once_init_leave(&collected, 1);
}

const char *const *awc_config_rule_names(void)
{
    collect_names();
    return rules;
}

const char *const *awc_config_trait_names(void)
{
    collect_names();
    return traits;
}

const char *const *awc_config_claim_names(void)
{
    collect_names();
    return claims;
}

int awc_config_find_name(const char *const *names, const char *typed)
{
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], typed) == 0)
            return i;
    }
    return -1;
}
