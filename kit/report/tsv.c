/* Subject, rule, verdict and detail, between tabs. A gap has no rule and the verdict `incomplete`
 * or `accepted`. */
#include "report/phrases.h"
#include "report/terminal.h"

static void put_line(GString *out, const char *subject, const char *rule, const char *verdict,
                     const char *detail)
{
    const char *fields[] = {subject, rule, verdict, detail};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *printable = awc_printable(fields[i], true);
        g_autoptr(GString) field = g_string_new(printable);
        g_string_replace(field, "\\", "\\\\", 0);
        g_string_replace(field, "\n", "\\n", 0);
        g_string_replace(field, "\t", "\\t", 0);
        /* A spreadsheet would run such a cell as a formula. */
        if (strchr("=+-@\"", field->str[strspn(field->str, " ")]) &&
            field->str[strspn(field->str, " ")])
            g_string_prepend(field, "\\&");
        g_string_append_printf(out, "%s%c", field->str, i + 1 < G_N_ELEMENTS(fields) ? '\t' : '\n');
    }
}

static void put_gaps(GString *out, const GPtrArray *gaps)
{
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        put_line(out, gap->subject ? gap->subject : "", "",
                 gap->accepted ? "accepted" : "incomplete", gap->text);
    }
}

void awc_report_tsv(GString *out, const awc_results *results,
                    const awc_report_style *style G_GNUC_UNUSED)
{
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        g_autofree char *name = awc_phrase_subject(results, subject);
        for (guint j = 0; j < subject->results->len; j++) {
            const awc_result *result = &g_array_index(subject->results, awc_result, j);
            g_autofree char *findings = awc_phrase_own_findings(results, subject, result->rule);
            g_autofree char *words = awc_phrase_result(result);
            put_line(out, name, result->rule->id, awc_verdict_names[result->verdict],
                     findings ? findings : words);
        }
        put_gaps(out, subject->gaps);
    }
    put_gaps(out, results->gaps);
}
