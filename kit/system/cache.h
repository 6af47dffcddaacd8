/* Build products, kept by a hash of all that went into them. */
#ifndef AWC_SYSTEM_CACHE_H
#define AWC_SYSTEM_CACHE_H

#include "system/error.h"

#include <stdbool.h>

typedef struct awc_cache_key awc_cache_key;

/* The key starts with `kind` and this build of the kit. */
awc_cache_key *awc_cache_key_new(const char *kind);
void awc_cache_key_free(awc_cache_key *key);
void awc_cache_key_add_text(awc_cache_key *key, const char *text);
/* Adds the file's content. */
bool awc_cache_key_add_file(awc_cache_key *key, const char *path, GError **error);
/* Adds its path, size and times: for the files of a compiler, which are large and installed. */
void awc_cache_key_add_tool(awc_cache_key *key, const char *path);

/* Fills an empty folder, which is renamed afterwards, so its path must not be stored in it. */
typedef bool awc_cache_fill(const char *folder, void *data, GError **error);

/* Frees the key and returns the entry's folder, filled now or earlier. It stays whole until this
 * process ends. */
char *awc_cache_entry(awc_cache_key *key, awc_cache_fill *fill, void *data, GError **error);

#endif
