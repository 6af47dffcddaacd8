/* Which reports a run writes, and where. */
#ifndef AWC_CLI_OUTPUTS_H
#define AWC_CLI_OUTPUTS_H

#include "selection.h"

GArray *outputs_new(void);
/* The GOptionArgFunc of --format and of --output, which pair up in the order given. */
gboolean outputs_add_format(const char *option, const char *name, void *outputs, GError **error);
gboolean outputs_add_path(const char *option, const char *path, void *outputs, GError **error);
/* Fills in what was left out, and refuses what could not be written or would destroy an input. */
bool outputs_settle(GArray *outputs, const selection *inputs, GError **error);
/* Writes every report that it can. Returns the exit status. */
int outputs_write(const GArray *outputs, const awc_results *results, bool verbose);
/* The paths of those that go to files. */
char **outputs_files(const GArray *outputs);

#endif
