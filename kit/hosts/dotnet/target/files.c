#include "hosts/dotnet/target/files.h"

/* Unity hides a folder with a tilde, as in Samples~. */
#define SKIPPED_FOLDERS "^(bin|obj|node_modules|.*~)$"

bool awc_name_is(const char *name, const char *kind)
{
    return g_regex_match_simple(kind, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static int by_path(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static GPtrArray *find(const char *folder, const char *kind, bool descends)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && awc_name_is(name, kind))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (descends && g_file_test(path, G_FILE_TEST_IS_DIR) &&
                 !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !awc_name_is(name, SKIPPED_FOLDERS))
            g_ptr_array_extend_and_steal(paths, find(path, kind, true));
    }
    g_ptr_array_sort(paths, by_path);
    return paths;
}

GPtrArray *awc_files_in(const char *folder, const char *kind)
{
    return find(folder, kind, false);
}

GPtrArray *awc_files_below(const char *folder, const char *kind)
{
    return find(folder, kind, true);
}
