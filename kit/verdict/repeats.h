/* Keeps a trace from repeating what the summary above it says. */
#ifndef AWC_VERDICT_REPEATS_H
#define AWC_VERDICT_REPEATS_H

#include "core/observation.h"

/* Takes out of a step the remark in parentheses, such as an exception's text, that `summary` has.
 */
void awc_drop_repeated_remark(awc_event *event, const char *summary);

#endif
