/* Which rule a failure breaks, by the spec alone. */
#ifndef AWC_VERDICT_FILING_H
#define AWC_VERDICT_FILING_H

#include "verdict/facts.h"

int awc_rule_broken_by(const awc_subject_facts *subject, const awc_fact *failure);

#endif
