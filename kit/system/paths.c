#include "system/paths.h"

#include <stdlib.h>
#include <string.h>

char *awc_real_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : g_canonicalize_filename(path, NULL);
}

char **awc_paths_upwards(const char *path)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    for (char *end = strchr(whole, 0); end; end = strrchr(whole, '/')) {
        *end = 0;
        g_strv_builder_add(paths, *whole ? whole : "/");
    }
    return g_strv_builder_end(paths);
}

char *awc_path_below(const char *root, const char *path)
{
    g_autofree char *folder = g_canonicalize_filename(root ? root : ".", NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(whole, folder, length) != 0 || whole[length] != '/')
        return NULL;
    return g_strdup(whole + length + 1);
}

char *awc_path_from_here(const char *path)
{
    char *below = awc_path_below(NULL, path);
    return below ? below : g_strdup(path);
}

bool awc_name_is(const char *name, const char *kind)
{
    return g_regex_match_simple(kind, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static int by_path(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

void awc_sort_paths(GPtrArray *paths)
{
    g_ptr_array_sort(paths, by_path);
}
