#include "checks.h"

json_t *list_pitfalls(void)
{
    cli_result list = CLI("pitfall", "--format", "json");
    assert_status(list, 0);
    cr_assert_geq(json_array_size(list.json), 20);
    return list.json;
}

static bool is_in_cpp(json_t *entry)
{
    g_autofree char *source = g_strconcat(AWC_SOURCE_DIR "/cases/pitfalls/coroutines/",
                                          member_text(entry, "name"), ".cpp", NULL);
    return g_file_test(source, G_FILE_TEST_EXISTS);
}

static json_t *list_pitfalls_in(const char *language)
{
    json_t *gallery = list_pitfalls();
    for (size_t i = json_array_size(gallery); i-- > 0;) {
        if (is_in_cpp(json_array_get(gallery, i)) != g_str_equal(language, "cpp"))
            json_array_remove(gallery, i);
    }
    cr_assert_geq(json_array_size(gallery), 5);
    return gallery;
}

void expect_each_fails_broken_and_passes_fixed(const char *language)
{
    cli_result run = CLI("pitfall", "--all", "--language", language, "--format", "json");
    cr_expect_eq(run.status, 0, "%s", run.err);
    cr_assert_eq(json_array_size(run.json), json_array_size(list_pitfalls_in(language)));
    for (size_t i = 0; i < json_array_size(run.json); i++) {
        const char *name = member_text(json_array_get(run.json, i), "name");
        json_t *runs = json_object_get(json_array_get(run.json, i), "runs");
        cr_assert_geq(json_array_size(runs), 2, "%s", name);
        for (size_t at = 0; at < json_array_size(runs); at++) {
            json_t *one = json_array_get(runs, at);
            bool fails = member_count(one, "fails_with") > 0;
            cr_expect(json_is_true(json_object_get(one, "as_documented")), "%s, %s: %s", name,
                      member_text(one, "version"), member_text(one, "surprise"));
            if (at < 2)
                cr_expect_eq(fails, at == 0, "%s, %s", name, member_text(one, "version"));
        }
    }
}

/* C files are a target each; C# files are joined, so that they are compiled once. */
static cli_result check_together(GPtrArray *files, const char *option, const char *value)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, AWAITCHECK, "run", "--format", "json", option, value, NULL);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        if (g_str_has_suffix(files->pdata[i], ".c"))
            g_strv_builder_add(argv, files->pdata[i]);
        else
            g_string_append(joined, read_file(files->pdata[i]));
    }
    if (joined->len)
        g_strv_builder_add(argv, test_file("joined.cs", joined->str));
    g_auto(GStrv) words = g_strv_builder_end(argv);
    return program_run((const char *const *)words);
}

void expect_one_finding_each(const char *folder, const char *extension)
{
    cr_assert_eq(CLI("pitfall", "--all", "--write", ".").status, 0);
    g_autoptr(GPtrArray) races = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    json_t *gallery = list_pitfalls_in("c");
    for (size_t i = 0; i < json_array_size(gallery); i++) {
        json_t *entry = json_array_get(gallery, i);
        g_autofree char *file = g_strconcat(member_text(entry, "name"), "/broken", extension, NULL);
        bool is_race = strstr(member_text(entry, "rule"), "-races-");
        if (!g_regex_match_simple("int main\\(", read_file(file), G_REGEX_CASELESS, 0))
            g_ptr_array_add(is_race ? races : others, g_steal_pointer(&file));
    }
    EXPECT_MUTANTS(folder, check_together(others, "--checkers", "rules"),
                   check_together(races, "--rule", "finish-races-reuse"));
}

static char *write_lost_boxing(const char *version, const char *extension)
{
    if (!g_file_test(g_build_filename(test_folder(), "lost-boxing", NULL), G_FILE_TEST_EXISTS))
        assert_status(CLI("pitfall", "lost-boxing", "--write", "."), 0);
    return g_strconcat("lost-boxing/", version, extension, NULL);
}

void expect_lost_boxing_is_caught(const char *extension)
{
    g_autofree char *file = write_lost_boxing("broken", extension);
    cli_result run = CLI("run", file, "--output", "report.json", "--output", "report.txt");
    cr_expect_eq(run.status, 1, "%s", run.err);

    run.json = json_loads(read_file("report.json"), 0, NULL);
    json_t *findings = json_object_get(report_subject(run, NULL), "findings");
    cr_assert_eq(subject_count_findings(report_subject(run, NULL), "fail"), 1);
    json_t *finding = json_array_get(findings, 0);
    cr_expect_str_eq(member_text(finding, "rule"), "task-exists-before-copy");
    cr_expect_str_eq(member_text(finding, "level"), "must");
    cr_expect(json_equal(json_object_get(finding, "machines"), json_pack("[s]", "struct")));

    const char *text = read_file("report.txt");
    expect_words(text, "struct state machine only");
    expect_words(text, "Fix: Create the task before the state machine is copied");
    cr_expect(g_regex_match_simple("copy on the stack +copy on the heap\n.*──copy─.*\n"
                                   "    Task  \\(the caller's task\\)\n.*\n {30,}SetResult",
                                   text, G_REGEX_DOTALL, 0),
              "%s", text);
}

void expect_lost_boxing_is_fixed(const char *version, const char *extension)
{
    g_autofree char *file = write_lost_boxing(version, extension);
    cli_result run = CLI_JSON(file);
    json_t *subject = report_subject(run, NULL);
    cr_expect_eq(subject_count_findings(subject, "fail"), 0, "%s", run.out);
    cr_expect_str_eq(verdict_of(subject, "task-exists-before-copy"), "pass");
    cr_expect_eq(run.status, 0, "%s", json_dumps(json_object_get(subject, "gaps"), 0));
}

void expect_written_sources_run(const char *pitfall, const char *word)
{
    cli_result written = CLI("pitfall", pitfall, "--write", "it's a földer");
    assert_status(written, 0);
    g_auto(GStrv) lines = g_strsplit(written.out, "\n", -1);
    char **line = lines + 1;
    while (*line && !strstr(*line, word))
        line++;
    cr_assert_not_null(*line, "no \"%s\" in:\n%s", word, written.out);

    g_autoptr(GString) script = g_string_new(NULL);
    g_string_printf(script, "PATH=$0:$PATH; %s && %s", lines[1], *line);
    cli_result broken = PROGRAM("sh", "-c", script->str, AWC_BUILD_DIR "/bin");
    cr_expect_eq(broken.status, 1, "%s%s", broken.out, broken.err);
    g_string_replace(script, "broken", "fixed", 0);
    cli_result fixed = PROGRAM("sh", "-c", script->str, AWC_BUILD_DIR "/bin");
    cr_expect_eq(fixed.status, 0, "%s%s", fixed.out, fixed.err);
}
