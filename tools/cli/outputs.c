#include "outputs.h"

#include "files.h"
#include "system/paths.h"

static const struct format {
    const char *name;
    const char *extension;
    awc_report_fn *write;
} formats[] = {
    {"text", ".txt", awc_report_text},           {"json", ".json", awc_report_json},
    {"junit", ".xml", awc_report_junit},         {"sarif", ".sarif", awc_report_sarif},
    {"html", ".html", awc_report_html},          {"tsv", ".tsv", awc_report_tsv},
    {"msbuild", ".msbuild", awc_report_msbuild},
};
static const struct format *const text_format = &formats[0];

typedef struct output {
    const struct format *format;
    char *path;
} output;

static void clear_output(void *data)
{
    g_free(((output *)data)->path);
}

GArray *outputs_new(void)
{
    GArray *outputs = g_array_new(FALSE, TRUE, sizeof(output));
    g_array_set_clear_func(outputs, clear_output);
    return outputs;
}

static output *last_output(GArray *outputs)
{
    return outputs->len ? &g_array_index(outputs, output, outputs->len - 1) : NULL;
}

static output *add_output(GArray *outputs)
{
    return last_output(g_array_set_size(outputs, outputs->len + 1));
}

gboolean outputs_add_format(const char *option G_GNUC_UNUSED, const char *name, void *outputs,
                            GError **error)
{
    const char *names[G_N_ELEMENTS(formats) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        names[i] = formats[i].name;
        if (g_ascii_strcasecmp(name, formats[i].name) != 0)
            continue;
        output *last = last_output(outputs);
        (last && !last->format ? last : add_output(outputs))->format = &formats[i];
        return TRUE;
    }
    g_autofree char *hint = awc_suggest(name, names);
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    return cli_error(error, "unknown format \"%s\".%s The formats are %s", name, hint, all);
}

gboolean outputs_add_path(const char *option G_GNUC_UNUSED, const char *path, void *outputs,
                          GError **error G_GNUC_UNUSED)
{
    output *last = last_output(outputs);
    (last && !last->path ? last : add_output(outputs))->path = g_strdup(path);
    return TRUE;
}

static bool is_stdout(const output *to)
{
    return !to->path || g_str_equal(to->path, "-") || g_str_equal(to->path, "/dev/stdout");
}

static const struct format *format_by_extension(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    }
    return text_format;
}

static bool is_input(const char *path, const selection *inputs)
{
    bool found = inputs->config->path && file_is_same(path, inputs->config->path);
    for (char **target = inputs->run.targets; *target; target++)
        found |= g_file_test(*target, G_FILE_TEST_EXISTS) && file_is_same(path, *target);
    for (guint i = 0; i < inputs->config->entries->len; i++) {
        const awc_config_entry *entry = inputs->config->entries->pdata[i];
        found |= entry->adapter && file_is_same(path, entry->adapter);
    }
    return found;
}

/* `--output *.cs` and a forgotten file name both put a source file in the report's place. */
static bool is_code(const char *path)
{
    static const char sources[] =
        "\\.(c|cc|cpp|cxx|h|hh|hpp|so(\\.[0-9]+)*|cs|fs|vb|dll|exe|pdb|nupkg|"
        "[cf]sproj|slnx?|props|targets|ya?ml|cmake)$|(^|/)CMakeLists\\.txt$";
    return awc_name_is(path, sources);
}

static bool check_file(const GArray *outputs, guint index, const selection *inputs, GError **error)
{
    const char *path = g_array_index(outputs, output, index).path;
    if (is_input(path, inputs))
        return cli_error(error, "--output %s would overwrite an input", path);
    g_autofree char *real = realpath(path, NULL);
    if (real && (is_code(path) || is_code(real)))
        return cli_error(
            error, "--output %s would overwrite code; give the report a name of its own", path);
    for (guint i = 0; i < index; i++) {
        const output *earlier = &g_array_index(outputs, output, i);
        if (!is_stdout(earlier) && file_is_same(earlier->path, path))
            return cli_error(error, "two reports would be written to %s", path);
    }
    return file_check_writable(path, error);
}

