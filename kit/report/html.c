/* One page that needs no other file and runs no script. */
#include "report/coverage.h"
#include "report/markup.h"
#include "report/phrases.h"
#include "report/race_steps.h"
#include "report/timeline.h"
#include "verdict/race.h"

static const unsigned char style_sheet[] = {
#include "html_style.inc"
};

static void put_badge(GString *out, const char *verdict)
{
    awc_markup(out, "<span class=\"badge %s\">%s</span>", verdict, verdict);
}

/* The spec marks code with backticks. */
static void put_prose(GString *out, const char *label, const char *text)
{
    g_auto(GStrv) pieces = g_strsplit(text, "`", -1);
    awc_markup(out, "<p><b>%s</b> ", label);
    for (size_t i = 0; pieces[i]; i++)
        awc_markup(out, i % 2 ? "<code>%s</code>" : "%s", pieces[i]);
    g_string_append(out, "</p>\n");
}

static void put_event(GString *out, const awc_timeline_row *row, guint columns)
{
    static const char *const classes[] = {
        [AWC_ROW_EVENT] = "event",   [AWC_ROW_ARROW] = "event", [AWC_ROW_SWITCH] = "switch",
        [AWC_ROW_ACROSS] = "across", [AWC_ROW_GAP] = "gap",
    };
    bool arrow = row->kind == AWC_ROW_ARROW;
    awc_markup(out, "<td class=\"%s\" colspan=\"%u\"><div class=\"%s\"><span>%s",
               classes[row->kind], columns, arrow ? "copying" : "", row->text);
    if (*row->note)
        awc_markup(out, " <span class=\"note\">%s</span>", row->note);
    g_string_append(out, arrow ? "</span><span class=\"arrow\"></span>" : "</span>");
    g_string_append(out, "</div></td>");
}

