/* Includes run one way. Tests may include anything. */
#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

#define GLIB "GLib"

/* A file is of the layer with the longest matching path. It may include its own layer and those
 * that it `uses`, which come earlier. */
static const struct layer {
    const char *path;
    const char *uses[12];
} layers[] = {
    {GLIB},
    {"kit/include/"},
    {"kit/client/", {"kit/include/"}},
    {"reference/", {"kit/include/"}},
    {"kit/core/", {"kit/include/"}},
    {"cases/rules/", {"kit/core/"}},

/* What runs in a worker, beside the subject. */
#define WORKER "kit/include/", "kit/core/", "kit/explore/", "kit/worker/"
    {"kit/explore/", {"kit/core/"}},
    {"kit/worker/", {"kit/include/", "kit/core/"}},
    {"kit/hosts/dotnet/worker/", {WORKER}},
    {"kit/hosts/native/worker/", {WORKER}},
    {"tools/workers/", {WORKER, "kit/hosts/dotnet/worker/", "kit/hosts/native/worker/"}},

/* What runs in the command line, which never loads a subject. */
#define COMMAND_LINE GLIB, "kit/core/", "kit/system/", "kit/config/"
    {"kit/system/", {GLIB}},
    {"kit/config/", {GLIB, "kit/core/", "kit/system/"}},
    {"kit/verdict/", {COMMAND_LINE}},
    {"kit/report/", {COMMAND_LINE, "kit/verdict/"}},
    {"kit/hosts/", {COMMAND_LINE}},
    {"kit/hosts/dotnet/target/", {COMMAND_LINE, "kit/hosts/"}},
    {"kit/hosts/native/target/", {COMMAND_LINE, "kit/hosts/"}},
    {"kit/run/", {COMMAND_LINE, "kit/verdict/", "kit/hosts/", "kit/worker/"}},
    {"tools/cli/", {COMMAND_LINE, "kit/verdict/", "kit/report/", "kit/hosts/", "kit/run/"}},

    /* Subjects see what a user's would. */
    {"tools/testing/", {GLIB}},
    {"cases/", {GLIB, "kit/include/", "reference/", "tools/testing/"}},
};

static const char *const checked_folders[] = {"kit", "reference", "cases", "tools/cli",
                                              "tools/workers"};

static const struct layer *layer_of(const char *path)
{
    const struct layer *found = NULL;
    for (const struct layer *layer = layers; layer < layers + G_N_ELEMENTS(layers); layer++) {
        if (g_str_has_prefix(path, layer->path) &&
            (!found || strlen(layer->path) > strlen(found->path)))
            found = layer;
    }
    return found;
}

/* The project's file that `file` means by `name`; or NULL for a header of the system or build. */
static char *resolve(const char *file, const char *name)
{
    if (g_str_has_prefix(name, "glib") || g_str_has_prefix(name, "gio/"))
        return g_strdup(GLIB);
    g_autofree char *own_folder = g_path_get_dirname(file);
    const char *folders[] = {own_folder, "kit", "kit/include", "reference/include", "tools", "."};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *relative = g_build_filename(folders[i], name, NULL);
        g_autofree char *path = g_canonicalize_filename(relative, AWC_SOURCE_DIR);
        if (g_str_has_prefix(path, AWC_SOURCE_DIR "/") && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_strdup(path + strlen(AWC_SOURCE_DIR "/"));
    }
    return NULL;
}

/* A line for each include of the text that runs the wrong way. */
static char *wrong_includes(const char *file, const char *text)
{
    const struct layer *own = layer_of(file);
    if (!own)
        return g_strdup_printf("%s is in no layer\n", file);
    GString *wrong = g_string_new("");
    g_autoptr(GRegex) include =
        g_regex_new("^\\s*#\\s*include\\s*[\"<]([^\">]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *header = resolve(file, name);
        const struct layer *used = header ? layer_of(header) : own;
        if (used != own && !(used && g_strv_contains(own->uses, used->path)))
            g_string_append_printf(wrong, "%s may not include %s\n", file, header);
    }
    return g_string_free(wrong, FALSE);
}

/* Returns how many files it has read. */
static unsigned check_tree(const char *relative)
{
    g_autofree char *path = g_build_filename(AWC_SOURCE_DIR, relative, NULL);
    if (g_regex_match_simple("(/tests|_test\\.c)$", relative, 0, 0))
        return 0;
    if (g_regex_match_simple("\\.(c|h|cpp|hpp)$", relative, 0, 0)) {
        g_autofree char *text = NULL;
        cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
        g_autofree char *wrong = wrong_includes(relative, text);
        cr_expect_str_empty(wrong, "%s", wrong);
        return 1;
    }
    unsigned count = 0;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(relative, name, NULL);
        count += check_tree(child);
    }
    return count;
}

Test(includes, each_file_keeps_to_its_layer)
{
    for (size_t i = 0; i < G_N_ELEMENTS(checked_folders); i++)
        cr_expect_gt(check_tree(checked_folders[i]), 0, "%s has no sources", checked_folders[i]);
}

Test(includes, the_layers_have_no_cycle)
{
    for (const struct layer *layer = layers; layer < layers + G_N_ELEMENTS(layers); layer++) {
        for (const char *const *used = layer->uses; *used; used++)
            cr_expect(layer_of(*used) && layer_of(*used) < layer, "%s uses %s", layer->path, *used);
    }
}

Test(includes, one_that_runs_the_wrong_way_is_found)
{
    static const struct {
        const char *file, *text;
    } mistakes[] = {
        {"kit/core/a.c", "#include <stdio.h>\n#include \"explore/search.h\""},
        {"kit/core/a.c", "#  include \"../worker/pool.h\""},
        {"kit/core/a.c", "#include \"../../cases/rules/support.h\""},
        {"kit/worker/a.c", "#include <glib.h>"},
        {"kit/hosts/native/worker/a.c", "#include <awrt/task.h>"},
        {"kit/hosts/native/worker/a.c", "#include \"hosts/dotnet/worker/host.h\""},
        {"kit/run/a.c", "#include \"hosts/dotnet/target/sdk.h\""},
        {"cases/rules/a.c", "#include \"worker/pool.h\""},
        {"kit/new/a.c", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *wrong = wrong_includes(mistakes[i].file, mistakes[i].text);
        cr_expect_str_not_empty(wrong, "%s: %s", mistakes[i].file, mistakes[i].text);
    }
}
