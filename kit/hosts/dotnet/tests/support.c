#include "support.h"

#include <string.h>

char *job_source(const char *space, const char *const *replacements)
{
    g_autofree char *text = NULL;
    cr_assert(
        g_file_get_contents(AWC_SOURCE_DIR "/kit/hosts/dotnet/tests/Job.cs", &text, NULL, NULL));
    GString *source = g_string_new(text);
    for (; *replacements; replacements += 2)
        cr_assert(g_string_replace(source, replacements[0], replacements[1], 0), "no %s",
                  replacements[0]);
    g_string_replace(source, "Acme", space, 1);
    return g_string_free(source, FALSE);
}

char *build_library(const char *path, const char *source, const char *option)
{
    g_autofree char *name = g_strconcat(path, ".cs", NULL);
    g_autofree char *file = test_file(name, source);
    g_autofree char *output = g_strconcat("-out:", path, NULL);
    cli_result run = PROGRAM(AWC_DOTNET, "exec", AWC_DOTNET_SDK "/Roslyn/bincore/csc.dll",
                             "-nologo", "-noconfig", "-nostdlib", "-target:library", "-optimize",
                             "-debug:portable", "-lib:" AWC_DOTNET_PACK, "-r:System.Runtime.dll",
                             "-r:System.Threading.dll", output, file, option);
    cr_assert_eq(run.status, 0, "%s", run.out);
    return g_build_filename(test_folder(), path, NULL);
}

void assert_status(cli_result run, int status)
{
    if (run.status == status)
        return;
    /* Criterion cuts a long message short. */
    json_t *subjects = json_object_get(run.json, "subjects");
    for (size_t i = json_array_size(subjects); i-- > 0;) {
        json_t *subject = json_array_get(subjects, i);
        json_object_del(subject, "results");
        if (!status && g_str_equal(member_text(subject, "verdict"), "pass"))
            json_array_remove(subjects, i);
    }
    cr_assert_fail("status %d: %s%.6000s", run.status, run.err,
                   run.json ? json_dumps(run.json, JSON_COMPACT) : run.out);
}

static void assert_result(cli_result run, const char *subject, const char *rule, const char *member,
                          const char *expected)
{
    json_t *result = subject_result(report_subject(run, subject), rule);
    cr_assert_str_eq(member_text(result, member), expected, "%s: %s", subject,
                     json_dumps(result, 0));
}

void assert_verdict(cli_result run, const char *subject, const char *rule, const char *verdict)
{
    assert_result(run, subject, rule, "verdict", verdict);
}

void assert_trait(cli_result run, const char *subject, const char *rule, const char *value)
{
    assert_result(run, subject, rule, "value", value);
}

json_t *assert_one_failure(cli_result run, const char *subject, const char *rule, const char *words)
{
    json_t *report = report_subject(run, subject);
    json_t *finding = subject_finding(report, rule);
    g_autofree char *all = json_dumps(json_object_get(report, "findings"), JSON_COMPACT);
    cr_assert(finding && subject_count_findings(report, "fail") == 1, "%s: %.3000s", subject, all);
    cr_assert_str_eq(member_text(finding, "verdict"), "fail");
    cr_assert_not_null(strstr(member_text(finding, "summary"), words), "%s",
                       member_text(finding, "summary"));
    return finding;
}

void assert_incomplete(cli_result run, const char *subject, const char *words)
{
    json_t *report = report_subject(run, subject);
    g_autofree char *gaps = json_dumps(json_object_get(report, "gaps"), 0);
    cr_assert_str_eq(member_text(report, "verdict"), "incomplete", "%s: %s", subject,
                     json_dumps(json_object_get(report, "findings"), 0));
    cr_assert_not_null(strstr(gaps, words), "%s", gaps);
}

void assert_refused(cli_result run, const char *words)
{
    assert_status(run, 2);
    cr_assert_not_null(strstr(run.err, words), "%s", run.err);
    cr_assert_str_eq(strchr(run.err, '\n'), "\n", "more than one line: %s", run.err);
}

char *frameworks_by_verdict(cli_result run)
{
    GString *out = g_string_new(NULL);
    json_t *subjects = json_object_get(run.json, "subjects");
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *frameworks = json_object_get(json_array_get(subjects, i), "frameworks");
        g_string_append_printf(out, "%s:", member_text(json_array_get(subjects, i), "verdict"));
        for (size_t j = 0; j < json_array_size(frameworks); j++)
            g_string_append_printf(out, " %s", json_string_value(json_array_get(frameworks, j)));
        g_string_append(out, "; ");
    }
    return g_string_free(out, FALSE);
}

bool is_listed_as_unchecked(cli_result run, const char *name)
{
    json_t *list = json_object_get(run.json, "unchecked");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (g_str_equal(member_text(json_array_get(list, i), "name"), name))
            return true;
    }
    return false;
}

void adapt(const char *pattern, const char *hooks)
{
    SOURCE_FILE("Adapter.cs", "using Acme;\nstatic class Adapter\n{\n", hooks, "\n}\n");
    SOURCE_FILE("awaitcheck.yaml", "subjects:\n  \"", pattern, "\":\n    adapter: Adapter.cs\n");
}
