#include "hosts/native/target/compile.h"

#include "hosts/host.h"
#include "hosts/native/target/refused_results.h"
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

typedef struct language {
    const char *name, *variable, *compiler, *package;
    const char *const *flags;
} language;

static const language *language_of(const char *source)
{
    static const char *const c_flags[] = {"-Werror=implicit-function-declaration", "-x", "c", NULL};
    /* Warnings would hide from awc_note_refused_results what an error is about. */
    static const char *const cxx_flags[] = {"-std=c++20", "-w", "-x", "c++", NULL};
    static const language c = {"C", "CC", "cc", "gcc", c_flags};
    static const language cxx = {"C++", "CXX", "c++", "g++", cxx_flags};
    return awc_is_cxx_source(source) ? &cxx : &c;
}

bool awc_is_cxx_source(const char *path)
{
    return awc_has_extension(path, ".cpp") || awc_has_extension(path, ".cc") ||
           awc_has_extension(path, ".cxx");
}

static GStrv compiler_for(const language *spoken, awc_product product)
{
    const char *chosen = g_getenv(spoken->variable);
    g_auto(GStrv) words = NULL;
    if (!chosen || !g_shell_parse_argv(chosen, NULL, &words, NULL))
        words = g_strsplit(spoken->compiler, " ", -1);
    if (product != AWC_INSTRUMENTED_PLUGIN)
        return g_steal_pointer(&words);

    /* A launcher such as ccache may come before the compiler, whose own flags follow it. */
    char **compiler = words;
    while (compiler[1] && compiler[1][0] != '-')
        compiler++;
    g_autofree char *instrument = awc_installed_path("libexec/awaitcheck/instrument");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, instrument);
    for (; *compiler; compiler++)
        g_strv_builder_add(command, *compiler);
    return g_strv_builder_end(command);
}

static bool sets_optimization(char **flags)
{
    while (flags && *flags && !g_str_has_prefix(*flags, "-O"))
        flags++;
    return flags && *flags;
}

static char *compile(const char *source, awc_product product, char **flags, char **output,
                     GError **error)
{
    g_autofree char *folder = awc_scratch_folder(error);
    if (!folder)
        return NULL;
    g_autofree char *path =
        g_build_filename(folder, product == AWC_PROGRAM ? "program" : "plugin.so", NULL);
    g_autofree char *headers = awc_installed_path("include");
    g_autofree char *input = g_str_has_prefix(source, "-") || g_str_has_prefix(source, "@")
                                 ? g_strconcat("./", source, NULL)
                                 : g_strdup(source);
    const language *spoken = language_of(source);
    g_auto(GStrv) compiler = compiler_for(spoken, product);

    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    add_words(argv, (const char *const *)compiler);
    if (product != AWC_PROGRAM)
        g_ptr_array_add(argv, "-shared");
    /* Valgrind 3.19 cannot read clang's DWARF 5. */
    add_words(argv, (const char *const[]){"-fPIC", "-pthread", "-O1", "-gdwarf-4", "-pipe", "-I",
                                          headers, "-o", path, NULL});
    /* g++ -O1 makes no tail call of symmetric transfer. A level of the user's is left as it is. */
    if (awc_is_cxx_source(source) && !sets_optimization(flags))
        g_ptr_array_add(argv, "-foptimize-sibling-calls");
    add_words(argv, spoken->flags);
    add_words(argv, (const char *const[]){input, "-x", "none", NULL});
    add_words(argv, (const char *const *)flags);
    g_ptr_array_add(argv, NULL);

    g_autofree char *temporary = g_strconcat("TMPDIR=", folder, NULL);
    int status = awc_run_tool((const char *const *)argv->pdata,
                              (const char *const[]){"LC_ALL=C", temporary, NULL}, output, NULL);
    if (status == 0)
        return g_steal_pointer(&path);
    g_autofree char *message = status < 0 ? NULL : first_error(*output);
    if (status < 0)
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
                    "%s: the %s compiler %s cannot be run; set %s, or install one with: "
                    "apt install %s",
                    source, spoken->name, compiler[0], spoken->variable, spoken->package);
    else if (product == AWC_INSTRUMENTED_PLUGIN)
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
                    "it needs %s to be compiled by clang, which failed: %s", source, message);
    else
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s does not compile: %s", source, message);
    return NULL;
}

char *awc_compile_program(const char *source, char **flags, GError **error)
{
    g_autofree char *output = NULL;
    return compile(source, AWC_PROGRAM, flags, &output, error);
}

char *awc_compile_plugin(const char *source, awc_product product, char **flags, GString *refused,
                         GError **error)
{
    for (;;) {
        g_auto(GStrv) all_flags = awc_flags_with_refused_results(flags, refused);
        g_autofree char *output = NULL;
        char *plugin = compile(source, product, all_flags, &output, error);
        /* Both builds have to have the same subjects, and `void` makes one. */
        if (plugin || !output ||
            !awc_note_refused_results(output, product == AWC_PLAIN_PLUGIN, refused))
            return plugin;
        g_clear_error(error);
    }
}
