/* The pool, timers, threads, static constructors and the framework itself, under the scheduler. */
#include "support.h"

#define REUSE "finish-races-reuse"

TestSuite(runtime, .init = require_dotnet);

static void assert_exhausted(void)
{
    cli_result run = CLI_JSON("Job.cs", "--rule", REUSE);

    assert_status(run, 0);
    cr_assert_str_eq(evidence_text(report_subject(run, NULL), REUSE, "coverage"), "exhausted", "%s",
                     run.out);
}

static void assert_sampled(cli_result run, const char *reason)
{
    cr_assert_str_eq(evidence_text(report_subject(run, NULL), REUSE, "coverage"), "sampled");
    cr_assert(strstr(evidence_text(report_subject(run, NULL), REUSE, "note"), reason), "%s",
              run.out);
}

Test(runtime, each_mutant_is_caught_on_one_processor_and_no_twin_is_accused)
{
    keep_to_one_processor();

    EXPECT_MUTANTS("races-dotnet/runtime", RACE_SUBSCRIPTION(RUNTIME_MUTANTS),
                   RACE_SUBSCRIPTION(RUNTIME_TWINS, SAMPLE("1/4")));
}

Test(runtime, the_frameworks_own_builders_are_exhausted_for_two_actors)
{
    static const char *const rules[] = {"resume-on-any-thread", "finish-races-call", SUBSCRIPTION,
                                        REUSE, "parallel-calls"};
    static const char *const types[] = {"*.Task<*>", "*Pooling*<*>"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        cli_result run = EXPLORE("bcl", "--strict", "--type", types[i]);

        cr_expect_eq(run.status, 0, "%s", run.out);
        cr_expect_not(strstr(run.out, "\"sampled\""));
        for (size_t rule = 0; rule < G_N_ELEMENTS(rules); rule++)
            cr_expect_str_eq(evidence_text(report_subject(run, NULL), rules[rule], "coverage"),
                             "exhausted", "%s: %s", types[i], rules[rule]);
    }
}

Test(runtime, a_static_constructor_runs_once_however_long_it_takes)
{
    test_file("Job.cs", job_with("SlowStaticConstructor"));

    assert_exhausted();
}

/* One of its statics keeps the thread that first uses it, so the order of the races matters. */
Test(runtime, idle_processors_change_no_report)
{
    test_file("Job.cs", job_with("StaticCounters"));

    /* The sweep is long, which gives the idle processors time. */
#define RULES "--rule", "finish-races-call", "--rule", "any-script-behaves"
    cli_result alone = CLI_JSON("Job.cs", RULES, "-j1");
    cli_result helped = CLI_JSON("Job.cs", RULES, "-j4");

    assert_status(alone, 0);
    cr_assert_str_eq(alone.out, helped.out);
}

Test(runtime, what_the_statics_reach_is_restored_for_each_schedule)
{
    test_file("Job.cs", job_with("StaticCounters"));

    assert_exhausted();
}

Test(runtime, what_an_adapter_initialises_is_there_in_every_schedule)
{
    test_file("Job.cs", job_with("NeedsSwitch"));
    test_file("Adapter.cs", "public static class Adapter { public static void Initialize() => "
                            "Exchange.Switch.Toggle(); }");
    test_file("awaitcheck.yaml", "subjects: {'*': {adapter: Adapter.cs}}");

    assert_exhausted();
}

Test(runtime, an_event_loop_that_watches_the_clock_is_explored)
{
    test_file("Job.cs", replaced(job_with("EventLoop"), "#else\n        continuation();",
                                 "#else\nLoop.Post(continuation);"));
    test_file("Adapter.cs",
              "public static class Adapter { public static bool Pump() => Exchange.Loop.Turn(); }");
    test_file("awaitcheck.yaml", "subjects: {'*': {adapter: Adapter.cs}}");

    cli_result run = CLI_JSON("Job.cs", "--rule", "finish-races-call");

    assert_status(run, 0);
    const char *coverage =
        evidence_text(report_subject(run, NULL), "finish-races-call", "coverage");
    cr_assert(g_str_equal(coverage, "exhausted") || g_str_equal(coverage, "bounded"), "%s",
              run.out);
}

