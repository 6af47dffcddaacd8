#include "files.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>

static char *folder;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("awaitcheck-test-XXXXXX", NULL);
        cr_assert_not_null(folder);
        atexit(remove_folder);
    }
    return folder;
}

char *binary_file(const char *name, const char *bytes, size_t size)
{
    char *path = g_build_filename(test_folder(), name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0755);
    cr_assert(g_file_set_contents(path, bytes, (gssize)size, NULL));
    return path;
}

char *test_file(const char *name, const char *content)
{
    return binary_file(name, content, strlen(content));
}

bool test_file_exists(const char *name)
{
    g_autofree char *path = g_build_filename(test_folder(), name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *read_binary_file(const char *name, size_t *size)
{
    g_autofree char *path = g_canonicalize_filename(name, test_folder());
    char *content = NULL;
    cr_assert(g_file_get_contents(path, &content, size, NULL), "cannot read %s", path);
    return content;
}

char *read_file(const char *name)
{
    return read_binary_file(name, NULL);
}

char *replaced(const char *text, const char *from, const char *to)
{
    GString *copy = g_string_new(text);
    cr_assert(g_string_replace(copy, from, to, 0), "there is no \"%s\" to replace", from);
    return g_string_free(copy, FALSE);
}
