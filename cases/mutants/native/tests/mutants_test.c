#include "expected.h"

Test(native_mutants, each_gives_its_one_finding)
{
    cli_result run = CLI_JSON("--checkers", "rules", MUTANTS);

    EXPECT_MUTANTS("native", run);
    expect_placed_at(
        subject_finding(report_subject(run, "empty_plain_await"), "plain-awaiter-works"),
        "await_nothing");
    expect_placed_at(
        subject_finding(report_subject(run, "leaks_machine_on_failure"), "memory-does-not-grow"),
        "malloc(");
    expect_placed_at(
        subject_finding(report_subject(run, "aborts_when_awaited"), "subscriber-runs-once"),
        "abort()");
    expect_placed_at(
        subject_finding(report_subject(run, "callback_misses_early_end"), "consumers-agree"),
        "then_if_suspended");
}

Test(native_mutants, blocking_consumers_pass_under_valgrind)
{
    cli_result run =
        CLI("run", MUTANTS, "--type", "blocking_consumers", "--rule", "no-invalid-access");

    assert_status(run, 0);
}

Test(native_mutants, cold_tasks_pass_every_checker)
{
#define HERE AWC_SOURCE_DIR "/cases/mutants/native/"
    cli_result run = CLI("run", HERE "job.c", "--type", "cold_*", "--", "-D_GNU_SOURCE",
                         HERE "runtime.c", HERE "unusual.c");

    assert_status(run, 0);
}
