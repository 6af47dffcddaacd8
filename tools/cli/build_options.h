/* The options that say how .NET targets are built. */
#ifndef AWC_CLI_BUILD_OPTIONS_H
#define AWC_CLI_BUILD_OPTIONS_H

#include "hosts/host.h"

/* The caller frees the list. */
GOptionEntry *build_options_entries(awc_build_options *build);
/* Splits the lists that were given as one word, and checks the values. */
bool build_options_settle(awc_build_options *build, GError **error);
void build_options_clear(awc_build_options *build);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(awc_build_options, build_options_clear)

#endif
