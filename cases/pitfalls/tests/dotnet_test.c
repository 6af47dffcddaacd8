#include "checks.h"

TestSuite(csharp_pitfalls, .init = require_dotnet);

Test(csharp_pitfalls, each_fails_broken_and_passes_fixed)
{
    expect_each_fails_broken_and_passes_fixed("csharp");
    if (is_thorough())
        expect_one_finding_each("pitfalls-dotnet", ".cs");
}

Test(csharp_pitfalls, lost_boxing_gives_one_must_finding_with_both_copies)
{
    expect_lost_boxing_is_caught(".cs");
}

Test(csharp_pitfalls, lost_boxing_passes_with_the_one_line_fix)
{
    expect_lost_boxing_is_fixed("fixed", ".cs");
    if (is_thorough())
        expect_lost_boxing_is_fixed("class-builder", ".cs");
}

Test(csharp_pitfalls, lost_boxing_shows_release_against_debug_and_a_class)
{
    cli_result run = CLI("pitfall", "lost-boxing");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_words(run.out, "   +         _ = Task;\n");
    expect_words(run.out, "\nBroken, in C and in C#\n");
    expect_words(run.out, "\nFixed, in C and in C#\n");
    expect_words(run.out,
                 "                                  C struct    C class     C# Release  C# Debug\n"
                 "  broken                          hangs       passes      hangs       passes\n"
                 "  fixed                           passes      passes      passes      passes\n"
                 "  the builder as a class          passes      passes      passes      passes\n"
                 "  box once, call SetStateMachine  hangs       passes      hangs       passes\n"
                 "  make the task after the copy    hangs       passes      hangs       passes\n");
    cr_expect_not(g_regex_match_simple("^.{100}| /\\w", run.out, G_REGEX_MULTILINE, 0),
                  "a long line, or a path, in:\n%s", run.out);
}
