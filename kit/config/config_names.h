/* The names from the spec that a user may type. Each list ends at NULL and lives for ever. */
#ifndef AWC_CONFIG_CONFIG_NAMES_H
#define AWC_CONFIG_CONFIG_NAMES_H

const char *const *awc_config_rule_names(void);
const char *const *awc_config_trait_names(void);
const char *const *awc_config_claim_names(void);

/* The index of `typed` in `names`, in any letter case; or -1. */
int awc_config_find_name(const char *const *names, const char *typed);

#endif
