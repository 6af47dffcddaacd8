/* A plugin's symbols and debug information. Offsets count from the address that it is loaded at. */
#ifndef AWC_HOSTS_NATIVE_TARGET_SYMBOLS_H
#define AWC_HOSTS_NATIVE_TARGET_SYMBOLS_H

#include "core/channel.h"
#include "hosts/native/target/scopes.h"

#include <glib.h>

typedef struct awc_symbols awc_symbols;

/* A file that cannot be read gives one that knows nothing. */
awc_symbols *awc_symbols_open(const char *path);
void awc_symbols_free(awc_symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(awc_symbols, awc_symbols_free)

/* Fills in the file and line of the location's address, if it has one. */
void awc_symbols_locate(awc_symbols *symbols, awc_location *location);
/* Fills in the file and line that declare the function at the location's address. */
void awc_symbols_locate_function(awc_symbols *symbols, awc_location *location);
/* Fills in the places of a coroutine type and its members, from the two functions of the
 * kit's that its worker gave as its members. */
void awc_symbols_locate_cpp_type(awc_symbols *symbols, awc_description *about);
/* "file.c:12", or else the offset. */
char *awc_symbols_line(awc_symbols *symbols, uint64_t offset);
/* Code with no line is the system's. */
awc_owner awc_symbols_owner(awc_symbols *symbols, uint64_t offset);
/* As awc_scopes_map_standard_code. */
GByteArray *awc_symbols_map_standard_code(awc_symbols *symbols);
/* The function of that line, inlined or not. */
const char *awc_symbols_function(awc_symbols *symbols, uint64_t offset);
/* Rewrites each "{0x...}" in the text as a line, and each "{&0x...}" as a symbol's name. */
void awc_symbols_expand(awc_symbols *symbols, char *text, size_t size);

/* A clause that names a source file which was compiled without -fsanitize=thread, or NULL. */
char *awc_symbols_find_uninstrumented(awc_symbols *symbols);
bool awc_symbols_have_gcc_instrumentation(awc_symbols *symbols);
bool awc_symbols_have_dwarf5(awc_symbols *symbols);

#endif
