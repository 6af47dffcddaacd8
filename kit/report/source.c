#include "report/source.h"

#include <glib.h>

enum {
    LONGEST_LINE = 400,
    LONGEST_QUOTE = 130
};

char *awc_source_text(const awc_location *location)
{
    if (location->line < 1 || !g_file_test(location->file, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(location->file, FALSE, NULL);
    const char *at = file ? g_mapped_file_get_contents(file) : NULL;
    const char *end = at ? at + g_mapped_file_get_length(file) : NULL;
    for (int line = 1; at && line < location->line; line++) {
        at = memchr(at, '\n', (size_t)(end - at));
        at = at ? at + 1 : NULL;
    }
    if (!at)
        return NULL;
    g_autofree char *text = g_strndup(at, MIN((size_t)(end - at), LONGEST_LINE));
    text[strcspn(text, "\n")] = '\0';
    g_strstrip(text);
    awc_end_at_word(text, LONGEST_QUOTE);
    return *text ? g_utf8_make_valid(text, -1) : NULL;
}
