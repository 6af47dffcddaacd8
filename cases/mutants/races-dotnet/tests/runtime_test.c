/* The pool, timers, threads, static constructors and the framework itself, under the scheduler. */
#include "support.h"

#include <string.h>

#define REUSE "finish-races-reuse"

TestSuite(runtime, .init = require_dotnet);

static void assert_exhausted(void)
{
    cli_result run = CLI_JSON("Job.cs", "--rule", REUSE);

    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_assert_str_eq(evidence_text(run, REUSE, "coverage"), "exhausted", "%s", run.out);
}

static void assert_sampled(cli_result run, const char *reason)
{
    cr_assert_str_eq(evidence_text(run, REUSE, "coverage"), "sampled");
    cr_assert(strstr(evidence_text(run, REUSE, "note"), reason), "%s", run.out);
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
            cr_expect_str_eq(evidence_text(run, rules[rule], "coverage"), "exhausted", "%s: %s",
                             types[i], rules[rule]);
    }
}

/* The framework allows this registration once a process. */
Test(runtime, a_static_constructor_runs_once_however_long_it_takes)
{
    write_job("Once.Use();", "static class Once { public static void Use() { } static Once() {"
                             "System.Runtime.InteropServices.NativeLibrary.SetDllImportResolver("
                             "    typeof(Once).Assembly, (_, _, _) => 0);"
                             "if (DateTime.UtcNow.Year != 2020) return;"
                             "var self = System.Diagnostics.Process.GetCurrentProcess();"
                             "for (var end = self.TotalProcessorTime.TotalSeconds + 2.5;"
                             "     self.TotalProcessorTime.TotalSeconds < end;) self.Refresh();"
                             "} }");

    assert_exhausted();
}

/* Each counter would pass its limit, under the scheduler, if it outlived a schedule. */
Test(runtime, what_the_statics_reach_is_restored_for_each_schedule)
{
    write_job("Counters<T>.Use();",
              "static class Registry { public static readonly List<Type> Types = []; }"
              "static class Counters<T> {"
              "  static int plain; static (int, object?) pair; static readonly int[] array = [0];"
              "  static readonly Dictionary<int, List<int>> nested = new() { [0] = [] };"
              "  static readonly ConcurrentQueue<int> queue = new();"
              "  static readonly Semaphore handle = new(8, 8);"
              "  static readonly ThreadLocal<int> local = new();"
              "  [ThreadStatic] static int own;"
              "  static Counters() => Registry.Types.Add(typeof(T));"
              "  public static void Use() {"
              "    if (DateTime.UtcNow.Year != 2020 || Thread.CurrentThread != Main.Thread) return;"
              "    nested[0].Add(0); queue.Enqueue(0);"
              "    if (++plain > 8 || ++pair.Item1 > 8 || ++array[0] > 8 || nested[0].Count > 8 ||"
              "        queue.Count > 8 || !handle.WaitOne(0) || ++local.Value > 8 || ++own > 8 ||"
              "        Registry.Types.Count == 0) throw new InvalidOperationException();"
              "  } }"
              "static class Main { public static readonly Thread Thread = Thread.CurrentThread; }");

    assert_exhausted();
}

Test(runtime, what_an_adapter_initialises_is_there_in_every_schedule)
{
    write_job("if (!Switch.On || (Thread.CurrentThread == Switch.Main && !Switch.OnMain)) "
              "    throw new InvalidOperationException();",
              "public static class Switch { public static bool On; public static Thread? Main;"
              "    [ThreadStatic] public static bool OnMain; }");
    test_file("Adapter.cs",
              "using static Exchange.Switch;"
              "public static class Adapter { public static void Initialize() => "
              "(On, OnMain, Main) = (!On, true, System.Threading.Thread.CurrentThread); }");
    test_file("awaitcheck.yaml", "subjects: {'*': {adapter: Adapter.cs}}");

    assert_exhausted();
}

Test(runtime, an_event_loop_that_watches_the_clock_is_explored)
{
    char **halves =
        g_strsplit(PROGRAM("cat", SOURCES "Exchange.cs").out, "#else\n        continuation();", 2);
    cr_assert_not_null(halves[1]);
    test_file(
        "Job.cs",
        g_strconcat(
            halves[0],
            "#else\nLoop.Due.Enqueue((Environment.TickCount64 + Loop.Delay, continuation));",
            halves[1],
            "public static class Loop {"
            "  public static int Delay => DateTime.UtcNow.Year == 2020 ? 50 : 0;"
            "  public static readonly ConcurrentQueue<(long Time, Action Work)> Due = new();"
            "  public static bool Turn() {"
            "    if (!Due.TryPeek(out var next)) return false;"
            "    if (next.Time <= Environment.TickCount64 && Due.TryDequeue(out _)) next.Work();"
            "    return true; } }",
            NULL));
    test_file("Adapter.cs",
              "public static class Adapter { public static bool Pump() => Exchange.Loop.Turn(); }");
    test_file("awaitcheck.yaml", "subjects: {'*': {adapter: Adapter.cs}}");

    cli_result run = CLI_JSON("Job.cs", "--rule", "finish-races-call");

    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_assert_str_neq(evidence_text(run, "finish-races-call", "coverage"), "sampled");
}

