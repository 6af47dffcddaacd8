/* Places a finding that has no line of its own at the member which is most likely at fault. */
#ifndef AWC_VERDICT_MEMBERS_H
#define AWC_VERDICT_MEMBERS_H

#include "verdict/results.h"

void awc_blame_member(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS]);
/* Gives a line to the last step of each other member that the rule names, and to the last of all,
 * whose answer the finding is likely to be about. */
void awc_point_out_members(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS]);

#endif
