/* The one place that judges. */
#ifndef AWC_VERDICT_JUDGE_H
#define AWC_VERDICT_JUDGE_H

#include "verdict/policy.h"

/* Turns the spec, the facts and the policy into findings, gaps and the exit status. It runs
 * nothing and changes nothing. `targets` holds awc_target_facts pointers. */
awc_results *awc_judge(const GPtrArray *targets, const awc_policy *policy);

#endif
