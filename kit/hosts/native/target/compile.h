/* Builds a C file as a plugin. That is quick, so it is done afresh for every run: no cache could
 * know all that the user's flags bring in. */
#ifndef AWC_HOSTS_NATIVE_TARGET_COMPILE_H
#define AWC_HOSTS_NATIVE_TARGET_COMPILE_H

#include "system/error.h"

/* Compiles with $CC, or else cc. `kit_flags` come before the user's; either may be NULL. Returns
 * the plugin's path, in a scratch folder. */
char *awc_compile_plugin(const char *source, const char *const *kit_flags, char **user_flags,
                         GError **error);
/* The same for a file with a main. */
char *awc_compile_program(const char *source, char **flags, GError **error);

#endif
