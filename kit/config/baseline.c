#include "config/baseline.h"

#include "config/baseline_merge.h"
#include "config/config.h"
#include "config/config_yaml.h"

static json_t *child_of(json_t *parent, const char *name)
{
    if (!json_object_get(parent, name))
        json_object_set_new(parent, name, json_object());
    return json_object_get(parent, name);
}

/* False if the same subject in another target has already given this setting. */
static bool want(json_t *wanted, const char *subject, const char *section, const char *rule,
                 const char *scalar)
{
    json_t *settings = child_of(child_of(child_of(wanted, "subjects"), subject), section);
    return !json_object_get(settings, rule) &&
           json_object_set_new(settings, rule, json_string(scalar)) == 0;
}

static unsigned want_waivers(json_t *wanted, const awc_config *config,
                             const awc_subject_result *subject)
{
    unsigned count = 0;
    for (guint i = 0; i < subject->findings->len; i++) {
        const awc_finding *finding = subject->findings->pdata[i];
        if (awc_config_waiver(config, subject->name, finding->rule->id))
            continue;
        g_autofree char *reason = g_strconcat("Baseline: ", finding->summary, NULL);
        g_autofree char *quoted = awc_yaml_quote(reason);
        count += want(wanted, subject->name, "waive", finding->rule->id, quoted);
    }
    return count;
}

static unsigned want_traits(json_t *wanted, const awc_config *config,
                            const awc_subject_result *subject)
{
    unsigned count = 0;
    for (guint i = 0; i < subject->results->len; i++) {
        const awc_result *result = &g_array_index(subject->results, awc_result, i);
        const char *id = result->rule->id;
        if (result->rule->level != AWC_TRAIT || !result->value ||
            g_strcmp0(awc_config_trait(config, subject->name, id), result->value) == 0)
            continue;
        g_autofree char *quoted = awc_yaml_quote(result->value);
        count += want(wanted, subject->name, "traits", id, quoted);
    }
    return count;
}

/* What the text lacks, as nested objects with YAML scalars for leaves. */
static json_t *missing_settings(const char *path, const GString *text, const awc_results *results,
                                awc_baseline_counts *counts, GError **error)
{
    awc_config *config = awc_config_parse(path, text, error);
    if (!config)
        return NULL;
    json_t *wanted = json_object();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    *counts = (awc_baseline_counts){0};
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        counts->waivers += want_waivers(wanted, config, subject);
        if (g_hash_table_add(seen, subject->name))
            counts->traits += want_traits(wanted, config, subject);
    }
    awc_config_free(config);
    return wanted;
}

bool awc_baseline_record(const char *path, GString *text, const awc_results *results,
                         awc_baseline_counts *counts, GError **error)
{
    json_auto_t *wanted = missing_settings(path, text, results, counts, error);
    if (!wanted)
        return false;
    if (!json_object_size(wanted))
        return true;
    g_autoptr(GString) edited = awc_yaml_merge(path, text, wanted, error);
    if (!edited)
        return false;

    /* Only a text that reads back as intended may replace the user's. */
    awc_baseline_counts left = {0};
    json_auto_t *still_wanted = missing_settings(path, edited, results, &left, NULL);
    if (!still_wanted || json_object_size(still_wanted)) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: left as it is, because %s", path,
                    still_wanted ? "a later glob overrides the traits of a subject; move it up"
                                 : "the baseline does not fit into its layout");
        return false;
    }
    g_string_assign(text, edited->str);
    return true;
}
