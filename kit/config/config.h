/* awaitcheck.yaml. */
#ifndef AWC_CONFIG_CONFIG_H
#define AWC_CONFIG_CONFIG_H

#include "config/gap_kinds.h"
#include "config/reach.h"
#include "system/error.h"

#include <stdbool.h>

#define AWC_CONFIG_NAME "awaitcheck.yaml"
/* How the reason of a waiver starts that `awaitcheck baseline` has written. */
#define AWC_BASELINE_REASON "Baseline: "

/* Separates the names or globs of an entry that is for several. */
#define AWC_PATTERN_SEPARATOR " | "

/* One entry under `subjects`. Claims and rule ids have been checked against the spec. */
typedef struct awc_config_entry {
    char *pattern;
    int line;
    GPtrArray *claims;   /* char * */
    GHashTable *waivers; /* rule id to reason */
    GHashTable *traits;  /* rule id to the value that a baseline recorded */
    GHashTable *reach;   /* rule id to the text of an awc_reach */
    GHashTable *gaps;    /* rule id, or AWC_WHOLE_SUBJECT, to the text of the kinds accepted */
    char *baseline;      /* the target that it was taken from, "" if unknown; or NULL */
    char *adapter;       /* an absolute path, or NULL */
    const char *role;    /* the name of the one that is declared, or NULL */
    GPtrArray *members;  /* char *: "part=Member" */
    char *exclusion;     /* the reason, or NULL */
} awc_config_entry;

typedef struct awc_config {
    char *path;         /* NULL if there is no file */
    GPtrArray *entries; /* in the file's order */
    GHashTable *views;  /* from a framework to the awc_config for it */
} awc_config;

/* With a NULL path, reads awaitcheck.yaml in the working folder, if it is there. */
awc_config *awc_config_load(const char *path, GError **error);
/* The same for the content of the file at `path`. */
awc_config *awc_config_parse(const char *path, const GString *text, GError **error);
void awc_config_free(awc_config *config);

/* "Acme.Job (net8.0)": the pattern of an entry that is for one target framework. */
char *awc_in_framework(const char *name, const char *framework);
/* The configuration in which that framework's entries apply, and come last. It is freed with
 * `config`, which it is if `framework` is NULL. May be called on any thread. */
const awc_config *awc_config_for(const awc_config *config, const char *framework);

/* True if an entry has this very pattern. */
bool awc_config_has_entry(const awc_config *config, const char *pattern);
bool awc_config_entry_matches(const awc_config_entry *entry, const char *subject);

/* Over all entries that match the subject; a later entry wins. NULL where none says anything. */
bool awc_config_claims(const awc_config *config, const char *subject, const char *claim);
const char *awc_config_waiver(const awc_config *config, const char *subject, const char *rule);
const char *awc_config_trait(const awc_config *config, const char *subject, const char *rule);
const char *awc_config_baseline(const awc_config *config, const char *subject);
/* False if none is recorded. */
bool awc_config_reach(const awc_config *config, const char *subject, const char *rule,
                      awc_reach *reach);
/* A bit for each awc_gap_kind that is accepted under this name. */
unsigned awc_config_gaps(const awc_config *config, const char *subject, const char *name);
const char *awc_config_exclusion(const awc_config *config, const char *subject);

#endif
