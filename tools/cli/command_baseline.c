/* `awaitcheck baseline`. */
#include "config/baseline.h"
#include "config/config_yaml.h"
#include "files.h"
#include "report/phrases.h"
#include "report/terminal.h"
#include "selection.h"

static GString *read_or_start(const char *path, GError **error)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) ? awc_yaml_read(path, error) : g_string_new(NULL);
}

/* Traits are being measured afresh, so a changed one is no finding. */
static awc_config *load_without_traits(const char *path, GError **error)
{
    awc_config *config = path && !g_file_test(path, G_FILE_TEST_EXISTS)
                             ? awc_config_parse(path, &(GString){.str = ""}, error)
                             : awc_config_load(path, error);
    for (guint i = 0; config && i < config->entries->len; i++)
        g_hash_table_remove_all(((awc_config_entry *)config->entries->pdata[i])->traits);
    return config;
}

static unsigned put_gaps(GString *out, const char *name, const GPtrArray *gaps)
{
    for (guint i = 0; i < gaps->len; i++) {
        g_autofree char *text = g_strconcat(name, *name ? ": " : "", gaps->pdata[i], NULL);
        awc_put_paragraph(out, "Not recorded: ", text);
    }
    return gaps->len;
}

static int report(const awc_results *results, const char *path, awc_baseline_counts counts)
{
    g_autoptr(GString) out = g_string_new(NULL);
    unsigned gaps = put_gaps(out, "", results->gaps);
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        gaps += put_gaps(out, subject->name, subject->gaps);
    }
    if (counts.waivers || counts.traits)
        g_string_append_printf(out, "Recorded %u waiver%s and %u trait%s in %s.\n", counts.waivers,
                               awc_plural(counts.waivers), counts.traits, awc_plural(counts.traits),
                               path);
    else
        g_string_append_printf(out, "Nothing new to record in %s.\n", path);
    return cli_print(out, gaps ? EXIT_INCOMPLETE : EXIT_PASSED);
}

int command_baseline(char **arguments)
{
    g_auto(selection) chosen = {0};
    const cli_syntax syntax = {
        .summary = "Checks the targets as `run` does, then waives each finding and records each "
                   "trait in\n" AWC_CONFIG_NAME ", so that only changes fail from now on. What the "
                   "file already holds stays."};
    GError *error = NULL;
    if (!selection_parse(&chosen, syntax, arguments, &error))
        return cli_fail(error);
    const char *path = chosen.config_path ? chosen.config_path : AWC_CONFIG_NAME;
    chosen.config = load_without_traits(chosen.config_path, &error);
    if (!chosen.config || !file_check_writable(path, &error))
        return cli_fail(error);
    g_autoptr(awc_results) results = selection_check(&chosen, &error);
    if (!results)
        return cli_fail(error);

    /* Read again, in case it was edited during the run. */
    g_autoptr(GString) text = read_or_start(path, &error);
    awc_baseline_counts counts = {0};
    if (!text || !awc_baseline_record(path, text, results, &counts, &error))
        return cli_fail(error);
    if ((counts.waivers || counts.traits) && !file_replace(path, text, &error))
        return cli_fail(error);
    return report(results, path, counts);
}
