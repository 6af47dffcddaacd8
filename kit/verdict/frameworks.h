/* A subject of a project or a package is judged once for each target framework. */
#ifndef AWC_VERDICT_FRAMEWORKS_H
#define AWC_VERDICT_FRAMEWORKS_H

#include "verdict/policy.h"

/* Makes one result of a subject's equal ones, and drops the repeats of gaps and exclusions. */
void awc_merge_frameworks(awc_results *results);

/* For a baseline: gives a subject that differs between frameworks, or that some lack, a result for
 * each, named as the configuration's entry for that framework is. */
void awc_name_by_framework(awc_results *results, const GPtrArray *targets,
                           const awc_config *config);

#endif
