/* GitHub Actions: annotations and the step summary. */
#include "report/phrases.h"
#include "report/terminal.h"

enum {
    MAX_ANNOTATIONS = 10, /* of each severity, in one step */
    /* A step's summary is dropped whole above 1 MiB; this leaves room for other writers. */
    MAX_SUMMARY_BYTES = 900 * 1000,
};

typedef struct annotator {
    GString *out;
    const char *severity;
    unsigned total, written;
} annotator;

static void put_escaped(GString *out, const char *text, bool property)
{
    g_autofree char *clean = awc_printable(text, !property);
    for (const char *at = clean; *at; at++) {
        if (strchr(property ? "%:," : "%\n", *at))
            g_string_append_printf(out, "%%%02X", *at);
        else
            g_string_append_c(out, *at);
    }
}

static void annotate(annotator *to, const char *file, int line, const char *title, const char *text)
{
    to->total++;
    if (to->written == MAX_ANNOTATIONS - 1)
        return;
    to->written++;
    g_string_append_printf(to->out, "::%s ", to->severity);
    if (file) {
        g_string_append(to->out, "file=");
        put_escaped(to->out, file, true);
        g_string_append_printf(to->out, ",line=%d,", line);
    }
    g_string_append(to->out, "title=");
    put_escaped(to->out, title, true);
    g_string_append(to->out, "::");
    put_escaped(to->out, text, false);
    g_string_append_c(to->out, '\n');
}

static void annotate_gaps(annotator *to, const awc_results *results)
{
    g_autoptr(GPtrArray) gaps = awc_results_gaps(results, false);
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        annotate(to, NULL, 0, gap->subject ? gap->subject : "awaitcheck", gap->text);
    }
}

static void annotate_findings(annotator *to, const awc_results *results, awc_verdict verdict,
                              const char *root)
{
    g_autoptr(GArray) list = awc_findings_with(results, verdict);
    for (guint i = 0; i < list->len; i++) {
        const awc_subject_result *subject = g_array_index(list, awc_placed_finding, i).subject;
        const awc_finding *finding = g_array_index(list, awc_placed_finding, i).finding;
        int line = 0;
        g_autofree char *file = awc_repository_place(root, subject, finding, &line);
        g_autofree char *name = awc_phrase_subject(results, subject);
        g_autofree char *title = g_strdup_printf("%s: %s", name, finding->rule->id);
        g_autofree char *example = awc_phrase_pitfalls("\nExample: ", finding);
        g_autofree char *summary = awc_phrase_summary(finding);
        g_autofree char *text = g_strdup_printf("%s\nFix: %s%s", summary, finding->fix, example);
        annotate(to, file, line, title, text);
    }
}

static void annotate_rest(const annotator *to)
{
    if (to->total > to->written)
        g_string_append_printf(to->out, "::%s title=awaitcheck::%u more: see the step summary\n",
                               to->severity, to->total - to->written);
}

void awc_report_github_annotations(GString *out, const awc_results *results,
                                   const awc_report_style *style)
{
    annotator errors = {.out = out, .severity = "error"};
    annotate_findings(&errors, results, AWC_VERDICT_FAIL, style->root);
    annotate_gaps(&errors, results);
    annotate_rest(&errors);

    annotator warnings = {.out = out, .severity = "warning"};
    for (guint i = 0; i < results->warnings->len; i++)
        annotate(&warnings, NULL, 0, "awaitcheck", results->warnings->pdata[i]);
    annotate_findings(&warnings, results, AWC_VERDICT_DEVIATES, style->root);
    annotate_rest(&warnings);
}

/* Markdown lets any ASCII punctuation be escaped. */
static void put_markdown(GString *out, const char *text)
{
    g_autofree char *clean = awc_printable(text, false);
    for (const char *at = clean; *at; at++) {
        if (g_ascii_ispunct(*at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void put_note(GString *out, const char *label, const char *text)
{
    g_string_append_printf(out, "**%s**: ", label);
    put_markdown(out, text);
    g_string_append(out, "\n\n");
}

static void put_gaps(GString *out, const awc_results *results, bool accepted)
{
    g_autoptr(GPtrArray) gaps = awc_results_gaps(results, accepted);
    for (guint i = 0; i < gaps->len; i++) {
        g_autofree char *text = awc_phrase_gap(gaps->pdata[i]);
        put_note(out, accepted ? "Accepted gap" : "Incomplete", text);
    }
}

/* An indented block has no fence that its text could close. */
static void put_findings(GString *out, const awc_results *results,
                         const awc_subject_result *subject)
{
    for (guint i = 0; i < subject->findings->len; i++) {
        const awc_finding *finding = subject->findings->pdata[i];
        g_autofree char *text = awc_phrase_finding(results, subject, finding);
        g_string_append(out, "### ");
        put_markdown(out, subject->name);
        g_string_append_printf(out, ": %s\n\n", finding->rule->id);
        awc_put_block(out, "    ", text);
        g_string_append_c(out, '\n');
    }
}

void awc_report_github_summary(GString *out, const awc_results *results,
                               const awc_report_style *style G_GNUC_UNUSED)
{
    size_t start = out->len;
    g_autofree char *outcome = awc_phrase_outcome(results);
    g_string_append_printf(out, "## awaitcheck\n\n%s\n\n", outcome);
    g_string_append(out, "| Subject | Verdict | Rules |\n|---|---|---|\n");
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        g_autofree char *counts = awc_phrase_counts(subject);
        g_string_append(out, "| ");
        put_markdown(out, subject->name);
        g_string_append_printf(out, " | %s | ", awc_subject_verdict_names[subject->verdict]);
        put_markdown(out, counts);
        g_string_append(out, " |\n");
    }
    g_string_append_c(out, '\n');
    put_gaps(out, results, false);
    put_gaps(out, results, true);
    for (guint i = 0; i < results->warnings->len; i++)
        put_note(out, "Warning", results->warnings->pdata[i]);
    for (guint i = 0; i < results->subjects->len; i++)
        put_findings(out, results, results->subjects->pdata[i]);
    if (out->len - start > MAX_SUMMARY_BYTES) {
        const char *cut = g_strrstr_len(out->str + start, MAX_SUMMARY_BYTES, "\n");
        g_string_truncate(out, cut - out->str);
        g_string_append(out, "\n\nThe rest is left out for its size; see the log.\n");
    }
}
