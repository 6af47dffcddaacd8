/* The reports. Each is drawn from the one result model. */
#ifndef AWC_REPORT_REPORT_H
#define AWC_REPORT_REPORT_H

#include "verdict/results.h"

#include <stdbool.h>

typedef struct awc_report_style {
    bool colour;
    bool verbose;     /* list every rule's verdict in the text */
    const char *root; /* the folder that paths in SARIF and annotations are relative to */
} awc_report_style;

/* Appends a whole report to `out`. */
typedef void awc_report_fn(GString *out, const awc_results *results, const awc_report_style *style);

awc_report_fn awc_report_text, awc_report_json, awc_report_junit, awc_report_sarif, awc_report_html;
/* A line for each verdict, which check.h reads. */
awc_report_fn awc_report_tsv;
/* A line for each failure, gap, deviation and warning. */
awc_report_fn awc_report_msbuild;
/* Workflow commands, and the Markdown of a step summary. */
awc_report_fn awc_report_github_annotations, awc_report_github_summary;

/* The first part of the text report. */
awc_report_fn awc_report_findings;
/* The gaps that are accepted, or the others, as the text report shows them. */
void awc_report_gaps(GString *out, const awc_results *results, bool accepted,
                     const awc_report_style *style);
/* The finding as text that stands by itself, without colour. The caller frees it. */
char *awc_phrase_finding(const awc_results *results, const awc_subject_result *subject,
                         const awc_finding *finding);
/* The same for all the findings of one rule; NULL if it has none. */
char *awc_phrase_own_findings(const awc_results *results, const awc_subject_result *subject,
                              const awc_rule *rule);
/* Draws awc_event values with a column for each copy of the state machine, or each thread. */
void awc_report_trace(GString *out, const GArray *trace, const awc_report_style *style);
/* Lists only the steps of a race that matter, with their source text. */
void awc_report_race(GString *out, const awc_finding *finding, const awc_report_style *style);

#endif
