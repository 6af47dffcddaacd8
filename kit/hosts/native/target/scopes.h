/* Finds the source line of code in a plugin, through whatever was inlined there. */
#ifndef AWC_HOSTS_NATIVE_TARGET_SCOPES_H
#define AWC_HOSTS_NATIVE_TARGET_SCOPES_H

#include <elfutils/libdwfl.h>
#include <glib.h>
#include <stdbool.h>

/* Whose a source file is. A trace shows the first of these that has a line at the place. */
typedef enum awc_owner {
    AWC_OWNER_USER,
    AWC_OWNER_KIT,
    AWC_OWNER_SYSTEM,
} awc_owner;

/* Its strings last as long as the module. */
typedef struct awc_source_line {
    const char *file, *folder; /* the second is the compiler's, or NULL */
    int line;
    const char *function; /* or NULL */
    awc_owner owner;
} awc_source_line;

typedef struct awc_scopes awc_scopes;

awc_scopes *awc_scopes_new(Dwfl_Module *module);
void awc_scopes_free(awc_scopes *scopes);
/* NULL if there is none. */
Dwarf_Die *awc_scopes_function_at(awc_scopes *scopes, uint64_t offset);
/* False if the debug information has no line there. */
bool awc_scopes_find(awc_scopes *scopes, uint64_t offset, awc_source_line *found);
/* The same, but the line is the one that declares the function, whatever was inlined into it. */
bool awc_scopes_find_function(awc_scopes *scopes, uint64_t offset, awc_source_line *found);
/* A bit for each byte of the plugin, set in C++ that is better shown by its caller's line: above
 * all, that of the standard library's headers. */
GByteArray *awc_scopes_map_standard_code(awc_scopes *scopes);

#endif
