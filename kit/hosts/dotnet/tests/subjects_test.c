/* Sound subjects of every shape pass, and broken ones get the one right finding. */
#include "support.h"

#define TASKS "System.Threading.Tasks."
#define SERVICES "System.Runtime.CompilerServices."

TestSuite(subjects, .init = require_dotnet);

Test(subjects, the_frameworks_own_types_pass_strictly)
{
    cli_result run = CHECK("bcl", "--strict");

    assert_status(run, 0);
    const char *builders[] = {TASKS "Task",
                              TASKS "Task<TResult>",
                              TASKS "ValueTask",
                              TASKS "ValueTask<TResult>",
                              SERVICES "PoolingAsyncValueTaskMethodBuilder",
                              SERVICES "PoolingAsyncValueTaskMethodBuilder<TResult>"};
    for (size_t i = 0; i < G_N_ELEMENTS(builders); i++) {
        assert_verdict(run, builders[i], "any-script-behaves", "pass");
        assert_verdict(run, builders[i], "cancellation-status", "pass");
        assert_verdict(run, builders[i], "twins-agree", i % 2 ? "skip" : "pass");
    }
    assert_verdict(run, SERVICES "AsyncVoidMethodBuilder", "void-failure-goes-to-context", "pass");
    assert_verdict(run, TASKS "TaskCompletionSource<TResult>", "subscriber-runs-once", "pass");
    assert_verdict(run, TASKS "Sources.ManualResetValueTaskSourceCore<TResult>",
                   "subscriber-runs-once", "pass");
    assert_verdict(run, SERVICES "YieldAwaitable", "on-completed-flows", "pass");

    /* The driver's own allocations are left out, and the attribute really chose the builder. */
    assert_trait(run, builders[1], "allocation-per-call", "always");
    assert_trait(run, builders[3], "allocation-per-call", "when-suspending");
    assert_trait(run, builders[5], "allocation-per-call", "never");
    /* An unhandled exception is reported, and does not end the worker. */
    assert_trait(run, builders[1], "continuation-throws", "unhandled");
    assert_trait(run, builders[1], "unobserved-failure-report", "reported");
}

Test(subjects, unusual_declarations_pass)
{
    cli_result run = CHECK(SOURCE_FILE(
        "Jobs.cs",
        "namespace System.Runtime.CompilerServices { class AsyncMethodBuilderAttribute(Type "
        "builder) : Attribute; }",
        "class Task; class Exception; class Call; enum Status;",
        JOB("Interface", "[AsyncMethodBuilder(typeof(JobBuilder<>))]", "", "Job<T>(State<T> state)",
            "Job<T>(State<T> state) : IJob<T>", "Job<T> Task => new(state)",
            "IJob<T> Task => new Job<T>(state)", "JobAwaiter<T> GetAwaiter() => new(",
            "IAwaiter<T> GetAwaiter() => new JobAwaiter<T>(", "task) : ICriticalNotifyCompletion",
            "task) : IAwaiter<T>", "public void OnCompleted", "void INotifyCompletion.OnCompleted",
            MORE("[AsyncMethodBuilder(typeof(JobBuilder<>))] public interface IJob<T> : "
                 "IAwaitable<T>;"
                 "public interface IAwaitable<T> { IAwaiter<T> GetAwaiter(); }"
                 "public interface IAwaiter<T> : INotifyCompletion { bool IsCompleted { get; } T "
                 "GetResult(); }")),
        JOB("Extension", NO_AWAITER,
            MORE("public static class Awaiting { public static JobAwaiter<T> GetAwaiter<T>(this in "
                 "Job<T> job) => new(job.State.Source.Task); }")),
        JOB("Block", NO_AWAITER,
            MORE("public static class Awaiting { extension<T>(Job<T> job) { public JobAwaiter<T> "
                 "GetAwaiter() => new(job.State.Source.Task); } }")),
        JOB("Class", LOSES_ITS_TASK, "struct JobBuilder", "class JobBuilder"),
        JOB("PerMethod", "[AsyncMethodBuilder(typeof(JobBuilder<>))]", ""),
        JOB("Constrained", RESULT_IS("class, new()")),
        JOB("Wrapped", "T GetResult() => task.GetAwaiter().GetResult()",
            "(T, Exception) GetResult() => task.IsFaulted ? (default, "
            "task.Exception.InnerException) : (task.Result, null)")));

    assert_status(run, 0);
    const char *names[] = {"Interface.IJob<T>",       "Extension.Job<T>",   "Block.Job<T>",
                           "PerMethod.JobBuilder<T>", "Constrained.Job<T>", "Class.Job<T>",
                           "Wrapped.Job<T>"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_verdict(run, names[i], "late-throw-is-captured", "pass");
        assert_verdict(run, names[i], "any-script-behaves", "pass");
    }
    assert_trait(run, "Interface.IJob<T>", "awaiter-is-critical", "plain");
}

