#include "checks.h"
#include "core/rule.h"

#define GALLERY "copy, with a space/share/awaitcheck/pitfalls/"
#define LOST_BOXING "lost-boxing/broken.c", "--checkers", "rules"

/* What an installation has, less the .NET host, somewhere else. */
static const char *copy_installation(void)
{
    cli_result copied =
        PROGRAM("sh", "-ec",
                "mkdir -p \"$1/lib\" \"$1/libexec/awaitcheck\"; to=$PWD/$1; cd \"$0\";"
                "cp -r bin include share \"$to\"; cp lib/libawrt.a \"$to/lib\";"
                "cp libexec/awaitcheck/worker-native \"$to/libexec/awaitcheck\"",
                AWC_BUILD_DIR, "copy, with a space");
    assert_status(copied, 0);
    return "copy, with a space/bin/awaitcheck";
}

static cli_result run_altered(const char *name, const char *extension, const char *from,
                              const char *to)
{
    const char *program = copy_installation();
    g_autofree char *file = g_strconcat(GALLERY, name, extension, NULL);
    test_file(file, replaced(read_file(file), from, to));
    return PROGRAM(program, "pitfall", name, "--language", "c");
}

static void expect_surprise(cli_result run, const char *text)
{
    cr_expect_eq(run.status, 1, "%s%s", run.out, run.err);
    expect_words(run.out, "NOT AS DOCUMENTED");
    expect_words(run.out, text);
}

Test(pitfall_command, the_list_the_manual_and_explain_name_every_pitfall)
{
    json_t *gallery = list_pitfalls();
    const char *list = CLI("pitfall").out;
    const char *manual = read_file(AWC_SOURCE_DIR "/docs/pitfalls.md");
    for (size_t i = 0; i < json_array_size(gallery); i++) {
        json_t *entry = json_array_get(gallery, i);
        const char *name = member_text(entry, "name");
        g_autofree char *command = g_strdup_printf("awaitcheck pitfall %s\n", name);
        g_autofree char *row = g_strdup_printf(
            "/%s.md) | %s | `%s` |", name, member_text(entry, "title"), member_text(entry, "rule"));
        expect_words(list, name);
        expect_words(manual, row);
        expect_words(CLI("explain", member_text(entry, "rule")).out, command);
    }
    cr_expect_not(g_regex_match_simple("^.{101}", list, G_REGEX_MULTILINE, 0), "%s", list);
}

Test(pitfall_command, rules_name_exactly_the_builder_pitfalls_that_break_them)
{
    json_t *gallery = list_pitfalls();
    int unmatched = 0;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        unmatched += (int)g_strv_length((char **)awc_rules[rule].pitfalls) +
                     (awc_cpp_rules[rule].pitfalls != NULL);
    for (size_t i = 0; i < json_array_size(gallery); i++) {
        const char *name = member_text(json_array_get(gallery, i), "name");
        int rule = awc_rule_find(member_text(json_array_get(gallery, i), "rule"));
        g_autofree char *page =
            g_strconcat(AWC_SOURCE_DIR "/cases/pitfalls/builders/", name, ".md", NULL);
        g_autofree char *cpp_page =
            g_strconcat(AWC_SOURCE_DIR "/cases/pitfalls/coroutines/", name, ".md", NULL);
        const char *const *in_cpp = awc_cpp_rules[rule].pitfalls;
        bool named = g_strv_contains(awc_rules[rule].pitfalls, name) ||
                     (in_cpp && g_strv_contains(in_cpp, name));
        cr_expect_eq(named,
                     g_file_test(page, G_FILE_TEST_EXISTS) ||
                         g_file_test(cpp_page, G_FILE_TEST_EXISTS),
                     "%s", name);
        unmatched -= named;
    }
    cr_expect_eq(unmatched, 0);
}

Test(pitfall_command, every_report_points_to_the_pitfall)
{
    static const char *const reports[] = {"a.xml", "a.sarif", "a.html"};
    assert_status(CLI("pitfall", "lost-boxing", "--write", "."), 0);
    cli_result run = CLI("run", LOST_BOXING, "-o", reports[0], "-o", reports[1], "-o", reports[2],
                         "-o", "a.json");
    expect_words(run.out, "awaitcheck pitfall lost-boxing");
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++)
        expect_words(read_file(reports[i]), "awaitcheck pitfall lost-boxing");

    run.json = json_loads(read_file("a.json"), 0, NULL);
    json_t *subject = report_subject(run, NULL);
    json_t *finding = subject_finding(subject, "task-exists-before-copy");
    cr_expect(json_equal(json_object_get(finding, "pitfalls"), json_pack("[s]", "lost-boxing")));

    cli_result in_ci = PROGRAM("env", "GITHUB_ACTIONS=true", AWAITCHECK, "run", LOST_BOXING);
    g_autofree char *both = g_strconcat(in_ci.out, in_ci.err, NULL);
    expect_words(both, "%0AExample: awaitcheck pitfall lost-boxing");
}

