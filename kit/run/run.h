/* Checks targets. */
#ifndef AWC_RUN_RUN_H
#define AWC_RUN_RUN_H

#include "hosts/host.h"
#include "verdict/results.h"

typedef struct awc_run_options {
    char **targets;
    awc_subject_kind kind;
    char **type_globs; /* each of these three may be NULL */
    char **rule_globs;
    char **cflags;
    awc_build_options build;
    const awc_config *config;
    bool strict;
    bool takes_baseline;         /* see awc_policy */
    unsigned checkers;           /* a bit for each awc_checker; 0 for all that apply */
    unsigned shard, shard_count; /* from 1; 0 for no sharding */
    unsigned jobs;               /* 0 for one a processor */
    unsigned effort;             /* multiplies the work of each search; 0 is 1 */
    const char *replay;          /* a token, or NULL */
    /* Optional. Called on any thread, but on one at a time. */
    void (*progress)(const char *activity, unsigned done, unsigned total, void *data);
    void *progress_data;
} awc_run_options;

/* NULL, with an AWC_ERROR_INPUT, if a target or an option is bad. */
awc_results *awc_run(const awc_run_options *options, GError **error);

/* The command that runs options->replay in one process, for a debugger, with the additions to
 * its environment in `environment`. */
char **awc_replay_command(const awc_run_options *options, char ***environment, GError **error);

#endif
