/* awaitcheck.yaml. */
#ifndef AWC_CONFIG_CONFIG_H
#define AWC_CONFIG_CONFIG_H

#include "system/error.h"

#include <stdbool.h>

#define AWC_CONFIG_NAME "awaitcheck.yaml"

/* One entry under `subjects`. Claims and rule ids have been checked against the spec. */
typedef struct awc_config_entry {
    char *pattern;
    int line;
    GPtrArray *claims;   /* char * */
    GHashTable *waivers; /* rule id to reason */
    GHashTable *traits;  /* rule id to the value that a baseline recorded */
    char *adapter;       /* an absolute path, or NULL */
    char *exclusion;     /* the reason, or NULL */
} awc_config_entry;

typedef struct awc_config {
    char *path;         /* NULL if there is no file */
    GPtrArray *entries; /* in the file's order */
} awc_config;

/* With a NULL path, reads awaitcheck.yaml in the working folder, if it is there. */
awc_config *awc_config_load(const char *path, GError **error);
/* The same for the content of the file at `path`. */
awc_config *awc_config_parse(const char *path, const GString *text, GError **error);
void awc_config_free(awc_config *config);

bool awc_config_entry_matches(const awc_config_entry *entry, const char *subject);

/* Over all entries that match the subject; a later entry wins. NULL where none says anything. */
bool awc_config_claims(const awc_config *config, const char *subject, const char *claim);
const char *awc_config_waiver(const awc_config *config, const char *subject, const char *rule);
const char *awc_config_trait(const awc_config *config, const char *subject, const char *rule);
const char *awc_config_exclusion(const awc_config *config, const char *subject);

#endif
