/* Works out what to tell a worker from the facts so far. */
#ifndef AWC_RUN_BRIEFING_H
#define AWC_RUN_BRIEFING_H

#include "verdict/policy.h"

/* For the case of `rule`. Leaves `starts_cold` and `blocking_ways` as they are. */
void awc_brief(awc_briefing *briefing, const awc_subject_facts *subject, const awc_policy *policy,
               int rule, awc_form form);
/* Adds to the briefing so that the search which ended at `failure` can go on past it. False if the
 * case is no search, or there is nothing to add. */
bool awc_brief_past(awc_briefing *briefing, const awc_fact *failure);
/* In all that can differ between two for one variant. */
bool awc_briefings_are_equal(const awc_briefing *first, const awc_briefing *second);

#endif
