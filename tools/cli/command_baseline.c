/* `awaitcheck baseline`. */
#include "config/config_yaml.h"
#include "files.h"
#include "report/phrases.h"
#include "report/terminal.h"
#include "selection.h"
#include "verdict/baseline.h"

static GString *read_or_start(const char *path, GError **error)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) ? awc_yaml_read(path, error) : g_string_new(NULL);
}

static awc_config *load_or_start(const char *path, GError **error)
{
    return path && !g_file_test(path, G_FILE_TEST_EXISTS)
               ? awc_config_parse(path, &(GString){.str = ""}, error)
               : awc_config_load(path, error);
}

static void put_open_gaps(GString *out, const awc_results *results)
{
    g_autoptr(GPtrArray) gaps = awc_results_gaps(results, false);
    for (guint i = 0; i < gaps->len; i++) {
        g_autofree char *text = awc_phrase_gap(gaps->pdata[i]);
        awc_put_paragraph(out, "Not recorded: ", text);
    }
}

static int report(const awc_results *results, const char *path, awc_baseline_counts counts,
                  bool changed)
{
    g_autoptr(GString) out = g_string_new(NULL);
    awc_report_gaps(out, results, true, &(awc_report_style){0});
    put_open_gaps(out, results);
    if (changed)
        g_string_append_printf(
            out, "Recorded %u waiver%s, %u trait%s and %u line%s of gaps in %s.\n", counts.waivers,
            awc_plural(counts.waivers), counts.traits, awc_plural(counts.traits), counts.gaps,
            awc_plural(counts.gaps), path);
    else
        g_string_append_printf(out, "Nothing new to record in %s.\n", path);
    return cli_print(out, results->exit_status);
}

int command_baseline(char **arguments)
{
    g_auto(selection) chosen = {0};
    gboolean explores = FALSE;
    const GOptionEntry options[] = {
        {"explore", 0, 0, G_OPTION_ARG_NONE, &explores, "Record what `explore` finds instead"},
        {0},
    };
    const cli_syntax syntax = {
        .options = options,
        .summary = "Checks the targets as `run` does. Then it waives each finding, records each "
                   "trait and\naccepts each gap in " AWC_CONFIG_NAME ", so that only changes fail "
                   "from now on."};
    GError *error = NULL;
    if (!selection_parse(&chosen, syntax, arguments, &error))
        return cli_fail(error);
    const char *path = chosen.config_path ? chosen.config_path : AWC_CONFIG_NAME;
    chosen.config = load_or_start(chosen.config_path, &error);
    if (!chosen.config || !file_check_writable(path, &error))
        return cli_fail(error);
    chosen.run.takes_baseline = true;
    chosen.run.kind = explores ? AWC_SCENARIOS : AWC_TYPES;
    g_autoptr(awc_results) results = selection_check(&chosen, &error);
    if (!results)
        return cli_fail(error);

    /* Read again, in case it was edited during the run. */
    g_autoptr(GString) text = read_or_start(path, &error);
    g_autofree char *before = text ? g_strdup(text->str) : NULL;
    awc_baseline_counts counts = {0};
    if (!text || !awc_baseline_record(path, text, results, &counts, &error))
        return cli_fail(error);
    bool changed = !g_str_equal(before, text->str);
    if (changed && !file_replace(path, text, &error))
        return cli_fail(error);
    return report(results, path, counts, changed);
}
