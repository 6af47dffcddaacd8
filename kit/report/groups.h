/* Gathers the findings that have one cause, across subjects. */
#ifndef AWC_REPORT_GROUPS_H
#define AWC_REPORT_GROUPS_H

#include "report/phrases.h"

/* Arrays of awc_placed_finding, none of them empty. Without `gathers`, each has one. */
GPtrArray *awc_group_findings(const awc_results *results, awc_verdict verdict, bool gathers);
/* "Also in Job, Job<T>.", for all subjects but the first; or NULL. */
char *awc_phrase_others(const GArray *group);
bool awc_is_waived_by_baseline(const awc_finding *finding);

#endif
