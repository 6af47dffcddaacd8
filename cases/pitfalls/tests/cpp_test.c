#include "checks.h"

Test(cpp_pitfalls, each_fails_broken_and_passes_fixed)
{
    expect_each_fails_broken_and_passes_fixed("cpp");
}

Test(cpp_pitfalls, a_written_subject_runs)
{
    expect_written_sources_run("resume-without-transfer", "run broken.cpp ");
}
