/* One configuration may serve several targets. These tell whether an entry that matches no subject
 * was meant for this run. `names` are those of the run's subjects. */
#ifndef AWC_VERDICT_OWNERSHIP_H
#define AWC_VERDICT_OWNERSHIP_H

#include "verdict/policy.h"

/* A target's name as a baseline records it: without its folder, or a package's version. */
char *awc_baseline_target_name(const char *target, awc_subject_kind kind);

/* One file serves both kinds of run, and neither sees the other's subjects. */
awc_subject_kind awc_kind_of_entry(const awc_config_entry *entry);

/* For an entry with a baseline: it was taken from a target of this run, in any of its forms;
 * or the file lies beside a target that has none, and so may have been renamed. */
bool awc_baseline_is_ours(const awc_config_entry *entry, const GPtrArray *targets,
                          const awc_policy *policy);
/* For any other: it is nearly a subject's name, or the file lies beside a target and has nothing
 * that applies. */
bool awc_entry_seems_ours(const awc_config_entry *entry, const GPtrArray *targets,
                          const char *const *names, const awc_config *config);

#endif
