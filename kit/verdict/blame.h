/* Points a finding at the line that is at fault, with advice that fits what happened there. */
#ifndef AWC_VERDICT_BLAME_H
#define AWC_VERDICT_BLAME_H

#include "verdict/results.h"

/* The finding has its trace, its rule's advice, and the place where the case failed, if any. */
void awc_assign_blame(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS]);

#endif
