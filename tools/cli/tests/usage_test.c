#include "support.h"

Test(usage, a_mistake_is_one_line_and_status_2)
{
    assert_refused(PROGRAM(AWAITCHECK), "no command");
    assert_refused(CLI("rnu"), "Did you mean \"run\"?");
    assert_refused(CLI(SUBJECTS), "awaitcheck run ");
    assert_refused(CLI("run"), "needs a target");
    assert_refused(CLI("run", "reference", "--strikt"), "Did you mean \"--strict\"?");
    assert_refused(CLI("run", "reference", "--type"), "--type");
    assert_refused(CLI("run", "reference", "--format", "jsno"), "Did you mean \"json\"?");
    assert_refused(CLI("run", "reference", "--checkers", "rules,tsna"), "Did you mean \"tsan\"?");
    assert_refused(CLI("run", "reference", "--checkers="), "at least one");
    assert_refused(CLI("run", "reference", "-j0"), "from 1 to 1024");
    assert_refused(CLI("run", "reference", "--shard", "3/2"), "K/N");
    assert_refused(CLI("run", "reference", "--shard", "0/2"), "K/N");
    assert_refused(CLI("run", "reference", "--debugger", "gdb"), "--replay");
    assert_refused(CLI("run", "reference", "--config", "absent\n.yaml"), "No such file");
    assert_refused(CLI("explain", "local-survive"), "Did you mean \"locals-survive\"?");
    assert_refused(CLI("explain", "\xff"), "unknown rule");
    assert_refused(CLI("rules", "absent*"), "no rule matches");
    test_file("-x.c", "");
    assert_refused(CLI("run", "-x.c"), "write ./-x.c");
}

Test(usage, a_bad_configuration_names_its_line)
{
    test_file("awaitcheck.yaml", "subjects:\n  job:\n    claims: [eagre]\n");
    assert_refused(CLI("run", "reference"), "awaitcheck.yaml:3: unknown claim \"eagre\"");
}

Test(usage, help_and_version_go_to_stdout)
{
    expect_words(CLI("--help").out, "explain RULE");
    expect_words(CLI("help", "init").out, "Overwrites nothing");
    expect_words(CLI("run", "--help").out, "--shard=K/N");
    cr_expect(
        g_regex_match_simple("^awaitcheck \\d+\\.\\d+\\.\\d+\n$", CLI("--version").out, 0, 0));
}

Test(usage, the_manuals_have_every_option)
{
    char *manual = read_file(AWC_SOURCE_DIR "/docs/cli.md");
    char *man_page = read_file(AWC_SOURCE_DIR "/tools/cli/awaitcheck.1");
    char **options =
        g_strsplit(SHELL("awaitcheck run --help | grep -oE -- '--[a-z]+'").out, "\n", -1);
    cr_assert_gt(g_strv_length(options), 12);
    for (char **option = options; **option; option++) {
        expect_words(manual, *option);
        if (!g_str_equal(*option, "--help"))
            expect_words(man_page, *option + 1);
    }
}

static char *complete(const char *line)
{
    return PROGRAM("bash", "-c",
                   "source \"$0\"; read -ra COMP_WORDS <<<\"awaitcheck $2\"\n"
                   "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                   "_awaitcheck \"$1\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                   "echo -n \"${COMPREPLY[*]}\"",
                   AWC_SOURCE_DIR "/tools/cli/completion.bash", AWAITCHECK, line)
        .out;
}

Test(usage, bash_completes_commands_options_rules_and_targets)
{
    test_file("Acme.dll", "");
    test_file("Acme.pdb", "");
    cr_expect_str_eq(complete("ru"), "run rules");
    cr_expect_str_eq(complete("run --s"), "--shard --strict");
    cr_expect_str_eq(complete("run --format j"), "json junit");
    cr_expect_str_eq(complete("explain locals-su"), "locals-survive");
    cr_expect_str_eq(complete("pitfall lost-b"), "lost-boxing");
    cr_expect_str_eq(complete("pitfall --format j"), "json");
    cr_expect_str_eq(complete("init --language c"), "c cpp");
    cr_expect_str_eq(complete("run Ac"), "Acme.dll");
}

Test(usage, colour_needs_a_terminal_and_no_refusal)
{
#define ON_TERMINAL "TERM=xterm script -qec 'awaitcheck explain locals-survive' /dev/null"
    expect_words(SHELL("NO_COLOR= " ON_TERMINAL).out, "\033[1mlocals-survive");
    cr_expect(g_str_has_prefix(SHELL("NO_COLOR=1 " ON_TERMINAL).out, "locals-survive"));
    cr_expect_null(strchr(CLI("run", QUICK).out, '\033'));
}

Test(usage, a_slow_step_shows_progress_on_a_terminal)
{
    /* The compiler goes on once the progress line has been seen. */
    test_file("slow-cc",
              "until grep -q 'awaitcheck: .* s' seen; do sleep 0.05; done; exec cc \"$@\"");
    cli_result run = SHELL("CC='timeout 60 sh slow-cc' TERM=xterm script -qfec "
                           "\"awaitcheck run '$1' --rule body-starts-once\" seen");
    cr_expect_eq(run.status, 0, "%s", run.out);
    expect_words(run.out, "\r\033[Kawaitcheck: ");
}
