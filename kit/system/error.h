/* Errors that end a run, or part of one. Each message is one line that names the cause. */
#ifndef AWC_SYSTEM_ERROR_H
#define AWC_SYSTEM_ERROR_H

#include <glib.h>

#define AWC_ERROR g_quark_from_static_string("awaitcheck")

enum {
    AWC_ERROR_INPUT,        /* exit status 2 */
    AWC_ERROR_MISSING_TOOL, /* exit status 3 */
};

/* Levenshtein's, ignoring case. */
size_t awc_edit_distance(const char *from, const char *to);
/* The nearest of `candidates`, which end at NULL, as ` Did you mean "x"?`; or "". */
char *awc_suggest(const char *typed, const char *const *candidates);
/* Quoted only if it has to be. */
char *awc_shell_word(const char *text);
/* A target as an operand of a command. */
char *awc_shell_path(const char *path);

#endif
