#include "system/spelling.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    MAX_COMPARED = 128
};

size_t awc_edit_distance(const char *from, const char *to)
{
    size_t length = strnlen(to, MAX_COMPARED);
    size_t row[MAX_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; from[i] && i < MAX_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(from[i]) != g_ascii_tolower(to[j]));
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], row[j + 1]) + 1);
        }
    }
    return row[length];
}

char *awc_suggest(const char *typed, const char *const *candidates)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (; *candidates; candidates++) {
        size_t cost = awc_edit_distance(typed, *candidates);
        /* Part of a name is a better clue than its spelling. */
        if (strlen(typed) > 3 && strstr(*candidates, typed))
            cost = MIN(cost, 2);
        bool is_near = cost <= 2 || 2 * cost <= MAX(strlen(typed), strlen(*candidates));
        if (is_near && cost < least) {
            least = cost;
            nearest = *candidates;
        }
    }
    return nearest ? g_strdup_printf(" Did you mean \"%s\"?", nearest) : g_strdup("");
}
