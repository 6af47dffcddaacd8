/* Correct libraries that must not be accused. */
#include "hosts/dotnet/tests/support.h"

#define FINISHES(first)                                                                            \
    "SetResult(T result) => state.Source.SetResult(result);",                                      \
        "SetResult(T result) { " first " state.Source.SetResult(result); }"
#define LOOP(members)                                                                              \
    MORE("public static class Loop { static System.Collections.Generic.Queue<int> frames;"         \
         "public static void Install() => frames = new();" members "}")

TestSuite(alarms, .init = require_dotnet);

Test(alarms, a_missing_engine_is_a_gap_that_names_the_place_and_the_hook)
{
    SOURCE_FILE("Jobs.cs",
                JOB("Null", FINISHES("Loop.Note();"),
                    LOOP("internal static void Note() => frames.Clear();")),
                JOB("Told", FINISHES("Loop.Note();"),
                    LOOP("internal static void Note() { if (frames == null) throw new "
                         "InvalidOperationException(); }")),
                JOB("Native", FINISHES("Loop.Note();"),
                    LOOP("[MethodImpl(MethodImplOptions.InternalCall)] internal static extern void "
                         "Note();")));

    cli_result run = SMOKE("Jobs.cs");

    assert_status(run, 3);
    assert_incomplete(run, "Null.Job<T>", "Loop.Note reads Loop.frames, which nothing has set");
    assert_incomplete(run, "Told.Job<T>", "an Initialize hook");
    assert_incomplete(run, "Native.Job<T>", "it calls an engine");

    test_file("Adapter.cs",
              "static class Adapter { public static void Initialize() => Null.Loop.Install(); }");
    test_file("awaitcheck.yaml", "subjects: {Null.*: {adapter: Adapter.cs}}");
    assert_status(SMOKE("Jobs.cs", "--type", "Null.*"), 0);
}

Test(alarms, but_a_null_of_the_builders_own_making_is_a_finding)
{
    SOURCE_FILE("Jobs.cs",
                JOB("Slot", FINISHES("Loop.Note();"),
                    LOOP("internal static void Note() { frames.Clear(); Install(); }")),
                JOB("Hook", FINISHES("Loop.Note(); state.Deferred();"),
                    LOOP("internal static void Note() => frames?.Clear();")));

    cli_result run = SMOKE("Jobs.cs");

    assert_one_failure(run, "Slot.Job<T>", "body-starts-once", "NullReferenceException");
    assert_one_failure(run, "Hook.Job<T>", "body-starts-once", "NullReferenceException");
}

Test(alarms, three_seconds_of_set_up_are_no_endless_loop)
{
    SOURCE_FILE("Job.cs", JOB("Acme", FINISHES("Slow.Touch();"),
                              MORE("static class Slow { static Slow() { var watch = "
                                   "System.Diagnostics.Stopwatch.StartNew();"
                                   "while (watch.ElapsedMilliseconds < 3000) { } } public static "
                                   "void Touch() { } }")));

    assert_status(CHECK("Job.cs", "--rule", "body-starts-once"), 0);
}

/* A continuation that throws ends the thread, after which nothing would be delivered. */
Test(alarms, a_misuse_leaves_no_damage_for_later_cases)
{
    SOURCE_FILE("Job.cs",
                JOB("Acme", "OnCompleted(next);", "OnCompleted(() => Courier.Work.Add(next));",
                    MORE("static class Courier { public static readonly "
                         "System.Collections.Concurrent.BlockingCollection<Action> Work = new();"
                         "static Courier() => new Thread(() => { while (true) Work.Take()(); }) { "
                         "IsBackground = true }.Start(); }")));

    cli_result run = CHECK("Job.cs", "--rule", "continuation-throws", "--rule",
                           "completion-runs-inline", "--rule", "several-subscribers");

    assert_status(run, 0);
    assert_trait(run, "Acme.Job<T>", "continuation-throws", "unhandled");
    assert_trait(run, "Acme.Job<T>", "several-subscribers", "all-run");
}

Test(alarms, a_source_that_finishes_on_the_pool_gives_the_same_report_every_time)
{
    test_file(
        "Work.cs",
        "public readonly struct Work(Task task) {"
        "public System.Runtime.CompilerServices.TaskAwaiter GetAwaiter() => task.GetAwaiter(); }");
    test_file("Adapter.cs",
              "static class Adapter { public static Work Source() => new(Task.Run(() => { })); }");
    test_file("awaitcheck.yaml", "subjects: {Work: {adapter: Adapter.cs}}");

    cli_result first = CHECK("Work.cs");

    assert_status(first, 0);
    assert_verdict(first, "Work", "late-subscriber-runs", "pass");
    for (int round = 0; round < 9; round++)
        cr_assert_str_eq(CHECK("Work.cs").out, first.out);
}