static void put_timeline(GString *out, const GArray *trace, unsigned limit)
{
    g_autoptr(awc_timeline) timeline = awc_timeline_new(trace, limit);
    guint columns = timeline->headings->len;
    g_string_append(out, "<div class=\"scroll\"><table class=\"timeline\"><tr>");
    for (guint i = 0; i < columns; i++) {
        const char *heading = timeline->headings->pdata[i];
        awc_markup(out, "<th scope=\"col\">%s</th>", *heading ? heading : "what happened");
    }
    g_string_append(out, "</tr>\n");
    for (guint i = 0; i < timeline->rows->len; i++) {
        const awc_timeline_row *row = &g_array_index(timeline->rows, awc_timeline_row, i);
        guint span = row->kind == AWC_ROW_ACROSS || row->kind == AWC_ROW_GAP ? columns : 1;
        g_string_append(out, "<tr>");
        for (guint column = 0; column < columns; column += span) {
            if (column == row->column)
                put_event(out, row, span);
            else
                g_string_append(out, "<td></td>");
        }
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table></div>\n");
    if (timeline->legend)
        awc_markup(out, "<p class=\"soft\">%s</p>\n", timeline->legend);
}

static unsigned height_of(const awc_race_step *step)
{
    return step->source ? 2 : 1;
}

static void put_race(GString *out, const awc_finding *finding)
{
    const GArray *trace = finding->trace;
    g_autoptr(GArray) steps = awc_race_steps(finding, height_of);
    g_string_append(out, "<div class=\"scroll\"><table class=\"race\">\n");
    for (guint i = 0; i < steps->len; i++) {
        const awc_race_step *step = &g_array_index(steps, awc_race_step, i);
        bool starts_turn = !i || step[-1].thread != step->thread;
        bool is_at_fault = awc_is_same_line(&step->event->location, &finding->location);
        g_autofree char *thread =
            starts_turn ? g_strdup_printf("thread %u", step->thread) : g_strdup("");
        awc_markup(out, "<tr class=\"%s\"><th scope=\"row\">%s</th><td class=\"soft\">%s</td><td>",
                   starts_turn ? "turn" : "", thread, step->line);
        if (step->source)
            awc_markup(out, "<div class=\"source%s\">%s</div>", is_at_fault ? " fail" : "",
                       step->source);
        awc_markup(out, "<div class=\"%s\">%s</div></td></tr>\n",
                   step->event->kind == AWC_EVENT_SWITCH ? "deviates" : "", step->text);
    }
    awc_markup(out, "</table></div>\n<details><summary>All %u steps</summary>\n", trace->len);
    put_timeline(out, trace, AWC_MAX_EVENTS);
    g_string_append(out, "</details>\n");
}

static void put_finding(GString *out, const awc_results *results, guint subject_index,
                        const awc_finding *finding)
{
    const awc_subject_result *subject = results->subjects->pdata[subject_index];
    const awc_rule *rule = finding->rule;
    g_autofree char *place = awc_phrase_place(awc_finding_location(subject, finding));
    g_autofree char *scope = awc_phrase_scope(subject, finding);
    g_autofree char *replay = awc_phrase_replay(results, subject, finding);
    g_autofree char *key = awc_finding_key(subject, finding);
    awc_markup(out, "<details class=\"finding\"%s><summary><h3>",
               finding->verdict == AWC_VERDICT_FAIL ? " open" : "");
    put_badge(out, awc_verdict_names[finding->verdict]);
    /* A link to what is inside unfolds the finding. */
    awc_markup(out, " %s &middot; %s</h3></summary>\n<p class=\"soft\" id=\"s%u-%s\">%s",
               subject->name, rule->id, subject_index, key, scope);
    if (*place)
        awc_markup(out, " &middot; %s <code>%s</code>", awc_place_lead(finding), place);
    g_autofree char *summary = awc_phrase_summary(finding);
    awc_markup(out, "</p>\n<p>%s</p>\n", summary);
    if (finding->reason)
        awc_markup(out, "<p><b>Reason:</b> %s</p>\n", finding->reason);
    if (awc_finding_is_race(finding))
        put_race(out, finding);
    else if (finding->trace->len)
        put_timeline(out, finding->trace, 120);
    g_autofree char *listing = awc_phrase_listing(finding);
    if (listing)
        awc_markup(out, "<pre>%s</pre>\n", listing);
    put_prose(out, "Rule:", rule->statement);
    put_prose(out, "Fix:", finding->fix);
    g_autofree char *example = awc_phrase_pitfalls("", finding);
    if (*example)
        awc_markup(out, "<p><b>Example:</b> <code>%s</code></p>\n", example);
    if (awc_claim_to_offer(subject, finding))
        awc_markup(out, "<p>The claim <code>%s</code> lifts this rule.</p>\n", finding->lifted_by);
    if (finding->blocked_count)
        awc_markup(out, "<p class=\"soft\">It blocks %u more rule%s.</p>\n", finding->blocked_count,
                   awc_plural(finding->blocked_count));
    g_autofree char *replayed_rule = awc_phrase_replayed_rule(finding);
    if (replayed_rule)
        awc_markup(out, "<p class=\"soft\">%s</p>\n", replayed_rule);
    if (replay)
        awc_markup(out, "<pre>%s</pre>\n", replay);
    g_string_append(out, "</details>\n");
}

static void put_findings(GString *out, const awc_results *results)
{
    static const awc_verdict order[] = {AWC_VERDICT_FAIL, AWC_VERDICT_DEVIATES, AWC_VERDICT_WAIVED};
    const char *heading = "<h2>Findings</h2>\n";
    for (size_t rank = 0; rank < G_N_ELEMENTS(order); rank++) {
        g_autoptr(GArray) list = awc_findings_with(results, order[rank]);
        for (guint i = 0; i < list->len; i++) {
            const awc_placed_finding *placed = &g_array_index(list, awc_placed_finding, i);
            g_string_append(out, heading);
            heading = "";
            put_finding(out, results, placed->subject_index, placed->finding);
        }
    }
}

static void put_cell(GString *out, guint subject_index, const awc_result *result)
{
    if (!result) {
        g_string_append(out, "<td></td>");
        return;
    }
    const char *verdict = awc_verdict_names[result->verdict];
    const char *shown =
        result->verdict == AWC_VERDICT_TRAIT && result->value ? result->value : verdict;
    g_autofree char *words = awc_phrase_result(result);
    awc_markup(out, "<td class=\"%s\" title=\"%s\">", verdict, words);
    if (result->finding)
        awc_markup(out, "<a href=\"#s%u-%s\">%s</a>", subject_index, result->finding->rule->id,
                   shown);
    else if (result->verdict == AWC_VERDICT_PASS && result->evidence.coverage)
        awc_markup(out, "%s, %s", shown, awc_coverage_name(result->evidence.coverage));
    else
        awc_markup(out, "%s", shown);
    g_string_append(out, "</td>");
}

static void put_matrix(GString *out, const awc_results *results)
{
    guint count = results->subjects->len;
    g_autofree const awc_result **cells = g_new0(const awc_result *, (size_t)count *AWC_RULE_COUNT);
    bool ran[AWC_RULE_COUNT] = {0};
    g_string_append(out, "<h2>Rule by rule</h2>\n<div class=\"scroll pane\"><table "
                         "class=\"matrix\"><thead><tr><th>Rule</th>"
                         "<th>Level</th>");
    for (guint i = 0; i < count; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        g_autofree char *name = awc_phrase_subject(results, subject);
        awc_markup(out, "<th scope=\"col\">%s</th>", name);
        for (guint j = 0; j < subject->results->len; j++) {
            const awc_result *result = &g_array_index(subject->results, awc_result, j);
            cells[(result->rule - awc_rules) * count + i] = result;
            ran[result->rule - awc_rules] = true;
        }
    }
    g_string_append(out, "</tr></thead><tbody>\n");
    const char *group = "";
    for (size_t index = 0; index < AWC_RULE_COUNT; index++) {
        const awc_rule *rule = &awc_rules[index];
        if (!ran[index])
            continue;
        if (!g_str_equal(group, rule->group))
            awc_markup(out, "<tr class=\"group\"><th colspan=\"%u\">%s</th></tr>\n", count + 2,
                       rule->group);
        group = rule->group;
        awc_markup(out, "<tr><th scope=\"row\"><details><summary>%s</summary>", rule->id);
        put_prose(out, "", rule->statement);
        awc_markup(out, "</details></th><td class=\"soft\">%s</td>", awc_level_names[rule->level]);
        for (guint i = 0; i < count; i++)
            put_cell(out, i, cells[index * count + i]);
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table></div>\n");
}

static void put_note(GString *out, const char *label, const char *name, const char *text)
{
    awc_markup(out, "<p><span class=\"badge incomplete\">%s</span> <b>%s</b> %s</p>\n", label, name,
               text);
}

static void put_gaps(GString *out, const awc_results *results, bool accepted)
{
    g_autoptr(GPtrArray) gaps = awc_results_gaps(results, accepted);
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        put_note(out, accepted ? "accepted gap" : "incomplete", gap->subject ? gap->subject : "",
                 gap->text);
    }
}

static void put_overview(GString *out, const awc_results *results)
{
    g_string_append(out, "<table class=\"subjects\">\n");
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        g_autofree char *counts = awc_phrase_counts(subject);
        g_string_append(out, "<tr><td>");
        put_badge(out, awc_subject_verdict_names[subject->verdict]);
        awc_markup(
            out,
            "</td><td>%s<br><code class=\"soft\">%s</code></td><td class=\"soft\">%s</td></tr>\n",
            subject->name, subject->target, counts);
    }
    g_string_append(out, "</table>\n");
    put_gaps(out, results, false);
    put_gaps(out, results, true);
    for (guint i = 0; i < results->warnings->len; i++)
        put_note(out, "warning", "", results->warnings->pdata[i]);
    for (guint i = 0; i < results->unchecked->len; i++) {
        const awc_unchecked *type = results->unchecked->pdata[i];
        if (type->excluded)
            put_note(out, "excluded", type->name, type->reason);
    }
}

void awc_report_html(GString *out, const awc_results *results,
                     const awc_report_style *style G_GNUC_UNUSED)
{
    g_autofree char *outcome = awc_phrase_outcome(results);
    awc_markup(out,
               "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" "
               "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<title>awaitcheck: %s</title>\n",
               outcome);
    g_string_append_printf(out, "<style>\n%s</style></head>\n", (const char *)style_sheet);
    awc_markup(out, "<body><h1>awaitcheck</h1>\n<p class=\"outcome %s\">%s</p>\n",
               awc_subject_verdict_names[awc_overall_verdict(results)], outcome);
    g_autofree char *checked = awc_phrase_checked(results),
                    *unchecked = awc_phrase_not_checked(results);
    if (checked)
        put_prose(out, "Checked:", checked);
    if (unchecked)
        put_prose(out, "Not checked:", unchecked);
    put_overview(out, results);
    put_findings(out, results);
    if (results->subjects->len)
        put_matrix(out, results);
    g_string_append(out, "<p class=\"soft\">awaitcheck " AWC_VERSION "</p>\n</body></html>\n");
}
