/* Native targets as people really have them. */
#include "unruly.h"

#include <elf.h>

Test(targets, missing_empty_or_of_the_wrong_kind)
{
    assert_refused(CLI("run", "absent.c"), "No such file");
    assert_refused(CLI("run", test_file("empty.c", "")), "the file is empty");
    assert_refused(CLI("run", test_file("empty.dll", "")), "the file is empty");
    assert_refused(CLI("run", test_file("notes.txt", "hello")), "a target is a .c");
    assert_refused(CLI("run", test_folder()), "the folder has no");
    assert_refused(CLI("run", test_file("text.so", "hello")), "is not a shared object");
    assert_refused(CLI("run", binary_file("wide.c", "\xff\xfei\0n\0t\0", 8)), "UTF-16");
}

Test(targets, source_that_is_no_plugin)
{
    assert_refused(CLI("run", test_file("typo.c", "int x;\nint y = ;\n")), "typo.c:2:");
    assert_refused(CLI("run", test_file("other.c", "int x;\n")), "it is not a plugin");
    assert_refused(CLI("run", UNRULY, "--", "-DON_LOAD=void absent(void);absent()"),
                   "undefined symbol: absent");
    assert_refused(CLI("run", UNRULY, "--", "-DABI_VERSION=99"), "ABI version 99");
    assert_refused(CLI("run", UNRULY, "--", "-DON_LOAD=exit(7)"), "exit status 7");
}

Test(targets, damaged_shared_objects)
{
    size_t size = 0;
    char *bytes = read_binary_file(AWC_BUILD_DIR "/libexec/awaitcheck/reference.so", &size);
    assert_status(CLI("run", binary_file("whole.so", bytes, size), "--rule", "body-starts-once"),
                  0);
    for (size_t kept = 20; kept < size; kept *= 3)
        assert_refused(CLI("run", binary_file("short.so", bytes, kept)), "is truncated");
    ((Elf64_Ehdr *)bytes)->e_machine = EM_RISCV;
    assert_refused(CLI("run", binary_file("foreign.so", bytes, size)), "another processor");
}

Test(targets, odd_names_and_line_ends_give_the_clean_result)
{
    cli_result clean = RUN_UNRULY("--type", "victim");
    char *source = replaced(read_file(UNRULY), "\n", "\r\n");
    const char *names[] = {"-my plug'in \"é\".C", "@job.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        test_file(names[i], g_strconcat("\xEF\xBB\xBF", source, NULL));
        cli_result run = CLI_JSON(g_strconcat(i ? "" : "./", names[i], NULL), "--checkers", "rules",
                                  "--type", "victim");
        assert_status(run, 0);
        cr_assert(json_equal(json_object_get(report_subject(run, NULL), "results"),
                             json_object_get(report_subject(clean, NULL), "results")));
    }
}

Test(targets, checking_nothing_is_never_a_success)
{
    char *none = test_file("none.c", "#include <awaitcheck/plugin.h>\nAWC_PLUGIN(NULL);\n");
    assert_status(CLI("run", none), 3);
    assert_status(CLI("run", none, "reference", "--rule", "body-starts-once"), 3);
    assert_status(RUN_UNRULY("--rule", "flow-on-unsafe-path"), 3);
    assert_status(RUN_UNRULY("--shard", "3/3"), 3);
    cli_result run = RUN_UNRULY("--type", "victin");
    assert_status(run, 3);
    expect_words(run.out, "Did you mean \\\"victim\\\"?");
}

Test(targets, a_consumer_past_the_limit_is_a_gap)
{
    char *plugin =
        test_file("many.c", "#include <awaitcheck/plugin.h>\n"
                            "static void *create(void *task) { return task; }\n"
                            "static const awc_consumer ways[18] = {[0 ... 16] = {\"way\"}};\n"
                            "static const awc_task_type job = {\"job\", .source_create = create, "
                            ".consumers = ways};\n"
                            "AWC_PLUGIN(&job);\n");
    cli_result run = CLI("run", plugin, "--checkers", "rules");
    assert_status(run, 3);
    expect_words(run.out, "at most 16 consumers");
}

Test(targets, an_unknown_rule_or_token_is_refused)
{
    assert_refused(CLI("run", UNRULY, "--rule", "locals-survives"),
                   "Did you mean \"locals-survive\"?");
    assert_refused(CLI("run", UNRULY, "--replay", "1s.13"), "is not a replay token");
    assert_refused(CLI("run", UNRULY, "--replay", "00000000.locals-survive.s0"), "does not have");
}
