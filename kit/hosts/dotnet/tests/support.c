#include "support.h"

char *job_source(const char *space, const char *const *replacements)
{
    char *text = read_file(AWC_SOURCE_DIR "/kit/hosts/dotnet/tests/Job.cs");
    for (; *replacements; replacements += 2)
        text = replaced(text, replacements[0], replacements[1]);
    return replaced(text, "namespace Acme", g_strconcat("namespace ", space, NULL));
}

char *frameworks_by_verdict(cli_result run)
{
    GString *out = g_string_new(NULL);
    json_t *subjects = report_subjects(run);
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *frameworks = json_object_get(json_array_get(subjects, i), "frameworks");
        g_string_append_printf(out, "%s:", member_text(json_array_get(subjects, i), "verdict"));
        for (size_t j = 0; j < json_array_size(frameworks); j++)
            g_string_append_printf(out, " %s", json_string_value(json_array_get(frameworks, j)));
        g_string_append(out, "; ");
    }
    return g_string_free(out, FALSE);
}

void adapt(const char *pattern, const char *hooks)
{
    SOURCE_FILE("Adapter.cs", "using Acme;\nstatic class Adapter\n{\n", hooks, "\n}\n");
    SOURCE_FILE("awaitcheck.yaml", "subjects:\n  \"", pattern, "\":\n    adapter: Adapter.cs\n");
}
