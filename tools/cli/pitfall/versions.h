/* Derives each version of a pitfall, and what tells them apart, from its one source. */
#ifndef AWC_CLI_PITFALL_VERSIONS_H
#define AWC_CLI_PITFALL_VERSIONS_H

#include "core/observation.h"
#include "gallery.h"

/* What the names of the version's subject, or of its program's class, start with. */
char *version_prefix(const pitfall *entry, const version *chosen, language in);
/* Such as "broken.c". */
char *version_file_name(const version *chosen, language in);
/* A whole file. One in C or C++ includes headers of the gallery. Those in C# hold all that they
 * need, and can be joined end to end. */
char *version_text(const pitfall *entry, const version *chosen, language in, GError **error);

/* Whether a line of that file is the pitfall's own, and not of what it builds on. */
bool version_owns_line(const pitfall *entry, const version *chosen, language in,
                       const awc_location *place);

/* The lines that the fix removes, after "-", and adds, after "+", among their neighbours. */
char **versions_difference(const pitfall *entry, language in);

#endif
