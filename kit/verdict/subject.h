/* Gives each rule of one subject its verdict. */
#ifndef AWC_VERDICT_SUBJECT_H
#define AWC_VERDICT_SUBJECT_H

#include "verdict/policy.h"

void awc_judge_subject(awc_results *results, const awc_subject_facts *subject,
                       const awc_policy *policy);

#endif
