/* Which rules and subjects a run's options ask for. `targets` holds awc_target_facts pointers. */
#ifndef AWC_VERDICT_SELECTION_H
#define AWC_VERDICT_SELECTION_H

#include "verdict/policy.h"

/* Sets policy->selected from its checkers or its token. `globs` may be NULL. */
bool awc_select_rules(awc_policy *policy, char **globs, GError **error);
/* Sets each subject's treatment. */
void awc_select_subjects(const awc_policy *policy, const GPtrArray *targets);
bool awc_is_asked_for(const awc_policy *policy, const char *subject);

/* The names of all subjects, ending at NULL. Free only the array. */
const char **awc_subject_names(const GPtrArray *targets);

#endif
