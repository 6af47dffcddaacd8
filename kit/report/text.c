/* The report for people: findings first, and a short summary last. */
#include "config/config.h"
#include "report/coverage.h"
#include "report/phrases.h"
#include "report/terminal.h"

static void put_results(GString *out, const awc_subject_result *subject,
                        const awc_report_style *style)
{
    awc_put(out, style, AWC_INK_BOLD, "%s", subject->name);
    g_string_append_c(out, '\n');
    for (guint i = 0; i < subject->results->len; i++) {
        const awc_result *result = &g_array_index(subject->results, awc_result, i);
        g_autofree char *words = awc_phrase_result(result);
        awc_put(out, style, awc_ink_of(result->verdict), "  %-10s",
                awc_verdict_names[result->verdict]);
        awc_put(out, style, AWC_INK_PLAIN, "%-*s%s%s", *words ? 40 : 0, result->rule->id,
                *words ? " " : "", words);
        g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

/* Notes that share a text are listed above one copy of it: all but the last are given none. */
static void put_note(GString *out, awc_ink ink, const char *label, const char *name,
                     const char *text, const awc_report_style *style)
{
    awc_put(out, style, ink, "%s", label);
    if (name)
        awc_put(out, style, ink == AWC_INK_FAINT ? ink : AWC_INK_BOLD, "  %s", name);
    g_string_append_c(out, '\n');
    if (!text)
        return;
    awc_put_paragraph(out, "  ", text);
    g_string_append_c(out, '\n');
}

/* Without its command. The rules of an accepted gap are listed in the configuration already. */
static char *shared_text(const awc_gap *gap, const awc_report_style *style)
{
    const char *end = gap->rules && gap->accepted && !style->verbose ? gap->rules : gap->command;
    return end ? g_strchomp(g_strndup(gap->text, (gsize)(end - gap->text))) : g_strdup(gap->text);
}

/* Takes the gaps that say the same as the one at `first` out of the list, and writes them as one.
 */
static void put_alike_gaps(GString *out, GPtrArray *gaps, guint first,
                           const awc_report_style *style)
{
    const awc_gap *last = gaps->pdata[first];
    awc_ink ink = last->accepted ? AWC_INK_FAINT : AWC_INK_YELLOW;
    const char *label = last->accepted ? "accepted gap" : "INCOMPLETE";
    g_autofree char *text = shared_text(last, style);
    g_autoptr(GString) commands = g_string_new(last->command);
    for (guint i = first + 1; i < gaps->len; i++) {
        g_autofree char *other = gaps->pdata[i] ? shared_text(gaps->pdata[i], style) : NULL;
        if (g_strcmp0(other, text) != 0)
            continue;
        put_note(out, ink, label, last->subject, NULL, style);
        last = g_steal_pointer(&gaps->pdata[i]);
        if (last->command)
            g_string_append_printf(commands, "\n%s", last->command);
    }
    put_note(out, ink, label, last->subject, text, style);
    /* A command is never wrapped, so that it can be copied. */
    if (commands->len) {
        g_string_truncate(out, out->len - 1);
        awc_put_block(out, "    ", commands->str);
        g_string_append_c(out, '\n');
    }
}

void awc_report_gaps(GString *out, const awc_results *results, bool accepted,
                     const awc_report_style *style)
{
    g_autoptr(GPtrArray) gaps = awc_results_gaps(results, accepted);
    bool can_be_accepted = false;
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        if (gap)
            put_alike_gaps(out, gaps, i, style);
        can_be_accepted |= gap && gap->subject && !accepted;
    }
    if (can_be_accepted)
        g_string_append_printf(out,
                               "To accept a subject's gaps in " AWC_CONFIG_NAME ", run `%s`.\n\n",
                               awc_baseline_command(results->kind));
}

static void put_notes(GString *out, const awc_results *results, const awc_report_style *style)
{
    for (guint i = 0; i < results->unchecked->len; i++) {
        const awc_unchecked *type = results->unchecked->pdata[i];
        const awc_unchecked *next =
            i + 1 < results->unchecked->len ? results->unchecked->pdata[i + 1] : NULL;
        if (type->excluded)
            put_note(out, AWC_INK_FAINT, "excluded", type->name,
                     next && g_str_equal(next->reason, type->reason) ? NULL : type->reason, style);
    }
    awc_report_gaps(out, results, true, style);
    for (guint i = 0; i < results->warnings->len; i++)
        put_note(out, AWC_INK_YELLOW, "WARNING", NULL, results->warnings->pdata[i], style);
    awc_report_gaps(out, results, false, style);
}

static void put_summary(GString *out, const awc_results *results, const awc_report_style *style)
{
    static const awc_ink inks[] = {[AWC_SUBJECT_PASS] = AWC_INK_GREEN,
                                   [AWC_SUBJECT_FAIL] = AWC_INK_RED,
                                   [AWC_SUBJECT_INCOMPLETE] = AWC_INK_YELLOW};
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        g_autofree char *counts = awc_phrase_counts(subject);
        awc_put(out, style, inks[subject->verdict], "%-12s",
                awc_subject_verdict_names[subject->verdict]);
        awc_put(out, style, AWC_INK_PLAIN, "%s  (%s)", subject->name, counts);
        g_string_append_c(out, '\n');
    }
    g_autofree char *outcome = awc_phrase_outcome(results);
    g_string_append(out, results->subjects->len ? "\n" : "");
    g_autofree char *checked = awc_phrase_checked(results),
                    *unchecked = awc_phrase_not_checked(results);
    if (checked)
        awc_put_paragraph(out, "Checked: ", checked);
    if (unchecked)
        awc_put_paragraph(out, "Not checked: ", unchecked);
    awc_put(out, style, inks[awc_overall_verdict(results)], "%s", outcome);
    g_string_append_c(out, '\n');
}

void awc_report_text(GString *out, const awc_results *results, const awc_report_style *style)
{
    awc_report_findings(out, results, style);
    for (guint i = 0; style->verbose && i < results->subjects->len; i++)
        put_results(out, results->subjects->pdata[i], style);
    put_notes(out, results, style);
    put_summary(out, results, style);
}
