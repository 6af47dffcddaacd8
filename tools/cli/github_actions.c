#include "github_actions.h"

#include "files.h"

bool on_github(void)
{
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0;
}

void github_stop_commands_in(GString *text)
{
    g_autofree char *token = g_uuid_string_random();
    g_autofree char *pause = g_strdup_printf("::stop-commands::%s\n", token);
    g_string_append_printf(g_string_prepend(text, pause), "::%s::\n", token);
}

bool github_tell(FILE *stream, const awc_results *results, const awc_report_style *style,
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
