/* What a mistyped name may have meant. */
#ifndef AWC_SYSTEM_SPELLING_H
#define AWC_SYSTEM_SPELLING_H

#include <glib.h>

/* Levenshtein's, ignoring case. */
size_t awc_edit_distance(const char *from, const char *to);
/* The nearest of `candidates`, which end at NULL, as ` Did you mean "x"?`; "" if none is near. */
char *awc_suggest(const char *typed, const char *const *candidates);

#endif
