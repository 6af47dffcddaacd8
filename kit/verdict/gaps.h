/* Says what was not checked, and whether the user has accepted that. */
#ifndef AWC_VERDICT_GAPS_H
#define AWC_VERDICT_GAPS_H

#include "verdict/policy.h"

/* A gap that is about a whole subject. */
G_GNUC_PRINTF(5, 6)
void awc_add_subject_gap(GPtrArray *gaps, const awc_policy *policy, const char *subject,
                         awc_gap_kind kind, const char *format, ...);

/* `reasons` has a sentence for each rule that has a gap of this kind, and NULL for the others.
 * Rules with the same one share a gap. */
void awc_add_rule_gaps(awc_subject_result *subject, const awc_policy *policy, awc_gap_kind kind,
                       char *const *reasons);

/* The gap of a subject that was not driven: the lead, the reason, and what to do about it. */
void awc_add_undriven_gap(GPtrArray *gaps, const awc_policy *policy,
                          const awc_subject_facts *subject, const char *lead, const char *reason);

#endif
