/* A host makes a target, which is what the user named on the command line, ready for workers to
 * load. Nothing outside this folder asks which host it is. */
#ifndef AWC_HOSTS_HOST_H
#define AWC_HOSTS_HOST_H

#include "config/config.h"
#include "core/channel.h"
#include "core/host_profile.h"
#include "core/observation.h"
#include "core/rule.h"

/* How to start a worker, or a program that a host has built. */
typedef struct awc_launch {
    char **wrapper; /* such as valgrind and its options, or NULL */
    char *program;
    char **arguments;     /* for a worker's `load`; may be NULL for another program */
    char **environment;   /* NAME=VALUE additions, or NULL */
    unsigned patience;    /* multiplies the time limits; 0 is 1 */
    bool fixed_addresses; /* ask for address-space randomisation to be off */
} awc_launch;

void awc_launch_free(awc_launch *launch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(awc_launch, awc_launch_free)

/* How targets are built. Each may be NULL. */
typedef struct awc_build_options {
    char **frameworks; /* check only these */
    char **references; /* assemblies, or folders of them */
    char **defines;    /* conditional symbols of C# source */
    char **properties; /* NAME=VALUE, for MSBuild */
} awc_build_options;

typedef struct awc_target_options {
    char **cflags;
    char **targets; /* all those of the run, or NULL */
    const awc_config *config;
    awc_build_options build;
    awc_subject_kind kind; /* what is wanted; a host may list the other kind too */
} awc_target_options;

/* What one worker loads. A name may stand for several, as a solution does for each framework of
 * each of its projects. */
typedef struct awc_target awc_target;
struct awc_target {
    char *name;      /* as the user typed it, or the path of its project */
    char **files;    /* the source files that were named and compiled together, or NULL */
    char *framework; /* or NULL */
    char *library;   /* with an obstacle: the name of its project or package */
    char *obstacle;  /* why it cannot run here, or NULL */
    const awc_host_profile *host;
    /* Builds what the checker needs. Called at most once for each, and on any thread. Fails with
     * AWC_ERROR_MISSING_TOOL and the install command if the checker is not there. Every
     * checker's worker lists the same subjects in the same order. */
    awc_launch *(*launch)(awc_target *target, awc_checker checker, GError **error);
    /* Optional: completes a failure with files and lines, or from the end of the worker's
     * output. May be called on several threads at once. */
    void (*annotate)(awc_target *target, awc_checker checker, awc_observation *observation,
                     const char *output);
    /* Optional: gives a location the path of its file here, in place of one that the build has
     * disguised. May be called on several threads at once. */
    void (*find_source)(const awc_target *target, awc_location *location);
    /* Optional: places a subject and its members, where its worker could not. The same holds. */
    void (*find_members)(const awc_target *target, awc_description *about);
    void (*free)(awc_target *target);
};

/* Ignores case. `extension` has its dot. */
bool awc_has_extension(const char *name, const char *extension);

/* Whether this installation, on this machine, has the host for a target of this name. */
bool awc_can_check(const char *name);

/* Whether the folder itself has a solution or a project, and so can go without saying. */
bool awc_folder_has_project(const char *folder);

/* Chooses the host by the name, and adds the name's targets, which `options` outlives. It has none
 * if it was compiled with an earlier one. */
bool awc_targets_open(const char *name, const awc_target_options *options, GPtrArray *targets,
                      GError **error);

/* The text of an adapter to start from, for one type of the target. */
char *awc_target_adapter(const char *name, const awc_target_options *options, const char *type,
                         GError **error);

/* A source file that runs by itself, and not in a worker. */
typedef struct awc_program {
    const char *source; /* C# is built once for each path, so that has to change with the text */
    char **cflags;
    /* For C#: NAME.cs, whose class NAME has the entry point, beside NAME.runtimeconfig.json. */
    const char *launcher;
} awc_program;

typedef struct awc_host_table {
    awc_host_profile profile;
    const char *built_in;     /* the target that is no file */
    const char *file_pattern; /* a regular expression for the names of the others, in any case */
    const char
        *project_pattern; /* the same for its project files; a host with them takes folders */
    bool (*open)(const char *name, const awc_target_options *options, GPtrArray *targets,
                 GError **error);
    /* If the profile has adapters. */
    char *(*write_adapter)(const char *name, const awc_target_options *options, const char *type,
                           GError **error);
    awc_launch *(*build_program)(const awc_program *program, GError **error);
    /* Optional: whether the kit was built with this host, and the machine has its tools. */
    bool (*is_available)(void);
} awc_host_table;

extern const awc_host_table awc_native_host, awc_dotnet_host;

/* The host of a target of this name, or NULL. */
const awc_host_table *awc_host_of(const char *name);

#endif
