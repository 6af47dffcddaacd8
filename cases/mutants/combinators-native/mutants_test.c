#include "expected.h"

static const char mutants[] = AWC_SOURCE_DIR "/cases/mutants/combinators-native/mutants.c";

Test(combinator_mutants, each_gives_its_one_finding)
{
    EXPECT_MUTANTS("combinators-native", CLI_JSON(mutants, "--rule", "co*-race*", "--rule",
                                                  "combinator-*", "--rule", "cancellation-*"));
}

/* The table of release 0.1.0 ended at `set_pooling`. */
Test(combinator_mutants, what_lies_past_an_older_table_is_not_read)
{
    char *plugin = test_file(
        "old.c", g_strconcat("#include <awaitcheck/plugin.h>\n"
                             "#undef AWC_PLUGIN\n"
                             "#define AWC_PLUGIN(...) const awc_plugin awc_plugin_entry = {1, "
                             "offsetof(awc_task_type, source_try_set_result), "
                             "(const awc_task_type *const[]){__VA_ARGS__, NULL}}\n"
                             "#include \"",
                             mutants, "\"\n", NULL));

    cli_result run = CLI_JSON(plugin, "--checkers", "rules", "--type", "reverses_results");

    assert_status(run, 0);
    assert_verdict(run, NULL, "combinator-follows-its-inputs", "skip");
}
