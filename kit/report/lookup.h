/* What several reports look up in the results: the findings, and where each belongs. */
#ifndef AWC_REPORT_LOOKUP_H
#define AWC_REPORT_LOOKUP_H

#include "verdict/results.h"

typedef struct awc_placed_finding {
    unsigned subject_index;
    const awc_subject_result *subject;
    const awc_finding *finding;
} awc_placed_finding;

/* awc_placed_finding values: those of must rules first, and then of each subject in turn. */
GArray *awc_findings_with(const awc_results *results, awc_verdict verdict);
awc_subject_verdict awc_overall_verdict(const awc_results *results);
/* Unique in its subject: the rule's id, with "-2" for the rule's second finding, and so on. */
char *awc_finding_key(const awc_subject_result *subject, const awc_finding *finding);
/* The finding's own, or else the subject's. Its file may be empty. */
const awc_location *awc_finding_location(const awc_subject_result *subject,
                                         const awc_finding *finding);
/* The claim that lifts the finding's rule, unless it would only hide a defect; or NULL. */
const char *awc_claim_to_offer(const awc_subject_result *subject, const awc_finding *finding);
/* For a service that shows only files of the repository: the finding's place, the subject's or the
 * target, whichever first lies below `root`. `line` is 1 if unknown. NULL if none does. */
char *awc_repository_place(const char *root, const awc_subject_result *subject,
                           const awc_finding *finding, int *line);

#endif
