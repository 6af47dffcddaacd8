#include "report/groups.h"

#include "config/config.h"
#include "verdict/trace.h"

bool awc_is_waived_by_baseline(const awc_finding *finding)
{
    return finding->verdict == AWC_VERDICT_WAIVED && finding->reason &&
           g_str_has_prefix(finding->reason, AWC_BASELINE_REASON);
}

/* A library's types tend to share their design choices. A defect is shared only with its code. */
static bool have_one_cause(const awc_finding *one, const awc_finding *other)
{
    if (one->rule != other->rule)
        return false;
    if (awc_is_waived_by_baseline(one) && awc_is_waived_by_baseline(other))
        return true;
    return g_strcmp0(one->reason, other->reason) == 0 &&
           (one->verdict != AWC_VERDICT_FAIL ||
            (g_str_equal(one->summary, other->summary) &&
             awc_is_same_line(&one->location, &other->location)));
}

static gboolean takes(const void *group, const void *finding)
{
    return have_one_cause(g_array_index((const GArray *)group, awc_placed_finding, 0).finding,
                          finding);
}

GPtrArray *awc_group_findings(const awc_results *results, awc_verdict verdict, bool gathers)
{
    g_autoptr(GArray) list = awc_findings_with(results, verdict);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < list->len; i++) {
        const awc_placed_finding *placed = &g_array_index(list, awc_placed_finding, i);
        guint group = 0;
        if (!gathers || !g_ptr_array_find_with_equal_func(groups, placed->finding, takes, &group)) {
            group = groups->len;
            g_ptr_array_add(groups, g_array_new(FALSE, FALSE, sizeof *placed));
        }
        g_array_append_vals(groups->pdata[group], placed, 1);
    }
    return groups;
}

/* Without the namespace, if it is that of `first`. */
static const char *short_name(const char *name, const char *first)
{
    const char *rest = name;
    for (size_t i = 0; name[i] && name[i] == first[i] && name[i] != '<'; i++) {
        if (name[i] == '.' || name[i] == ':')
            rest = name + i + 1;
    }
    return rest;
}

char *awc_phrase_others(const GArray *group)
{
    const awc_placed_finding *all = (const awc_placed_finding *)group->data;
    if (group->len < 2)
        return NULL;
    GString *out = g_string_new("Also in ");
    for (guint i = 1; i < group->len; i++)
        g_string_append_printf(out, "%s%s", short_name(all[i].subject->name, all->subject->name),
                               i + 1 < group->len ? ", " : ".");
    return g_string_free(out, FALSE);
}
