/* The installed gallery: a page and its sources for each pitfall. cases/pitfalls/README.md gives
 * their format. */
#ifndef AWC_CLI_PITFALL_GALLERY_H
#define AWC_CLI_PITFALL_GALLERY_H

#include "core/rule.h"

#include <glib.h>
#include <stdbool.h>

typedef enum language {
    LANGUAGE_C,
    LANGUAGE_CSHARP,
    LANGUAGE_CPP,
    LANGUAGE_COUNT,
} language;

extern const char *const language_names[LANGUAGE_COUNT];
extern const char *const language_extensions[LANGUAGE_COUNT];

/* One way to read the `#if` lines of a source. */
typedef struct version {
    char *symbol;
    char *label;
    bool fails;
} version;

/* Every pitfall has these two versions first. */
enum {
    BROKEN,
    FIXED,
};

typedef struct pitfall {
    char *name, *title;
    char *symptom, *cause, *fix, *source;
    const awc_rule *rule;
    char *failure; /* a word for it, such as "hangs" */
    GRegex *sign;  /* of the documented reason, in what a failing version reports */
    bool struct_only;
    GArray *versions;
    char *code[LANGUAGE_COUNT]; /* either C and C#, or C++; the others are NULL */
} pitfall;

/* The pitfall pointers, by name. */
GPtrArray *gallery_load(GError **error);
/* `name` may be "", for the folder itself. */
char *gallery_path(const char *name);
char *gallery_read(const char *name, GError **error);

static inline const version *version_at(const pitfall *entry, guint index)
{
    return &g_array_index(entry->versions, version, index);
}

/* A program shows its own outcome. Any other source is a subject, which the rule judges. */
bool pitfall_is_program(const pitfall *entry, language in);

#endif
