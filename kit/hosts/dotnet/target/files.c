#include "hosts/dotnet/target/files.h"

/* Unity hides a folder with a tilde, as in Samples~. */
#define SKIPPED_FOLDERS "^(bin|obj|node_modules|.*~)$"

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
    awc_sort_paths(paths);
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
