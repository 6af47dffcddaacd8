/* A target is what the user named on the command line, made ready for workers to load. */
#ifndef AWC_HOSTS_HOST_H
#define AWC_HOSTS_HOST_H

#include "config/config.h"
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
    char **type_globs; /* --type, or NULL */
    const awc_config *config;
} awc_target_options;

typedef struct awc_target awc_target;
struct awc_target {
    char *name; /* as the user typed it */
    bool managed;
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

/* `reference`, or a .c or .so file that exists. */
awc_target *awc_native_target_open(const char *name, const awc_target_options *options,
                                   GError **error);
/* `bcl`, or a .cs, .dll or .nupkg file that exists. */
awc_target *awc_dotnet_target_open(const char *name, const awc_target_options *options,
                                   GError **error);

#endif
