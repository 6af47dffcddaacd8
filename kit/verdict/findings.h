/* Turns a cause, or a trait that the user objects to, into a finding. */
#ifndef AWC_VERDICT_FINDINGS_H
#define AWC_VERDICT_FINDINGS_H

#include "verdict/causes.h"

awc_finding *awc_add_cause_finding(awc_subject_result *report, const awc_subject_facts *subject,
                                   const awc_policy *policy, const awc_cause *cause);
/* Takes `objection`. */
awc_finding *awc_add_trait_finding(awc_subject_result *report, const awc_subject_facts *subject,
                                   const awc_policy *policy, const awc_fact *example,
                                   char *objection);

#endif
