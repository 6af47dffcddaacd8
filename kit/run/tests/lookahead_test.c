/* Variants that are run ahead change no report. */
#include "unruly.h"

#define STARTER AWC_SOURCE_DIR "/tools/packaging/starter/plugin.c"

static void expect_same_on_any_processors(const char *target, const char *type, int status)
{
    cli_result alone = CLI_JSON(target, "--type", type, "--checkers", "rules,explore", "-j1");
    cli_result helped = CLI_JSON(target, "--type", type, "--checkers", "rules,explore", "-j4");

    assert_status(alone, status);
    cr_assert_str_eq(alone.out, helped.out);
}

Test(lookahead, a_sound_subject_has_the_same_evidence)
{
    expect_same_on_any_processors(STARTER, "*", 0);
}

Test(lookahead, a_subject_with_races_has_the_same_findings)
{
    expect_same_on_any_processors(UNRULY, "victim", 1);
}
