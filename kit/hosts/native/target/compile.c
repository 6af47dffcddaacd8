#include "hosts/native/target/compile.h"

#include "system/system.h"

static void add_words(GPtrArray *argv, const char *const *words)
{
    for (; words && *words; words++)
        g_ptr_array_add(argv, (char *)*words);
}

static char *first_error(const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (strstr(*line, "error: ") || strstr(*line, "ld: "))
            return g_strdup(*line);
    }
    return g_strdup(lines[0] ? lines[0] : "the compiler gave no message");
}

static char *compile(const char *source, bool as_plugin, const char *const *kit_flags,
                     char **user_flags, GError **error)
{
    g_autofree char *folder = awc_scratch_folder(error);
    if (!folder)
        return NULL;
    g_autofree char *product = g_build_filename(folder, as_plugin ? "plugin.so" : "program", NULL);
    g_autofree char *headers = awc_installed_path("include");
    g_autofree char *input = g_str_has_prefix(source, "-") || g_str_has_prefix(source, "@")
                                 ? g_strconcat("./", source, NULL)
                                 : g_strdup(source);
    const char *chosen = g_getenv("CC");
    g_auto(GStrv) compiler = NULL;
    if (!chosen || !g_shell_parse_argv(chosen, NULL, &compiler, NULL))
        compiler = g_strsplit("cc", " ", -1);

    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    add_words(argv, (const char *const *)compiler);
    if (as_plugin)
        g_ptr_array_add(argv, "-shared");
    /* Valgrind 3.19 cannot read clang's DWARF 5. */
    add_words(argv,
              (const char *const[]){"-fPIC", "-pthread", "-O1", "-gdwarf-4", "-pipe",
                                    "-Werror=implicit-function-declaration", "-I", headers, NULL});
    add_words(argv, kit_flags);
    add_words(argv, (const char *const[]){"-o", product, "-x", "c", input, "-x", "none", NULL});
    add_words(argv, (const char *const *)user_flags);
    g_ptr_array_add(argv, NULL);

    g_autofree char *temporary = g_strconcat("TMPDIR=", folder, NULL);
    g_autofree char *output = NULL;
    int status = awc_run_tool((const char *const *)argv->pdata,
                              (const char *const[]){"LC_ALL=C", temporary, NULL}, &output, NULL);
    if (status == 0)
        return g_steal_pointer(&product);
    if (status < 0) {
        g_set_error(
            error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
            "%s: the C compiler %s cannot be run; set CC, or install one with: apt install gcc",
            source, compiler[0]);
    } else {
        g_autofree char *message = first_error(output);
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s does not compile: %s", source, message);
    }
    return NULL;
}

char *awc_compile_plugin(const char *source, const char *const *kit_flags, char **user_flags,
                         GError **error)
{
    return compile(source, true, kit_flags, user_flags, error);
}

char *awc_compile_program(const char *source, char **flags, GError **error)
{
    return compile(source, false, NULL, flags, error);
}
