/* Takes one subject through its cases, and keeps what they find. It judges nothing: a failure stops
 * no other case, except from calling a method that is known not to work. */
#ifndef AWC_RUN_COLLECT_H
#define AWC_RUN_COLLECT_H

#include "run/lookahead.h"
#include "verdict/policy.h"

/* `lookahead` may be NULL. */
void awc_collect_facts(awc_open_target *target, awc_subject_facts *subject,
                       const awc_policy *policy, awc_lookahead *lookahead);
/* As far as can be told before any case has run. */
bool awc_may_need_checker(const awc_subject_facts *subject, const awc_policy *policy,
                          awc_checker checker);

#endif
