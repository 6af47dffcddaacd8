/* `awaitcheck init`: copies the starter project. */
#include "command.h"

#include "files.h"
#include "report/phrases.h"
#include "system/shell.h"
#include "system/system.h"

#include <errno.h>

typedef struct starter_file {
    const char *from, *to;
} starter_file;

/* The first of each is the file to check. */
static const starter_file c_starter[] = {
    {"starter/plugin.c", "plugin.c"},
    {"starter/CMakeLists.txt", "CMakeLists.txt"},
    {"starter/workflow.yml", ".github/workflows/awaitcheck.yml"},
    {NULL},
};
static const starter_file cpp_starter[] = {
    {"starter-cpp/check.cpp", "check.cpp"},
    {"starter-cpp/task.hpp", "task.hpp"},
    {"starter-cpp/CMakeLists.txt", "CMakeLists.txt"},
    {"starter/workflow.yml", ".github/workflows/awaitcheck.yml"},
    {NULL},
};

static bool copy_starter_file(const char *name, const char *path, GError **error)
{
    g_autofree char *folder = awc_installed_path("share/awaitcheck");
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
    g_autofree char *language = NULL;
    const GOptionEntry options[] = {
        {"language", 0, 0, G_OPTION_ARG_STRING, &language,
         "c (the default), or cpp for a C++ coroutine type", "NAME"},
        {0},
    };
    const cli_syntax syntax = {
        "DIR", "Writes a working plugin, its CMake file and a CI workflow. Overwrites nothing.",
        NULL, options};
    g_auto(GStrv) folders = cli_parse(&syntax, arguments, &error);
    if (!folders)
        return cli_fail(error);
    if (g_strv_length(folders) != 1 || !*folders[0])
        return cli_refuse("init takes one folder");
    bool is_cpp = g_strcmp0(language, "cpp") == 0;
    if (language && !is_cpp && !g_str_equal(language, "c"))
        return cli_refuse("--language takes c or cpp, not \"%s\"", language);
    const starter_file *starter = is_cpp ? cpp_starter : c_starter;

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; starter[i].from; i++) {
        char *path = g_build_filename(folders[0], starter[i].to, NULL);
        g_ptr_array_add(paths, path);
        if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return cli_refuse("%s is already there; nothing was written", path);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; starter[i].from; i++) {
        if (!copy_starter_file(starter[i].from, paths->pdata[i], &error))
            return cli_fail(error);
        g_string_append_printf(out, "Wrote %s\n", (const char *)paths->pdata[i]);
    }
    g_autofree char *plugin = awc_shell_word(paths->pdata[0]);
    g_string_append_printf(out, "\nCheck it: awaitcheck run %s\n", plugin);
    return cli_print(out, EXIT_PASSED);
}
