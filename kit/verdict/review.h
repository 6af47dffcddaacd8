/* Holds the configuration against the results. */
#ifndef AWC_VERDICT_REVIEW_H
#define AWC_VERDICT_REVIEW_H

#include "verdict/policy.h"

/* Adds a gap for each subject of a baseline that is gone. Warns of other entries that match no
 * subject, of waivers and accepted gaps that are stale, and of claims that were not checked. */
void awc_review_config(awc_results *results, const GPtrArray *targets, const awc_policy *policy);

#endif
