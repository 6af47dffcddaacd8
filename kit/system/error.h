/* Errors that end a run, or part of one. Each message is one line that names the cause. */
#ifndef AWC_SYSTEM_ERROR_H
#define AWC_SYSTEM_ERROR_H

#include <glib.h>

#define AWC_ERROR g_quark_from_static_string("awaitcheck")

enum {
    AWC_ERROR_INPUT,        /* exit status 2 */
    AWC_ERROR_MISSING_TOOL, /* exit status 3 */
};

#endif
