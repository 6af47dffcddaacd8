/* The files that a run reads, which nothing that it writes may replace. */
#ifndef AWC_CLI_INPUTS_H
#define AWC_CLI_INPUTS_H

#include "selection.h"

bool inputs_include(const selection *inputs, const char *path);
/* `--output *.cs` and a forgotten file name both put a source file in the report's place. */
bool is_name_of_code(const char *path);
/* Lists the files that the command line and the configuration name, and then the `reports`, for an
 * incremental build. */
bool inputs_write_depfile(const char *path, const selection *inputs, char **reports,
                          GError **error);

#endif