Test(subjects, unusual_timing_passes)
{
    cli_result run = CHECK(SOURCE_FILE(
        "Jobs.cs",
        JOB("Cold", STARTS("state.Deferred = copy.MoveNext;"), "new(state.Source.Task)",
            "new(state.Run().Source.Task)"),
        JOB("Pool", STARTS("ThreadPool.QueueUserWorkItem(_ => copy.MoveNext());")),
        JOB("Queued", "Source = new()",
            "Source = new(TaskCreationOptions.RunContinuationsAsynchronously)"),
        JOB("Spinning", "State<T> state;", "State<T> state; SpinLock guard;", "Task => new(state);",
            "Task { get { bool taken = false; guard.Enter(ref taken); guard.Exit(); return "
            "new(state); } }")));

    assert_status(run, 0);
    assert_verdict(run, "Cold.Job<T>", "start-is-eager", "deviates");
    assert_verdict(run, "Pool.Job<T>", "start-is-eager", "deviates");
    assert_trait(run, "Queued.Job<T>", "completion-runs-inline", "queued");
    assert_verdict(run, "Spinning.Job<T>", "any-script-behaves", "pass");
}

Test(subjects, a_sleeping_thread_that_the_pool_started_is_no_hang)
{
    cli_result run = SMOKE(
        SOURCE_FILE("Job.cs", JOB("Acme", RESUMES("ThreadPool.QueueUserWorkItem(_ => new Thread(() "
                                                  "=> { Thread.Sleep(30); next(); }).Start());"))));

    assert_status(run, 0);
}

Test(subjects, a_finalizer_that_complains_of_unread_tasks_fails_nothing)
{
    cli_result run = CHECK(SOURCE_FILE(
        "Job.cs", JOB("Acme", "public Action Deferred;",
                      "public Action Deferred; public bool Awaited;"
                      "~State() { if (!Awaited) ThreadPool.QueueUserWorkItem(_ => throw new "
                      "Exception(\"never awaited\")); }",
                      "GetAwaiter() => new(state.Source.Task);",
                      "GetAwaiter() { state.Awaited = true; return new(state.Source.Task); }")));

    assert_status(run, 0);
    assert_verdict(run, "Acme.Job<T>", "continuation-keeps-method-alive", "pass");
}

Test(subjects, a_finalizer_that_throws_fails_no_case_and_reaches_no_later_one)
{
    SOURCE_FILE("Job.cs",
                JOB("Acme", "=> state.Source.SetException(error);",
                    "{ Finalizers.Provoke(error); state.Source.SetException(error); }"),
                read_file(AWC_SOURCE_DIR "/kit/hosts/dotnet/tests/Finalizers.cs"));
    assert_status(CHECK("Job.cs", "--rule", "late-throw-is-captured"), 0);
    cr_assert(g_str_has_prefix(read_file("later cases"), "waited\n"));
}

Test(subjects, fire_and_forget_types_have_a_builder_and_no_awaiter)
{
    cli_result run =
        CHECK("--rule", "locals-survive", "--rule", "subscriber-runs-once",
              SOURCE_FILE("Jobs.cs", JOB("Bare", NO_AWAITER, WITHOUT_RESULT),
                          JOB("Showy", "IsCompleted => task.IsCompleted", "IsCompleted => true",
                              "T GetResult() => task.GetAwaiter().GetResult();",
                              "void GetResult() { }", WITHOUT_RESULT)));

    assert_status(run, 0);
    assert_verdict(run, "Bare.Job", "locals-survive", "pass");
    assert_verdict(run, "Bare.Job", "subscriber-runs-once", "skip");
    assert_verdict(run, "Showy.Job", "locals-survive", "pass");
    assert_verdict(run, "Showy.Job", "subscriber-runs-once", "skip");
}

