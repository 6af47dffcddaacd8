/* The options that say what to check, which `run` and `baseline` share. */
#ifndef AWC_CLI_SELECTION_H
#define AWC_CLI_SELECTION_H

#include "command.h"
#include "run/run.h"

typedef struct selection {
    awc_run_options run;
    char *config_path;
    awc_config *config;
} selection;

/* Parses these options and the syntax's own, the targets, and the flags after "--". */
bool selection_parse(selection *chosen, cli_syntax syntax, char **arguments, GError **error);
/* Runs the checks, showing progress on stderr. */
awc_results *selection_check(selection *chosen, GError **error);
void selection_clear(selection *chosen);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(selection, selection_clear)

#endif
