/* A host makes a target, which is what the user named on the command line, ready for workers to
 * load. Nothing outside this folder asks which host it is. */
#ifndef AWC_HOSTS_HOST_H
#define AWC_HOSTS_HOST_H

#include "config/config.h"
#include "core/host_profile.h"
#include "core/observation.h"
#include "core/rule.h"

/* How to start a worker. */
typedef struct awc_launch {
    char **wrapper;       /* such as valgrind and its options, or NULL */
    char *program;        /* the worker */
    char **arguments;     /* for its `load` */
    char **environment;   /* NAME=VALUE additions, or NULL */
    unsigned patience;    /* multiplies the time limits; 0 is 1 */
    bool fixed_addresses; /* ask for address-space randomisation to be off */
} awc_launch;

void awc_launch_free(awc_launch *launch);

typedef struct awc_target_options {
    char **cflags;
    char **targets; /* all those of the run, or NULL */
    const awc_config *config;
} awc_target_options;

typedef struct awc_target awc_target;
struct awc_target {
    char *name; /* as the user typed it */
    const awc_host_profile *host;
    /* Builds what the checker needs. Called at most once for each, and on any thread. Fails with
     * AWC_ERROR_MISSING_TOOL and the install command if the checker is not there. Every
     * checker's worker lists the same subjects in the same order. */
    awc_launch *(*launch)(awc_target *target, awc_checker checker, GError **error);
    /* Optional: completes a failure with files and lines, or from the end of the worker's
     * output. May be called on several threads at once. */
    void (*annotate)(awc_target *target, awc_checker checker, awc_observation *observation,
                     const char *output);
    void (*free)(awc_target *target);
};

/* Ignores case. `extension` has its dot. */
bool awc_has_extension(const char *name, const char *extension);

/* Chooses by the name. `options` outlives the target. */
awc_target *awc_target_open(const char *name, const awc_target_options *options, GError **error);

/* The text of an adapter to start from, for one type of the target. */
char *awc_target_adapter(const char *name, const char *type, GError **error);

typedef struct awc_host_table {
    awc_host_profile profile;
    const char *built_in;     /* the target that is no file */
    const char *file_pattern; /* a regular expression for the names of the others, in any case */
    awc_target *(*open)(const char *name, const awc_target_options *options, GError **error);
    /* If the profile has adapters. */
    char *(*write_adapter)(const char *name, const char *type, GError **error);
} awc_host_table;

extern const awc_host_table awc_native_host, awc_dotnet_host;

/* The host of a target of this name, or NULL. */
const awc_host_table *awc_host_of(const char *name);

#endif