Test(runtime, timers_and_threads_that_never_end_are_no_fault)
{
    test_file("Job.cs", job_with("EndlessBackground"));

    cli_result run = CLI_JSON("Job.cs", "--rule", "resume-on-any-thread");

    assert_status(run, 0);
    cr_assert_str_eq(evidence_text(report_subject(run, NULL), "resume-on-any-thread", "coverage"),
                     "bounded");
}

Test(runtime, a_missing_volatile_in_the_framework_is_not_the_subjects_fault)
{
    test_file("Job.cs", job_with("RacesAChannel"));

    cli_result run = CLI_JSON("Job.cs", "--rule", "finish-races-call");

    assert_status(run, 0);
    char *runtimes =
        PROGRAM("sh", "-c", "\"${DOTNET_ROOT:+$DOTNET_ROOT/}dotnet\" --list-runtimes").out;
    if (strstr(runtimes, "Microsoft.NETCore.App 11."))
        return;
    cr_assert(strstr(evidence_text(report_subject(run, NULL), "finish-races-call", "note"),
                     "in the framework's AsyncOperation.get_IsCompleted was left out"),
              "%s", run.out);
}

static cli_result check_with_continuation_after(const char *delay)
{
    g_autofree char *timer = g_strconcat("new CancellationTokenSource(", delay, ")", NULL);
    test_file("Job.cs",
              replaced(read_file(SOURCES "OwnTimer.cs"), "new CancellationTokenSource(1)", timer));
    return CLI_JSON("Job.cs", "--rule", "subscriber-runs-once", "--rule", "late-subscriber-runs");
}

Test(runtime, a_sequential_rule_does_not_wait_for_a_real_timer)
{
    cli_result slow = check_with_continuation_after("TimeSpan.FromHours(1)");
    cli_result never = check_with_continuation_after("Timeout.Infinite");

    cr_expect_eq(slow.status, 0, "%s", slow.out);
    cr_expect_eq(never.status, 1, "%s", never.out);
}

Test(runtime, a_sequential_rule_that_involves_the_pool_gives_the_schedulers_verdict)
{
    test_file("Job.cs", job_with("ThrowsUnderScheduler"));

    cli_result scheduled = CLI_JSON("Job.cs", "--rule", "body-starts-once");
    cli_result real = CLI_JSON("Job.cs", "--rule", "body-starts-once", "--checkers", "rules");

    expect_words(scheduled.out, "NotSupportedException");
    cr_expect_eq(real.status, 0, "%s", real.out);
}

Test(runtime, native_code_is_only_sampled)
{
    test_file("Job.cs", job_with("CallsNativeCode"));

    assert_sampled(CLI_JSON("Job.cs", "--rule", REUSE), "calls Native.getpid");
}

Test(runtime, set_up_that_waits_for_its_own_thread_is_only_sampled)
{
    test_file("Job.cs", job_with("SetUpJoinsAThread"));

    assert_sampled(CLI_JSON("Job.cs", "--rule", REUSE), "its set-up waits for another thread");
}

/* An installation of links, whose core library works but calls one method by another name. */
Test(runtime, a_runtime_that_is_not_as_expected_is_named_and_only_sampled)
{
    cli_result made =
        PROGRAM("sh", "-ec",
                "cp -rs \"$(dirname \"$(readlink -f \"$0\")\")\" other; cd other;"
                "for file in dotnet shared/Microsoft.NETCore.App/*/libcoreclr.so; do"
                "  cp --remove-destination \"$(readlink -f \"$file\")\" \"$file\"; done;"
                "sed -i 's/DeleteTimer/DeleteTimeR/' "
                "shared/Microsoft.NETCore.App/*/System.Private.CoreLib.dll",
                AWC_DOTNET);
    assert_status(made, 0);
    g_setenv("DOTNET_ROOT", g_build_filename(test_folder(), "other", NULL), TRUE);
    g_setenv("AWAITCHECK_CACHE", g_build_filename(test_folder(), "cache", NULL), TRUE);
    test_file("Job.cs", read_file(SOURCES "Exchange.cs"));

    assert_sampled(CLI_JSON("Job.cs", "--rule", REUSE),
                   "is not as expected: it has no System.Threading.TimerQueue.DeleteTimer");
}
