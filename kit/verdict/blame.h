/* Points a finding at the line that is at fault, with advice that fits what happened there. */
#ifndef AWC_VERDICT_BLAME_H
#define AWC_VERDICT_BLAME_H

#include "verdict/race.h"
#include "verdict/results.h"

/* True if its trace is that of a schedule which the explorer chose. */
bool awc_finding_is_race(const awc_finding *finding);
/* With no victim if the finding is no race. */
awc_race awc_race_of(const awc_finding *finding);
/* The finding has its trace, its rule's advice, and the place where the case failed, if any. */
void awc_assign_blame(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS]);

#endif
