#include "support.h"

Test(outputs, one_run_writes_several_formats)
{
    cli_result run = CLI("run", QUICK, "--output", "first", "--format", "json", "--format", "junit",
                         "--output", "second", "-o", "a b.html", "-o", "c.sarif");
    cr_expect_eq(run.status, 1, "%s", run.err);
    expect_words(run.out, "FAIL  lost");
    expect_words(read_file("first"), "\"schema\": 1");
    expect_words(read_file("second"), "<failure type=\"must\"");
    expect_words(read_file("a b.html"), "<!DOCTYPE html>");
    expect_words(read_file("c.sarif"), "\"threadFlows\"");
}

Test(outputs, an_impossible_plan_is_refused)
{
    assert_refused(CLI("run", QUICK, "--format", "json", "--format", "text"), "only one report");
    assert_refused(CLI("run", QUICK, "-o", "a.xml", "-o", "./a.xml"), "two reports");
    assert_refused(CLI("run", QUICK, "-o", "absent/a.xml"), "cannot write absent/a.xml: No such");
    assert_refused(CLI("run", QUICK, "-o", "."), "Is a directory");
    test_file("mine.c", "kept");
    assert_refused(CLI("run", "mine.c", "-o", "./mine.c"), "would overwrite an input");
    cr_expect_str_eq(read_file("mine.c"), "kept");
    /* As `--output *.cs` gives. */
    test_file("A.cs", "kept");
    assert_refused(CLI("run", "--output", "A.cs", QUICK), "would overwrite code");
    cr_expect_str_eq(read_file("A.cs"), "kept");
}

Test(outputs, a_full_disk_is_an_error)
{
    assert_error(CLI("run", QUICK, "--format", "json", "-o", "/dev/full"), "No space left");
    assert_refused(SHELL("awaitcheck rules >/dev/full"), "No space left");
}

Test(outputs, a_write_that_fails_keeps_the_old_report)
{
    test_file("reports/a.sarif", "old");
    /* The limit on file sizes comes once the subject has been checked, while the program waits to
     * open the second of two pipes. */
    cli_result run = SHELL("mkfifo one two\n"
                           "awaitcheck run \"$1\" --rule body-starts-once -o one -o two -o "
                           "reports/a.sarif >/dev/null &\n"
                           "cat one; prlimit --pid $! --fsize=1000; cat two; wait $!");
    assert_error(run, "cannot write reports/a.sarif");
    cr_expect_str_eq(SHELL("cat reports/*").out, "old");
}

Test(outputs, a_link_and_a_mode_are_kept)
{
    cli_result run = SHELL("touch real; chmod 606 real; ln -s real link.json\n"
                           "awaitcheck run \"$1\" --rule body-starts-once -o link.json >/dev/null\n"
                           "readlink link.json; stat -c %a real; head -c 1 real");
    cr_expect_str_eq(run.out, "real\n606\n{");
}

Test(outputs, github_gets_annotations_and_a_summary_beside_the_report)
{
    test_file("summary", "earlier\n");
    g_setenv("GITHUB_ACTIONS", "true", TRUE);
    g_setenv("GITHUB_STEP_SUMMARY", "summary", TRUE);
    cli_result text = CLI("run", QUICK);
    cr_expect(g_str_has_prefix(text.out, "::stop-commands::"));
    expect_words(text.out, "::\n::error title=lost%3A task-exists-before-copy::");
    expect_words(read_file("summary"), "earlier\n## awaitcheck\n");

    cli_result json = CLI_JSON(QUICK);
    cr_expect_not_null(json.json);
    expect_words(json.err, "::error title=lost");
}
