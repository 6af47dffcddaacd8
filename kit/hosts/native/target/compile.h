/* Builds a C or C++ file as a plugin. That is quick, so it is done afresh for every run: no cache
 * could know all that the user's flags bring in. */
#ifndef AWC_HOSTS_NATIVE_TARGET_COMPILE_H
#define AWC_HOSTS_NATIVE_TARGET_COMPILE_H

#include "system/error.h"

#include <stdbool.h>

typedef enum awc_product {
    AWC_PLAIN_PLUGIN,
    AWC_INSTRUMENTED_PLUGIN, /* always by clang */
    AWC_PROGRAM,
} awc_product;

bool awc_is_cxx_source(const char *path);
/* Each compiles with $CC or $CXX, or else cc or c++. `flags` may be NULL. Returns the product's
 * path, in a scratch folder. */
char *awc_compile_program(const char *source, char **flags, GError **error);
/* `refused` starts empty, and goes from a source's plain build to its instrumented one. It gathers
 * the result types that C++ coroutine types do not compile with. */
char *awc_compile_plugin(const char *source, awc_product product, char **flags, GString *refused,
                         GError **error);

#endif
