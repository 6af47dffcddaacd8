#include "outputs.h"

#include "files.h"
#include "github_actions.h"
#include "inputs.h"
#include "system/paths.h"
#include "system/spelling.h"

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

static bool check_file(const GArray *outputs, guint index, const selection *inputs, GError **error)
{
    const char *path = g_array_index(outputs, output, index).path;
    if (inputs_include(inputs, path))
        return cli_error(error, "--output %s would overwrite an input", path);
    g_autofree char *real = realpath(path, NULL);
    if (real && (is_name_of_code(path) || is_name_of_code(real)))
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

char **outputs_files(const GArray *outputs)
{
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = 0; i < outputs->len; i++) {
        const output *to = &g_array_index(outputs, output, i);
        if (!is_stdout(to))
            g_strv_builder_add(files, to->path);
    }
    return g_strv_builder_end(files);
}

static bool write_output(const output *to, const awc_results *results, awc_report_style style,
                         GError **error)
{
    g_autoptr(GString) report = g_string_new(NULL);
    style.colour &= is_stdout(to);
    to->format->write(report, results, &style);
    if (!is_stdout(to))
        return file_replace(to->path, report, error);
    if (on_github() && to->format == text_format)
        github_stop_commands_in(report);
    return stream_write(stdout, "standard output", report, error);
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
        /* The runner reads both streams, and a report for a program must have stdout to itself. */
        if (is_stdout(to) && to->format != text_format)
            commands = stderr;
    }
    GError *error = NULL;
    if (on_github() && !github_tell(commands, results, &style, &error))
        status = cli_fail(error);
    return status;
}
