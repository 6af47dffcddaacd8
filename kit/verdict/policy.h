/* What --strict and the configuration make of a broken rule or an observed trait. */
#ifndef AWC_VERDICT_POLICY_H
#define AWC_VERDICT_POLICY_H

#include "config/config.h"
#include "verdict/results.h"

/* Sets the finding's verdict, and its reason. */
void awc_policy_weigh(awc_finding *finding, const awc_config *config, const char *subject,
                      bool strict);

/* Why the trait's value is a failure, or NULL. `values` has one for each form, or NULL. */
char *awc_policy_trait_objection(const awc_rule *rule, char *const *values, const char *value,
                                 const awc_config *config, const char *subject);

/* Warns of waivers that waive nothing, claims that were not checked, and entries that match none
 * of `known_subjects`, which ends at NULL. */
void awc_policy_review(awc_results *results, const awc_config *config,
                       const char *const *known_subjects);

#endif
