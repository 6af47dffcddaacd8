#include "cli.h"

#include <criterion/criterion.h>
#include <sys/wait.h>

cli_result program_run(const char *const *argv)
{
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "AWAITCHECK_CACHE", AWC_BUILD_DIR "/cache", FALSE);
    cli_result run = {0};
    g_autoptr(GError) error = NULL;
    int status = 0;
    bool started = g_spawn_sync(test_folder(), (char **)argv, environment, G_SPAWN_SEARCH_PATH,
                                NULL, NULL, &run.out, &run.err, &status, &error);
    cr_assert(started, "%s", error->message);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    run.json = json_loads(run.out, 0, NULL);
    return run;
}

const char *member_text(json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

size_t member_count(json_t *object, const char *name)
{
    return json_array_size(json_object_get(object, name));
}

static json_t *find_element(json_t *owner, const char *list, const char *key, const char *value)
{
    json_t *array = json_object_get(owner, list);
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (g_str_equal(member_text(json_array_get(array, i), key), value))
            return json_array_get(array, i);
    }
    return NULL;
}

json_t *report_subjects(cli_result run)
{
    cr_assert_not_null(run.json, "no JSON report (status %d):\n%s%s", run.status, run.out, run.err);
    return json_object_get(run.json, "subjects");
}

json_t *report_subject(cli_result run, const char *name)
{
    json_t *subjects = report_subjects(run);
    if (!name) {
        cr_assert_eq(json_array_size(subjects), 1, "%.4000s", run.out);
        return json_array_get(subjects, 0);
    }
    json_t *subject = find_element(run.json, "subjects", "name", name);
    cr_assert_not_null(subject, "no subject %s in:\n%.4000s", name, run.out);
    return subject;
}

json_t *subject_result(json_t *subject, const char *rule)
{
    json_t *result = find_element(subject, "results", "rule", rule);
    cr_assert_not_null(result, "%s has no result for %s", member_text(subject, "name"), rule);
    return result;
}

const char *verdict_of(json_t *subject, const char *rule)
{
    return member_text(subject_result(subject, rule), "verdict");
}

const char *evidence_text(json_t *subject, const char *rule, const char *name)
{
    return member_text(json_object_get(subject_result(subject, rule), "evidence"), name);
}

bool is_listed_as_unchecked(cli_result run, const char *name)
{
    return find_element(run.json, "unchecked", "name", name) != NULL;
}

json_t *sole_finding(json_t *subject)
{
    json_t *findings = json_object_get(subject, "findings");
    cr_assert_eq(json_array_size(findings), 1, "%s", json_dumps(subject, JSON_COMPACT));
    return json_array_get(findings, 0);
}

json_t *subject_finding(json_t *subject, const char *rule)
{
    return find_element(subject, "findings", "rule", rule);
}

size_t subject_count_findings(json_t *subject, const char *verdict)
{
    json_t *findings = json_object_get(subject, "findings");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(findings); i++)
        count += g_str_equal(member_text(json_array_get(findings, i), "verdict"), verdict);
    return count;
}
