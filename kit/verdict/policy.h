/* What the user has asked for and accepted: the options and the configuration. */
#ifndef AWC_VERDICT_POLICY_H
#define AWC_VERDICT_POLICY_H

#include "config/config.h"
#include "verdict/facts.h"
#include "verdict/results.h"
#include "verdict/token.h"

typedef struct awc_policy {
    const awc_config *config;
    bool strict;
    bool takes_baseline; /* every finding is about to be waived, and every trait recorded anew */
    bool selected[AWC_RULE_COUNT]; /* their prerequisites run too, and are reported if they fail */
    unsigned checkers;
    char **type_globs;           /* or NULL */
    unsigned shard, shard_count; /* from 1; 0 for no sharding */
    const awc_token *replay;     /* or NULL */
    awc_subject_kind kind;
    unsigned extra_effort; /* see awc_briefing */
} awc_policy;

/* With the configuration's entries for a target framework, which may be NULL. */
awc_policy awc_policy_for(const awc_policy *policy, const char *framework);

/* Why the rule does not apply to the subject, whatever its cases find; or NULL. */
char *awc_policy_exemption(const awc_policy *policy, const awc_subject_facts *subject, int rule);
/* That, or why the facts so far leave nothing for the rule to check; or NULL. */
char *awc_policy_skip_reason(const awc_policy *policy, const awc_subject_facts *subject, int rule);

bool awc_policy_has_baseline(const awc_policy *policy, const char *subject);
/* The reason for which a finding of the rule is accepted, or NULL. */
const char *awc_policy_waiver(const awc_policy *policy, const char *subject, const awc_rule *rule);
/* Why breaking this should rule would fail; or NULL. */
char *awc_policy_binding(const awc_policy *policy, const char *subject, const awc_rule *rule);
/* Why the trait's value is a failure, or NULL. `values` has one for each form, or NULL. */
char *awc_policy_trait_objection(const awc_policy *policy, const char *subject,
                                 const awc_rule *rule, const char *const *values,
                                 const char *value);

#endif
