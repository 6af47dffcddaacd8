/* A task type may not compile with `void`, or with a move-only or an over-aligned result, and no
 * C++ can ask beforehand. So the compiler's messages are read, for a second try without those. */
#ifndef AWC_HOSTS_NATIVE_TARGET_REFUSED_RESULTS_H
#define AWC_HOSTS_NATIVE_TARGET_REFUSED_RESULTS_H

#include <glib.h>
#include <stdbool.h>

/* `refused` is AWC_REFUSED_RESULTS of <awaitcheck/coroutine/tables.hpp>. True if this added to it.
 */
bool awc_note_refused_results(const char *compiler_output, bool may_add_void, GString *refused);
GStrv awc_flags_with_refused_results(char **flags, const GString *refused);

#endif