Test(runtime, timers_and_threads_that_never_end_are_no_fault)
{
    write_job("Background.Use();",
              "static class Background { static volatile bool never; static Timer? timer;"
              "  public static void Use() { }"
              "  static Background() { if (DateTime.UtcNow.Year != 2020) return;"
              "    timer = new Timer(_ => { }, null, 5, 5);"
              "    new Thread(() => { for (;;) Thread.Sleep(10); }).Start();"
              "    new Thread(() => { while (!never) Thread.Yield(); }).Start(); } }");

    cli_result run = CLI_JSON("Job.cs", "--rule", "resume-on-any-thread");

    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_assert_str_eq(evidence_text(run, "resume-on-any-thread", "coverage"), "bounded");
}

/* In .NET 10 a channel's waiter reads its result after a plain load of "completed". */
Test(runtime, a_missing_volatile_in_the_framework_is_not_the_subjects_fault)
{
    write_job("if (DateTime.UtcNow.Year == 2020) Mail.Deliver();",
              "static class Mail { public static void Deliver() {"
              "  var box = System.Threading.Channels.Channel.CreateUnbounded<int>();"
              "  ValueTask<bool> arrived = box.Reader.WaitToReadAsync();"
              "  var sender = new Thread(() => box.Writer.TryWrite(1));"
              "  sender.Start();"
              "  if (arrived.IsCompleted && !arrived.Result) throw new InvalidOperationException();"
              "  sender.Join(); } }");

    cli_result run = CLI_JSON("Job.cs", "--rule", "finish-races-call");

    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    char *runtimes =
        PROGRAM("sh", "-c", "\"${DOTNET_ROOT:+$DOTNET_ROOT/}dotnet\" --list-runtimes").out;
    if (strstr(runtimes, "Microsoft.NETCore.App 11."))
        return;
    cr_assert(strstr(evidence_text(run, "finish-races-call", "note"),
                     "in the framework's AsyncOperation.get_IsCompleted was left out"),
              "%s", run.out);
}

static cli_result check_with_continuation_after(const char *delay)
{
    char **halves =
        g_strsplit(PROGRAM("cat", SOURCES "OwnTimer.cs").out, "new CancellationTokenSource(1)", 2);
    cr_assert_not_null(halves[1]);
    test_file("Job.cs",
              g_strconcat(halves[0], "new CancellationTokenSource(", delay, ")", halves[1], NULL));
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
    write_job("ThreadPool.QueueUserWorkItem(_ => { });"
              "if (DateTime.UtcNow.Year == 2020) throw new NotSupportedException();",
              "");

    cli_result scheduled = CLI_JSON("Job.cs", "--rule", "body-starts-once");
    cli_result real = CLI_JSON("Job.cs", "--rule", "body-starts-once", "--checkers", "rules");

    cr_expect(strstr(scheduled.out, "NotSupportedException"), "%s", scheduled.out);
    cr_expect_eq(real.status, 0, "%s", real.out);
}

Test(runtime, native_code_is_only_sampled)
{
    write_job("Native.getpid();", "static class Native {"
                                  "[System.Runtime.InteropServices.DllImport(\"libc\")]"
                                  "public static extern int getpid(); }");

    assert_sampled(CLI_JSON("Job.cs", "--rule", REUSE), "calls Native.getpid");
}

Test(runtime, set_up_that_waits_for_its_own_thread_is_only_sampled)
{
    write_job("Engine.Use();", "static class Engine { public static void Use() { }"
                               "static Engine() { var helper = new Thread(Helper.Run);"
                               "helper.Start(); helper.Join(); } }"
                               "static class Helper { public static void Run() { } }");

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
    cr_assert_eq(made.status, 0, "%s", made.err);
    g_setenv("DOTNET_ROOT", g_build_filename(test_folder(), "other", NULL), TRUE);
    g_setenv("AWAITCHECK_CACHE", g_build_filename(test_folder(), "cache", NULL), TRUE);
    write_job("", "");

    assert_sampled(CLI_JSON("Job.cs", "--rule", REUSE),
                   "is not as expected: it has no System.Threading.TimerQueue.DeleteTimer");
}
