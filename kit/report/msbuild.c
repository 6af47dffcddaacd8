/* A line for each finding, in the form that MSBuild and editors read as an error or a warning. */
#include "report/phrases.h"
#include "report/terminal.h"

static void put_line(GString *out, const awc_location *place, const char *severity,
                     const char *code, const char *text)
{
    g_autofree char *file = awc_printable(place ? place->file : "", false);
    g_autofree char *line = awc_printable(text, false);
    if (*file && !strchr(file, ':'))
        g_string_append_printf(out, "%s(%d,1)", file, MAX(place->line, 1));
    else
        g_string_append(out, "awaitcheck ");
    g_string_append_printf(out, ": %s %s: %s\n", severity, code, line);
}

static void put_findings(GString *out, const awc_results *results, awc_verdict verdict,
                         const char *severity)
{
    g_autoptr(GArray) list = awc_findings_with(results, verdict);
    for (guint i = 0; i < list->len; i++) {
        const awc_subject_result *subject = g_array_index(list, awc_placed_finding, i).subject;
        const awc_finding *finding = g_array_index(list, awc_placed_finding, i).finding;
        g_autofree char *scope = awc_phrase_scope(subject, finding);
        g_autofree char *replay =
            verdict == AWC_VERDICT_FAIL ? awc_phrase_replay(results, subject, finding) : NULL;
        g_autofree char *summary = awc_phrase_summary(finding);
        g_autofree char *text =
            g_strdup_printf("%s: %s (%s) Fix: %s%s%s", subject->name, summary, scope, finding->fix,
                            replay ? " Replay: " : "", replay ? replay : "");
        put_line(out, awc_finding_location(subject, finding), severity, finding->rule->id, text);
    }
}

static void put_gaps(GString *out, const GPtrArray *gaps, const awc_location *place)
{
    for (guint i = 0; i < gaps->len; i++) {
        g_autofree char *text = awc_phrase_gap(gaps->pdata[i]);
        /* MSBuild would read a diagnostic into the rest of a line that is not one. */
        if (((const awc_gap *)gaps->pdata[i])->accepted)
            put_line(out, NULL, "note", "accepted-gap", g_strdelimit(text, ":", ';'));
        else
            put_line(out, place, "error", "incomplete", text);
    }
}

void awc_report_msbuild(GString *out, const awc_results *results,
                        const awc_report_style *style G_GNUC_UNUSED)
{
    put_findings(out, results, AWC_VERDICT_FAIL, "error");
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        put_gaps(out, subject->gaps, &subject->location);
    }
    put_gaps(out, results->gaps, NULL);
    put_findings(out, results, AWC_VERDICT_DEVIATES, "warning");
    for (guint i = 0; i < results->warnings->len; i++)
        put_line(out, NULL, "warning", "configuration", results->warnings->pdata[i]);
}
