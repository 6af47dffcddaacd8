/* The report for people: findings first, and a short summary last. */
#include "config/config.h"
#include "config/config_yaml.h"
#include "report/phrases.h"
#include "report/race_story.h"
#include "report/terminal.h"
#include "verdict/blame.h"

static awc_ink ink_of(awc_verdict verdict)
{
    static const awc_ink inks[AWC_VERDICT_COUNT] = {
        [AWC_VERDICT_PASS] = AWC_INK_GREEN,      [AWC_VERDICT_FAIL] = AWC_INK_RED,
        [AWC_VERDICT_DEVIATES] = AWC_INK_YELLOW, [AWC_VERDICT_WAIVED] = AWC_INK_FAINT,
        [AWC_VERDICT_BLOCKED] = AWC_INK_FAINT,   [AWC_VERDICT_SKIP] = AWC_INK_FAINT,
    };
    return inks[verdict];
}

static void put_heading(GString *out, const awc_subject_result *subject, const awc_finding *finding,
                        const awc_report_style *style)
{
    g_autofree char *verdict = g_ascii_strup(awc_verdict_names[finding->verdict], -1);
    g_autofree char *scope = awc_phrase_scope(subject, finding);
    awc_put(out, style, ink_of(finding->verdict), "%s", verdict);
    awc_put(out, style, AWC_INK_BOLD, "  %s  %s", subject->name, finding->rule->id);
    awc_put(out, style, AWC_INK_PLAIN, "  (%s)", scope);
    g_string_append_c(out, '\n');

    const awc_location *location = awc_finding_location(subject, finding);
    if (!*location->file)
        return;
    g_autofree char *nearby = awc_path_below(NULL, location->file);
    awc_put(out, style, AWC_INK_FAINT, "  at %s", nearby ? nearby : location->file);
    if (location->line > 0)
        awc_put(out, style, AWC_INK_FAINT, ":%d", location->line);
    g_string_append_c(out, '\n');
}

static const char *baseline_command(awc_subject_kind kind)
{
    return kind == AWC_SCENARIOS ? "awaitcheck baseline --explore" : "awaitcheck baseline";
}

static void put_ways_out(GString *out, const awc_subject_result *subject, const awc_rule *rule)
{
    g_autofree char *name = awc_yaml_quote(subject->name);
    if (rule->lifted_by)
        g_string_append_printf(out,
                               "  If the type is %s by design, declare that in " AWC_CONFIG_NAME
                               ":\n    subjects: {%s: {claims: [%s]}}\n",
                               rule->lifted_by, name, rule->lifted_by);
    if (subject->has_baseline) {
        g_string_append_printf(out, "  To accept it, run `%s` again.\n",
                               baseline_command(awc_kind_of(subject->role)));
        return;
    }
    g_string_append_printf(out,
                           "  To accept it, waive it in " AWC_CONFIG_NAME
                           ":\n    subjects: {%s: {waive: {%s: \"why\"}}}\n",
                           name, rule->id);
}

static void put_advice(GString *out, const awc_results *results, const awc_subject_result *subject,
                       const awc_finding *finding, const awc_report_style *style)
{
    awc_put_paragraph(out, "  Fix: ", finding->fix);
    g_string_append(out, "  ");
    if (finding->blocked_count)
        g_string_append_printf(out, "%u more rule%s blocked by this.      ", finding->blocked_count,
                               finding->blocked_count == 1 ? " is" : "s are");
    else
        g_string_append(out, "More: ");
    g_autofree char *example = awc_phrase_pitfalls("\n  Example: ", finding);
    g_string_append_printf(out, "awaitcheck explain %s%s\n", finding->rule->id, example);
    g_autofree char *replay = awc_phrase_replay(results, subject, finding);
    if (replay) {
        awc_put(out, style, AWC_INK_PLAIN, "  Replay: %s", replay);
        g_string_append_c(out, '\n');
    }
    if (finding->verdict == AWC_VERDICT_FAIL)
        put_ways_out(out, subject, finding->rule);
}

/* Only a failure shows its evidence unasked: the others are there on every run. */
void awc_report_finding(GString *out, const awc_results *results, const awc_subject_result *subject,
                        const awc_finding *finding, const awc_report_style *style)
{
    bool in_full = finding->verdict == AWC_VERDICT_FAIL || style->verbose;
    put_heading(out, subject, finding, style);
    g_string_append(out, in_full ? "\n" : "");
    awc_put_paragraph(out, "  ", finding->summary);
    g_autofree char *story = in_full ? awc_race_story(finding) : NULL;
    if (story)
        awc_put_paragraph(out, "  ", story);
    if (finding->reason)
        awc_put_paragraph(out, finding->verdict == AWC_VERDICT_WAIVED ? "  Waived: " : "  ",
                          finding->reason);
    if (in_full && finding->trace && finding->trace->len) {
        g_string_append_c(out, '\n');
        if (awc_finding_is_race(finding) && !style->verbose)
            awc_report_race(out, finding->trace, style);
        else
            awc_report_trace(out, finding->trace, style);
    }
    if (in_full && finding->listing && *finding->listing) {
        g_string_append_c(out, '\n');
        awc_put_block(out, "    ", finding->listing);
    }
    g_string_append(out, in_full ? "\n" : "");
    if (in_full || finding->verdict == AWC_VERDICT_DEVIATES)
        put_advice(out, results, subject, finding, style);
    g_string_append_c(out, '\n');
}

