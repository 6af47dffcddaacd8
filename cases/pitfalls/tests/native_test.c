#include "checks.h"

Test(c_pitfalls, each_fails_broken_and_passes_fixed)
{
    expect_each_fails_broken_and_passes_fixed("c");
}

Test(c_pitfalls, each_broken_subject_gives_its_one_finding)
{
    expect_one_finding_each("pitfalls-native", ".c");
}

Test(c_pitfalls, lost_boxing_gives_one_must_finding_with_both_copies)
{
    expect_lost_boxing_is_caught(".c");
}

Test(c_pitfalls, lost_boxing_passes_with_the_one_line_fix)
{
    expect_lost_boxing_is_fixed("fixed", ".c");
}

Test(c_pitfalls, lost_boxing_passes_as_a_class_builder)
{
    expect_lost_boxing_is_fixed("class-builder", ".c");
}

Test(c_pitfalls, a_written_subject_runs)
{
    expect_written_sources_run("context-leaks-to-caller", "run broken.c ");
}

Test(c_pitfalls, a_written_program_runs)
{
    expect_written_sources_run("starved-pool", "cc broken.c");
}
