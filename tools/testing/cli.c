#include "cli.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>

static char *folder;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("awaitcheck-test-XXXXXX", NULL);
        cr_assert_not_null(folder);
        atexit(remove_folder);
    }
    return folder;
}

char *test_file(const char *name, const char *content)
{
    char *path = g_build_filename(test_folder(), name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0755);
    cr_assert(g_file_set_contents(path, content, -1, NULL));
    return path;
}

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

bool is_thorough(void)
{
    return g_getenv("AWAITCHECK_THOROUGH") != NULL;
}

const char *member_text(json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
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

json_t *report_subject(cli_result run, const char *name)
{
    cr_assert_not_null(run.json, "no JSON report (status %d):\n%s%s", run.status, run.out, run.err);
    json_t *subjects = json_object_get(run.json, "subjects");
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

void require_dotnet(void)
{
    if (!AWC_HAS_DOTNET)
        cr_skip_test("built without a .NET SDK");
}

void require_msbuild(void)
{
    require_dotnet();
    g_setenv("DOTNET_TieredPGO", "0", TRUE);
    g_setenv("DOTNET_TC_CallCountThreshold", "0xffff", TRUE);
}
