#include "verdict/baseline.h"

#include "config/config.h"
#include "config/config_merge.h"
#include "config/config_yaml.h"
#include "verdict/baseline_groups.h"
#include "verdict/ownership.h"

typedef struct recording {
    const awc_results *results;
    const awc_config *config;
    json_t *wanted; /* what the file lacks, as nested objects with YAML scalars for leaves */
    awc_baseline_counts counts;
} recording;

static json_t *entry_of(recording *self, const char *subject)
{
    return awc_child_of(awc_child_of(self->wanted, "subjects"), subject);
}

/* False if the same subject in another target has already given this setting. */
static bool want(json_t *settings, const char *key, const char *value)
{
    g_autofree char *scalar = awc_yaml_quote(value);
    return !json_object_get(settings, key) &&
           json_object_set_new(settings, key, json_string(scalar)) == 0;
}

static bool want_in(recording *self, const char *subject, const char *section, const char *key,
                    const char *value)
{
    return want(awc_child_of(entry_of(self, subject), section), key, value);
}

static void want_waivers(recording *self, const awc_subject_result *subject)
{
    for (guint i = 0; i < subject->findings->len; i++) {
        const awc_finding *finding = subject->findings->pdata[i];
        g_autofree char *reason = g_strconcat(AWC_BASELINE_REASON, finding->summary, NULL);
        if (!awc_config_waiver(self->config, subject->name, finding->rule->id))
            self->counts.waivers +=
                want_in(self, subject->name, "waive", finding->rule->id, reason);
    }
}

static void want_trait(recording *self, const char *subject, const awc_result *result)
{
    const char *id = result->rule->id;
    if (result->value && g_strcmp0(awc_config_trait(self->config, subject, id), result->value) != 0)
        self->counts.traits += want_in(self, subject, "traits", id, result->value);
}

static bool has_defect_under(const awc_subject_result *subject, const awc_rule *rule)
{
    for (guint i = 0; i < subject->findings->len && rule->level != AWC_TRAIT; i++) {
        if (((const awc_finding *)subject->findings->pdata[i])->rule == rule)
            return true;
    }
    return false;
}

/* Over every target that has a subject of this name. A finding always has a reach, if only "none":
 * without one, its waiver would hold for any failure. */
static void want_reach(recording *self, const char *name, int rule)
{
    awc_reach now = {0}, recorded;
    bool was_run = false, has_defect = false;
    for (guint i = 0; i < self->results->subjects->len; i++) {
        const awc_subject_result *subject = self->results->subjects->pdata[i];
        if (!g_str_equal(subject->name, name))
            continue;
        awc_reach_add(&now, &subject->reach[rule]);
        was_run |= subject->was_run[rule];
        has_defect |= has_defect_under(subject, &awc_rules[rule]);
    }
    bool is_recorded = awc_config_reach(self->config, name, awc_rules[rule].id, &recorded);
    g_autofree char *text = awc_reach_format(&now);
    if ((was_run && memcmp(&now, &recorded, sizeof now) != 0) || (has_defect && !is_recorded))
        want_in(self, name, "reach", awc_rules[rule].id, text);
}

/* Also takes back what was accepted, and is no gap any more. */
static void want_gaps(recording *self, const char *subject, const char *name)
{
    g_autoptr(GPtrArray) gaps = awc_results_gaps(self->results, true);
    unsigned kinds = 0;
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        if (g_str_equal(gap->subject, subject) &&
            g_ptr_array_find_with_equal_func(gap->names, name, g_str_equal, NULL))
            kinds |= 1U << gap->kind;
    }
    g_autofree char *text = awc_gap_kinds_format(kinds);
    if (kinds != awc_config_gaps(self->config, subject, name))
        self->counts.gaps += want_in(self, subject, "gaps", name, text) && kinds;
}

static void want_subject(recording *self, const awc_subject_result *subject)
{
    const char *recorded = awc_config_baseline(self->config, subject->name);
    g_autofree char *target = awc_baseline_target_name(subject->target, awc_kind_of(subject->role));
    if (g_strcmp0(recorded, target) != 0)
        want(entry_of(self, subject->name), "baseline", target);
    want_waivers(self, subject);
    want_gaps(self, subject->name, AWC_WHOLE_SUBJECT);
    for (guint i = 0; i < subject->results->len; i++) {
        const awc_result *result = &g_array_index(subject->results, awc_result, i);
        want_trait(self, subject->name, result);
        want_gaps(self, subject->name, result->rule->id);
    }
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        want_reach(self, subject->name, rule);
}

static json_t *missing_settings(const char *path, const GString *text, const awc_results *results,
                                awc_baseline_counts *counts, GError **error)
{
    awc_config *config = awc_config_parse(path, text, error);
    if (!config)
        return NULL;
    recording self = {results, config, json_object()};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        if (g_hash_table_add(seen, subject->name))
            want_subject(&self, subject);
        else
            want_waivers(&self, subject);
    }
    for (guint i = 0; i < results->gaps->len; i++) {
        const awc_gap *gap = results->gaps->pdata[i];
        if (gap->subject)
            want_gaps(&self, gap->subject, AWC_WHOLE_SUBJECT);
    }
    json_t *subjects = json_object_get(self.wanted, "subjects");
    if (subjects)
        json_object_set_new(self.wanted, "subjects", awc_group_settings(subjects, config));
    awc_config_free(config);
    *counts = self.counts;
    return self.wanted;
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
                    still_wanted ? "a later glob overrides what it records of a subject; move it up"
                                 : "the baseline does not fit into its layout");
        return false;
    }
    g_string_assign(text, edited->str);
    return true;
}
