/* Places a finding that has no line of its own at the member which is most likely at fault. */
#ifndef AWC_VERDICT_MEMBERS_H
#define AWC_VERDICT_MEMBERS_H

#include "verdict/results.h"

/* Unless it is a race, the last step of each other member that may be at fault gets a line too. */
void awc_blame_members(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS]);

#endif
