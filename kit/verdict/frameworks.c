#include "verdict/frameworks.h"

static void describe_gap(GString *out, const awc_gap *gap)
{
    g_string_append_printf(out, "gap %s %d %s\n", gap->subject ? gap->subject : "", gap->accepted,
                           gap->text);
}

/* All that a reader would take for the outcome. Schedules and traces differ with the code. */
static char *outcome_of(const awc_subject_result *subject)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s\n%s\n%d %d\n", subject->target, subject->name, subject->role,
                    subject->verdict);
    for (guint i = 0; i < subject->results->len; i++) {
        const awc_result *result = &g_array_index(subject->results, awc_result, i);
        g_string_append_printf(out, "%s %d %s\n", result->rule->id, result->verdict,
                               result->value ? result->value : "");
    }
    for (guint i = 0; i < subject->findings->len; i++) {
        const awc_finding *finding = subject->findings->pdata[i];
        g_string_append_printf(out, "%s %d %u %s\n", finding->rule->id, finding->verdict,
                               finding->forms, finding->summary);
    }
    for (guint i = 0; i < subject->gaps->len; i++)
        describe_gap(out, subject->gaps->pdata[i]);
    return g_string_free(out, FALSE);
}

static void absorb(awc_subject_result *kept, const awc_subject_result *equal)
{
    g_ptr_array_add(kept->frameworks, g_strdup(equal->frameworks->pdata[0]));
    for (guint i = 0; i < kept->results->len; i++) {
        awc_evidence *evidence = &g_array_index(kept->results, awc_result, i).evidence;
        const awc_evidence *other = &g_array_index(equal->results, awc_result, i).evidence;
        if (awc_evidence_is_weaker(other, evidence))
            *evidence = *other;
    }
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        kept->was_run[rule] |= equal->was_run[rule];
        awc_reach_add(&kept->reach[rule], &equal->reach[rule]);
    }
}

static char *identify_gap(const void *gap)
{
    GString *out = g_string_new(NULL);
    describe_gap(out, gap);
    return g_string_free(out, FALSE);
}

static char *identify_unchecked(const void *data)
{
    const awc_unchecked *type = data;
    return g_strconcat(type->name, "\n", type->reason, NULL);
}

static void drop_repeats(GPtrArray *list, char *(*identify)(const void *item))
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < list->len; i++) {
        if (!g_hash_table_add(seen, identify(list->pdata[i])))
            g_ptr_array_remove_index(list, i--);
    }
}

void awc_merge_frameworks(awc_results *results)
{
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->subjects->len; i++) {
        awc_subject_result *subject = results->subjects->pdata[i];
        if (!subject->frameworks->len)
            continue;
        g_autofree char *outcome = outcome_of(subject);
        awc_subject_result *kept = g_hash_table_lookup(first, outcome);
        if (kept) {
            absorb(kept, subject);
            g_ptr_array_remove_index(results->subjects, i--);
        } else {
            g_hash_table_insert(first, g_steal_pointer(&outcome), subject);
        }
    }
    drop_repeats(results->gaps, identify_gap);
    drop_repeats(results->unchecked, identify_unchecked);
}

static bool has_subject(const awc_target_facts *target, const char *name)
{
    for (guint i = 0; i < target->subjects->len; i++) {
        if (g_str_equal(((const awc_subject_facts *)target->subjects->pdata[i])->about.name, name))
            return true;
    }
    return false;
}

static bool is_absent_elsewhere(const GPtrArray *targets, const awc_subject_result *subject)
{
    for (guint i = 0; i < targets->len; i++) {
        const awc_target_facts *target = targets->pdata[i];
        if (g_str_equal(target->name, subject->target) && !target->obstacle &&
            !has_subject(target, subject->name))
            return true;
    }
    return false;
}

static bool differs_elsewhere(const GPtrArray *subjects, const awc_subject_result *subject)
{
    g_autofree char *own = outcome_of(subject);
    for (guint i = 0; i < subjects->len; i++) {
        const awc_subject_result *other = subjects->pdata[i];
        bool is_same_subject =
            g_str_equal(other->name, subject->name) && g_str_equal(other->target, subject->target);
        g_autofree char *outcome = is_same_subject ? outcome_of(other) : NULL;
        if (outcome && !g_str_equal(outcome, own))
            return true;
    }
    return false;
}

void awc_name_by_framework(awc_results *results, const GPtrArray *targets, const awc_config *config)
{
    g_autofree char **names = g_new0(char *, results->subjects->len);
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        g_autofree char *name = subject->frameworks->len
                                    ? awc_in_framework(subject->name, subject->frameworks->pdata[0])
                                    : NULL;
        if (name && (awc_config_has_entry(config, name) || is_absent_elsewhere(targets, subject) ||
                     differs_elsewhere(results->subjects, subject)))
            names[i] = g_steal_pointer(&name);
    }
    for (guint i = 0; i < results->subjects->len; i++) {
        awc_subject_result *subject = results->subjects->pdata[i];
        if (!names[i])
            continue;
        g_free(subject->name);
        subject->name = names[i];
        for (guint j = 0; j < subject->gaps->len; j++) {
            awc_gap *gap = subject->gaps->pdata[j];
            g_free(gap->subject);
            gap->subject = g_strdup(names[i]);
        }
    }
}
