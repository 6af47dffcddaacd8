/* Wording and figures that several reports share. The caller frees each `char *`. */
#ifndef AWC_REPORT_PHRASES_H
#define AWC_REPORT_PHRASES_H

#include "report/lookup.h"
#include "report/report.h"
#include "system/error.h"

/* Its name; with its frameworks, if it has another result in others. */
char *awc_phrase_subject(const awc_results *results, const awc_subject_result *subject);
/* "must; struct state machine only, so Release builds". */
char *awc_phrase_scope(const awc_subject_result *subject, const awc_finding *finding);
/* A command for a POSIX shell, or NULL if the finding has no token. */
char *awc_phrase_replay(const awc_results *results, const awc_subject_result *subject,
                        const awc_finding *finding);
/* The command that runs the finding's pitfalls, after `lead`; or "" if it has none. */
char *awc_phrase_pitfalls(const char *lead, const awc_finding *finding);
/* A trait's value, the reason for a skip, the blocking rule, or the evidence; or "". */
char *awc_phrase_result(const awc_result *result);
/* "71 passed, 1 failed, 15 blocked". */
char *awc_phrase_counts(const awc_subject_result *subject);
/* Its text, after the name of its subject. */
char *awc_phrase_gap(const awc_gap *gap);
/* "Failed: 2 failures in 1 of 3 subjects." */
char *awc_phrase_outcome(const awc_results *results);

const char *awc_baseline_command(awc_subject_kind kind);
const char *awc_coverage_name(awc_coverage coverage);
/* "job.c:12", or "" if the file is unknown. */
char *awc_phrase_line(const awc_location *location);
/* The same with its path from the working folder. */
char *awc_phrase_place(const awc_location *location);
/* What stands before a finding's place: "at", or what is there if the line at fault is unknown. */
const char *awc_place_lead(const awc_finding *finding);
/* Why the replay command names another rule than the finding, or NULL if it does not. */
char *awc_phrase_replayed_rule(const awc_finding *finding);
/* Its listing under a heading, if it has none of its own; or NULL. */
char *awc_phrase_listing(const awc_finding *finding);
/* What went wrong, and for a race how: one paragraph or two. */
char **awc_phrase_paragraphs(const awc_finding *finding);
/* The same as one text. */
char *awc_phrase_summary(const awc_finding *finding);

/* Appends "; 2 gaps" and `rest`, unless the count is 0. */
void awc_put_count(GString *out, size_t count, const char *noun, const char *rest);

static inline const char *awc_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