Test(subjects, a_completion_source_is_guessed_and_other_awaitables_are_listed)
{
    cli_result run = CHECK(
        "--rule", "late-subscriber-runs",
        SOURCE_FILE(
            "Sources.cs",
            "using System.Runtime.CompilerServices;"
            "public class Signal : INotifyCompletion { Action waiter; Exception error;"
            "  public bool IsCompleted { get; private set; } public Signal GetAwaiter() => this;"
            "  public void OnCompleted(Action next) => waiter = next;"
            "  public void GetResult() { if (error != null) throw error; }"
            "  public void SetResult() { IsCompleted = true; waiter?.Invoke(); }"
            "  public void SetException(Exception e) { error = e; SetResult(); } }"
            "public class Promise<T> { readonly TaskCompletionSource<T> inner = new(); Promise() { "
            "}"
            "  public static Promise<T> Create() => new(); public ValueTask<T> Task => "
            "new(inner.Task);"
            "  public bool TrySetResult(T value) => inner.TrySetResult(value);"
            "  public bool TrySetException(Exception e) => inner.TrySetException(e); }"
            "public struct Never { public TaskAwaiter GetAwaiter() => Task.Delay(-1).GetAwaiter(); "
            "}"));

    assert_verdict(run, "Signal", "late-subscriber-runs", "fail");
    assert_verdict(run, "Promise<T>", "late-subscriber-runs", "pass");
    cr_assert(is_listed_as_unchecked(run, "Never"));
}

Test(subjects, a_status_is_found_by_convention)
{
    cli_result run = CHECK(
        "--rule", "cancellation-status",
        SOURCE_FILE("Jobs.cs",
                    JOB("Flags", "internal State",
                        "public bool IsCanceled => state.Source.Task.IsCanceled; public bool "
                        "IsFaulted => state.Source.Task.IsFaulted; internal State"),
                    JOB("Enum", "internal State",
                        "public TaskStatus Status => state.Source.Task.Status; internal State"),
                    SOUND_JOB("Silent")));

    /* Job stores a cancellation as a fault, which shows only through a status. */
    assert_verdict(run, "Flags.Job<T>", "cancellation-status", "fail");
    assert_verdict(run, "Enum.Job<T>", "cancellation-status", "fail");
    assert_verdict(run, "Silent.Job<T>", "cancellation-status", "skip");
}

Test(subjects, a_subject_that_misbehaves_costs_only_itself)
{
    g_setenv("AWAITCHECK_SET_UP_SECONDS", "0", TRUE);
    cli_result run = CHECK(
        "--rule", "body-starts-once",
        SOURCE_FILE(
            "Jobs.cs",
            JOB("Initializer", "State<T> state;",
                "State<T> state; static JobBuilder() => throw new Exception(\"no settings\");"),
            JOB("Exits", STARTS("Environment.Exit(0);")),
            JOB("Overflows", STARTS("int Deeper(int n) => Deeper(n + 1) + 1; Deeper(0);")),
            JOB("Spins", STARTS("for (;;) { }")),
            JOB("Blocks", STARTS("new ManualResetEventSlim().Wait();")),
            JOB("Talks", "=> mover.Start(ref machine);",
                "{ Console.WriteLine(Console.ReadLine() + \"{\"); mover.Start(ref machine); }")));

    assert_one_failure(run, "Initializer.Job<T>", "body-starts-once", "no settings");
    assert_one_failure(run, "Exits.Job<T>", "body-starts-once", "ended the process");
    assert_one_failure(run, "Overflows.Job<T>", "body-starts-once", "crashed");
    assert_one_failure(run, "Spins.Job<T>", "body-starts-once", "looped");
    assert_one_failure(run, "Blocks.Job<T>", "body-starts-once", "blocked for ever");
    assert_verdict(run, "Talks.Job<T>", "body-starts-once", "pass");
}

Test(subjects, a_wrapped_result_is_still_judged)
{
    cli_result run = SMOKE(SOURCE_FILE(
        "Job.cs", JOB("Acme", "T GetResult() => task.GetAwaiter().GetResult()",
                      "Result<T> GetResult() => new(default, true)",
                      MORE("public record struct Result<T>(T Value, bool HasValue);"))));

    assert_one_failure(run, "Acme.Job<T>", "task-read-after-finish", "result 0");
}

Test(subjects, a_builders_own_source_is_not_accused_if_it_does_not_work_alone)
{
    cli_result run = SMOKE(SOURCE_FILE(
        "Job.cs",
        JOB("Acme", "public Action Deferred;",
            "public Action Deferred; public Job<T> Task => new(this);"
            "public void SetResult(T result) { } public void SetException(Exception error) { }")));

    assert_verdict(run, "Acme.Job<T>", "result-after-suspension", "pass");
    assert_incomplete(run, "Acme.State<T>", "in a trial");
}