Test(pitfall_command, a_moved_copy_without_dotnet_runs_c_and_says_what_it_skipped)
{
    const char *program = copy_installation();
    test_file("awaitcheck.yaml", "this is not the gallery's: [");
    cli_result run = PROGRAM(program, "pitfall", "lost-boxing", "unawaited-call");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_words(run.out, "The C# half was skipped: ");
    expect_words(run.out, "SetResult(1000)  [state -2]\n    · task.IsCompleted is true");
    expect_words(run.out, "store: SetException  [state -2, copy on the heap]");
    cr_expect_null(strstr(run.out, "C# Release"));

    cr_expect_eq(PROGRAM(program, "pitfall", "lost-boxing", "--language", "csharp").status, 3);
    cr_expect_eq(PROGRAM("env", "CC=no-such-compiler", program, "pitfall", "lost-boxing").status,
                 3);
}

Test(pitfall_command, without_a_cpp_compiler_all_says_what_it_skipped)
{
    const char *program = copy_installation();
    PROGRAM("find", GALLERY, "-name", "*.md", "!", "-name", "copied-handle.md", "!", "-name",
            "wrapped-exception.md", "-delete");
    g_setenv("CXX", "no-such-compiler", TRUE);

    cli_result run = PROGRAM(program, "pitfall", "--all");

    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_words(run.out, "wrapped-exception: ");
    expect_words(run.err, "the C++ pitfalls were skipped");
    cr_expect_eq(PROGRAM(program, "pitfall", "copied-handle").status, 3);
}

Test(pitfall_command, a_broken_version_that_passes_is_noticed)
{
    expect_surprise(run_altered("wrapped-exception", ".c", "#if BROKEN", "#if NEVER"),
                    "in C, broken\n  it passes");
}

Test(pitfall_command, a_fix_that_does_not_work_is_noticed)
{
    expect_surprise(run_altered("unawaited-call", ".c", "#if BROKEN", "#if BROKEN || FIXED"),
                    "in C, fixed\n  it fails: The I/O failed, but save succeeded.");
}

Test(pitfall_command, another_reason_is_noticed)
{
    expect_surprise(run_altered("empty-await-methods", ".md", "no continuation`", "two of them`"),
                    "it fails for another reason");
}

Test(pitfall_command, another_rule_is_noticed)
{
    expect_surprise(run_altered("empty-await-methods", ".md", "one-registration-per-suspension",
                                "locals-survive"),
                    "it breaks one-registration-per-suspension");
}

Test(pitfall_command, another_kind_of_machine_is_noticed)
{
    expect_surprise(run_altered("machine-passed-by-value", ".md", "- Machines: struct\n", ""),
                    "other kinds of state machine");
}

Test(pitfall_command, a_crash_is_no_documented_failure)
{
    expect_surprise(run_altered("unawaited-call", ".c", "awrt_task_drop(store());", "_Exit(70);"),
                    "it ended with status 70");
}

Test(pitfall_command, a_damaged_page_is_refused)
{
    assert_refused(run_altered("lost-boxing", ".md", "- Rule: task", "- Rule: tusk"),
                   "lost-boxing.md");
}

Test(pitfall_command, writing_overwrites_nothing)
{
    test_file("play/lost-boxing/fixed.cs", "mine");
    assert_refused(CLI("pitfall", "lost-boxing", "starved-pool", "--write", "play"),
                   "play/lost-boxing/fixed.cs is already there");
    cr_expect_str_eq(read_file("play/lost-boxing/fixed.cs"), "mine");
    cr_expect_str_eq(PROGRAM("find", "play", "-type", "f").out, "play/lost-boxing/fixed.cs\n");
    assert_refused(CLI("pitfall", "lost-boxing", "--write", "play/lost-boxing/fixed.cs"),
                   "cannot make");
}

Test(pitfall_command, bad_usage_gets_one_line)
{
    assert_refused(CLI("pitfall", "lost-boxign"), "Did you mean \"lost-boxing\"?");
    assert_refused(CLI("pitfall", "../starter/plugin"), "unknown pitfall");
    assert_refused(CLI("pitfall", "--format", "xml"), "--format takes text or json");
    assert_refused(CLI("pitfall", "lost-boxing", "--language", "rust"), "c, cpp or csharp");
    assert_refused(CLI("pitfall", "lost-boxing", "--language", "cpp"), "no version in that");
    assert_refused(CLI("pitfall", "lost-boxing", "--all"), "either names or --all");
    assert_refused(CLI("pitfall", "--write", "play"), "name a pitfall");
    assert_refused(CLI("pitfall", "lost-boxing", "--write", ""), "--write takes a folder");
}
