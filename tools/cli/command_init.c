/* `awaitcheck init`: copies the starter project. */
#include "command.h"

#include "files.h"
#include "report/phrases.h"
#include "system/system.h"

#include <errno.h>

static const struct {
    const char *from, *to;
} starter[] = {
    {"plugin.c", "plugin.c"},
    {"CMakeLists.txt", "CMakeLists.txt"},
    {"workflow.yml", ".github/workflows/awaitcheck.yml"},
};

static bool copy_starter_file(const char *name, const char *path, GError **error)
{
    g_autofree char *folder = awc_installed_path("share/awaitcheck/starter");
    g_autofree char *source = g_build_filename(folder, name, NULL);
    g_autofree char *content = NULL;
    if (!g_file_get_contents(source, &content, NULL, error))
        return false;
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return cli_error(error, "cannot make %s: %s", parent, g_strerror(errno));
    g_autoptr(GString) text = g_string_new(content);
    return file_replace(path, text, error);
}

int command_init(char **arguments)
{
    GError *error = NULL;
    const cli_syntax syntax = {
        "DIR", "Writes a working plugin, its CMake file and a CI workflow. Overwrites nothing."};
    g_auto(GStrv) folders = cli_parse(&syntax, arguments, &error);
    if (!folders)
        return cli_fail(error);
    if (g_strv_length(folders) != 1 || !*folders[0])
        return cli_refuse("init takes one folder");

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(starter); i++) {
        char *path = g_build_filename(folders[0], starter[i].to, NULL);
        g_ptr_array_add(paths, path);
        if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return cli_refuse("%s is already there; nothing was written", path);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(starter); i++) {
        if (!copy_starter_file(starter[i].from, paths->pdata[i], &error))
            return cli_fail(error);
        g_string_append_printf(out, "Wrote %s\n", (const char *)paths->pdata[i]);
    }
    g_autofree char *plugin = awc_shell_word(paths->pdata[0]);
    g_string_append_printf(out, "\nCheck it: awaitcheck run %s\n", plugin);
    return cli_print(out, EXIT_PASSED);
}