bool outputs_settle(GArray *outputs, const selection *inputs, GError **error)
{
    unsigned on_stdout = 0;
    bool has_text = false;
    for (guint i = 0; i < outputs->len; i++) {
        output *to = &g_array_index(outputs, output, i);
        if (!to->format)
            to->format = format_by_extension(to->path);
        has_text |= to->format == text_format;
        on_stdout += is_stdout(to);
        if (!is_stdout(to) && !check_file(outputs, i, inputs, error))
            return false;
    }
    if (on_stdout > 1)
        return cli_error(error, "only one report can go to standard output; put an --output FILE "
                                "after each other --format");
    if (!on_stdout && !has_text)
        add_output(outputs)->format = text_format;
    return true;
}

static void list_file(GString *out, const char *path)
{
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : NULL;
    if (whole && g_file_test(whole, G_FILE_TEST_IS_REGULAR))
        g_string_append_printf(out, "%s\n", whole);
}

bool outputs_write_depfile(const char *path, const GArray *outputs, const selection *inputs,
                           GError **error)
{
    if (is_input(path, inputs) || is_code(path))
        return cli_error(error, "--depfile %s has the name of an input or of code", path);
    g_autoptr(GString) list = g_string_new(NULL);
    list_file(list, inputs->config->path);
    for (guint i = 0; i < inputs->config->entries->len; i++)
        list_file(list, ((const awc_config_entry *)inputs->config->entries->pdata[i])->adapter);
    for (char **target = inputs->run.targets; *target; target++)
        list_file(list, *target);
    for (char **reference = inputs->run.build.references; reference && *reference; reference++) {
        list_file(list, *reference);
        g_autoptr(GDir) folder = g_dir_open(*reference, 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *file = g_build_filename(*reference, name, NULL);
            list_file(list, file);
        }
    }
    for (guint i = 0; i < outputs->len; i++) {
        const output *to = &g_array_index(outputs, output, i);
        list_file(list, is_stdout(to) ? NULL : to->path);
    }
    return file_replace(path, list, error);
}

static bool on_github(void)
{
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0;
}

static bool write_output(const output *to, const awc_results *results, awc_report_style style,
                         GError **error)
{
    g_autoptr(GString) report = g_string_new(NULL);
    style.colour &= is_stdout(to);
    to->format->write(report, results, &style);
    if (!is_stdout(to))
        return file_replace(to->path, report, error);
    /* The runner would obey a line of a subject's text that looks like a workflow command. */
    if (on_github() && to->format == text_format) {
        g_autofree char *token = g_uuid_string_random();
        g_autofree char *pause = g_strdup_printf("::stop-commands::%s\n", token);
        g_string_append_printf(g_string_prepend(report, pause), "::%s::\n", token);
    }
    return stream_write(stdout, "standard output", report, error);
}

/* The runner reads both streams, and a report for a program must have stdout to itself. */
static bool tell_github(FILE *stream, const awc_results *results, const awc_report_style *style,
                        GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    awc_report_github_annotations(text, results, style);
    if (!stream_write(stream, "the annotations", text, error))
        return false;
    const char *summary = g_getenv("GITHUB_STEP_SUMMARY");
    if (!summary || !*summary)
        return true;
    awc_report_github_summary(g_string_truncate(text, 0), results, style);
    return file_append(summary, text, error);
}

/* The folder of the checkout, which need not be the working folder. */
static char *repository_root(void)
{
    g_auto(GStrv) folders = awc_paths_upwards(".");
    for (char **folder = folders; folder[1]; folder++) {
        g_autofree char *marker = g_build_filename(*folder, ".git", NULL);
        if (g_file_test(marker, G_FILE_TEST_EXISTS))
            return g_strdup(*folder);
    }
    const char *workspace = g_getenv("GITHUB_WORKSPACE");
    return workspace && *workspace ? g_strdup(workspace) : g_get_current_dir();
}

int outputs_write(const GArray *outputs, const awc_results *results, bool verbose)
{
    g_autofree char *root = repository_root();
    awc_report_style style = {.colour = cli_style().colour, .verbose = verbose, .root = root};
    int status = results->exit_status;
    FILE *commands = stdout;
    for (guint i = 0; i < outputs->len; i++) {
        const output *to = &g_array_index(outputs, output, i);
        GError *error = NULL;
        if (!write_output(to, results, style, &error))
            status = cli_fail(error);
        if (is_stdout(to) && to->format != text_format)
            commands = stderr;
    }
    GError *error = NULL;
    if (on_github() && !tell_github(commands, results, &style, &error))
        status = cli_fail(error);
    return status;
}