static bool reads_the_same(const awc_finding *one, const awc_finding *other)
{
    return one && one->rule == other->rule && g_str_equal(one->summary, other->summary) &&
           g_strcmp0(one->reason, other->reason) == 0;
}

/* A library's types tend to share their design choices, so equal ones are listed above one text. */
static void put_findings(GString *out, const awc_results *results, awc_verdict verdict,
                         const awc_report_style *style)
{
    g_autoptr(GArray) list = awc_findings_with(results, verdict);
    awc_placed_finding *all = (awc_placed_finding *)list->data;
    bool grouped = verdict != AWC_VERDICT_FAIL && !style->verbose;
    for (guint i = 0; i < list->len; i++) {
        if (!all[i].finding)
            continue;
        awc_placed_finding last = all[i];
        for (guint j = i + 1; grouped && j < list->len; j++) {
            if (!reads_the_same(all[j].finding, last.finding))
                continue;
            put_heading(out, last.subject, last.finding, style);
            last = all[j];
            all[j].finding = NULL;
        }
        awc_report_finding(out, results, last.subject, last.finding, style);
    }
}

static void put_results(GString *out, const awc_subject_result *subject,
                        const awc_report_style *style)
{
    awc_put(out, style, AWC_INK_BOLD, "%s", subject->name);
    g_string_append_c(out, '\n');
    for (guint i = 0; i < subject->results->len; i++) {
        const awc_result *result = &g_array_index(subject->results, awc_result, i);
        g_autofree char *words = awc_phrase_result(result);
        awc_put(out, style, ink_of(result->verdict), "  %-10s", awc_verdict_names[result->verdict]);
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

static char *text_before_command(const awc_gap *gap)
{
    return gap->command ? g_strchomp(g_strndup(gap->text, (gsize)(gap->command - gap->text)))
                        : g_strdup(gap->text);
}

/* Takes the gaps that say the same as the one at `first` out of the list, and writes them as one.
 */
static void put_alike_gaps(GString *out, GPtrArray *gaps, guint first,
                           const awc_report_style *style)
{
    const awc_gap *last = gaps->pdata[first];
    awc_ink ink = last->accepted ? AWC_INK_FAINT : AWC_INK_YELLOW;
    const char *label = last->accepted ? "accepted gap" : "INCOMPLETE";
    g_autofree char *text = text_before_command(last);
    g_autoptr(GString) commands = g_string_new(last->command);
    for (guint i = first + 1; i < gaps->len; i++) {
        g_autofree char *other = gaps->pdata[i] ? text_before_command(gaps->pdata[i]) : NULL;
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

static void put_gaps(GString *out, const awc_results *results, bool accepted,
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
                               baseline_command(results->kind));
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
    put_gaps(out, results, true, style);
    for (guint i = 0; i < results->warnings->len; i++)
        put_note(out, AWC_INK_YELLOW, "WARNING", NULL, results->warnings->pdata[i], style);
    put_gaps(out, results, false, style);
}

/* A pass of a race rule is only as good as the search behind it. */
static void put_evidence(GString *out, const awc_subject_result *subject,
                         const awc_report_style *style)
{
    unsigned rules[AWC_SAMPLED + 1] = {0};
    guint64 schedules = 0;
    for (guint i = 0; i < subject->results->len; i++) {
        const awc_result *result = &g_array_index(subject->results, awc_result, i);
        if (result->verdict == AWC_VERDICT_PASS && result->evidence.coverage != AWC_COVERAGE_NONE) {
            rules[result->evidence.coverage]++;
            schedules += result->evidence.schedules;
        }
    }
    if (!schedules)
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    for (int coverage = AWC_EXHAUSTED; coverage <= AWC_SAMPLED; coverage++) {
        if (rules[coverage])
            g_string_append_printf(line, "%s%u %s", line->len ? ", " : "", rules[coverage],
                                   awc_coverage_name(coverage));
    }
    awc_put(out, style, AWC_INK_FAINT, "%12sraces: %s; %" G_GUINT64_FORMAT " schedule%s", "",
            line->str, schedules, awc_plural(schedules));
    g_string_append_c(out, '\n');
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
        put_evidence(out, subject, style);
    }
    g_autofree char *outcome = awc_phrase_outcome(results);
    g_string_append(out, results->subjects->len ? "\n" : "");
    awc_put(out, style, inks[awc_overall_verdict(results)], "%s", outcome);
    g_string_append_c(out, '\n');
}

void awc_report_text(GString *out, const awc_results *results, const awc_report_style *style)
{
    put_findings(out, results, AWC_VERDICT_FAIL, style);
    put_findings(out, results, AWC_VERDICT_DEVIATES, style);
    put_findings(out, results, AWC_VERDICT_WAIVED, style);
    for (guint i = 0; style->verbose && i < results->subjects->len; i++)
        put_results(out, results->subjects->pdata[i], style);
    put_notes(out, results, style);
    put_summary(out, results, style);
}
