/* What a run does besides its reports when it is a step of GitHub Actions. */
#ifndef AWC_CLI_GITHUB_ACTIONS_H
#define AWC_CLI_GITHUB_ACTIONS_H

#include "command.h"

#include <stdio.h>

bool on_github(void);
/* The runner would obey a line of a subject's text that looks like a workflow command. */
void github_stop_commands_in(GString *text);
/* Writes the annotations to `stream`, and adds to the step's summary. */
bool github_tell(FILE *stream, const awc_results *results, const awc_report_style *style,
                 GError **error);

#endif
