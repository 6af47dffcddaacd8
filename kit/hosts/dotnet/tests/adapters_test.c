#include "support.h"

TestSuite(adapters, .init = require_dotnet);

Test(adapters, hooks_drive_a_type_that_needs_a_switch_a_runner_a_pump_and_results)
{
    char *library =
        build_library("Acme.dll",
                      JOB("Acme", NO_AWAITER, STARTS("state.Deferred = copy.MoveNext;"),
                          RESUMES("Loop.Work.Enqueue(next);"), RESULT_IS("IDisposable"),
                          MORE("static class Loop { internal static "
                               "System.Collections.Concurrent.ConcurrentQueue<Action> Work; }")),
                      "-r:System.Collections.Concurrent.dll");
    adapt("Acme.Job<T>",
          "record Message(long Number) : IDisposable { public void Dispose() { } }"
          "public static void Initialize() => Loop.Work = new();"
          "public static void Shutdown() => File.WriteAllText(\"stopped\", \"\");"
          "public static bool Pump() { if (!Loop.Work.TryDequeue(out var work)) return false; "
          "work(); return true; }"
          "public static Job<T> Call<T>(Func<Job<T>> method) where T : IDisposable { var job = "
          "method(); job.State.Run(); return job; }"
          "public static Task<T> Observe<T>(Job<T> job) where T : IDisposable => "
          "job.State.Source.Task;"
          "public static IDisposable MakeResult(long number) => new Message(number);"
          "public static long ReadResult(IDisposable result) => ((Message)result).Number;");

    cli_result run = CHECK(library);

    assert_status(run, 0);
    assert_verdict(run, "Acme.Job<T>", "result-fidelity", "pass");
    assert_verdict(run, "Acme.Job<T>", "any-script-behaves", "pass");
    cr_assert(test_file_exists("stopped"));
}

Test(adapters, hooks_show_a_status_a_source_an_error_sink_and_a_consumer)
{
    char *source = SOURCE_FILE(
        "Job.cs", JOB("Acme", "=> state.Source.SetException(error);",
                      "{ Errors.Sink?.Invoke(error); state.Source.SetException(error); _ = "
                      "state.Source.Task.Exception; }",
                      MORE("static class Errors { public static Action<Exception> Sink; }")));
    adapt("Acme.*",
          "public static void RouteErrors(Action<Exception> report) => Errors.Sink = report;"
          "public static TaskStatus Status<T>(Job<T> job) => job.State.Source.Task.Status;"
          "public static void ConsumeByPolling<T>(Job<T> job, Action<T> succeed, Action<Exception> "
          "fail) {"
          "  if (job.State.Source.Task.IsCompletedSuccessfully) "
          "succeed(job.State.Source.Task.Result); }");

    cli_result run = CHECK(source, "--rule", "unobserved-*", "--rule", "cancellation-status",
                           "--rule", "consumers-agree");
    assert_trait(run, "Acme.Job<T>", "unobserved-failure-report", "reported");
    assert_verdict(run, "Acme.Job<T>", "cancellation-status", "fail");
    assert_verdict(run, "Acme.Job<T>", "consumers-agree", "fail");
    expect_words(member_text(subject_finding(report_subject(run, "Acme.Job<T>"), "consumers-agree"),
                             "summary"),
                 "ConsumeByPolling");

    adapt("Acme.*", "public static (Job<T>, Action<T>, Action<Exception>) Source<T>() { var state "
                    "= new State<T>();"
                    "  return (new(state), value => state.Source.SetResult(default), "
                    "state.Source.SetException); }");
    json_t *finding =
        assert_one_failure(SMOKE(source), "Acme.Job<T>", "result-after-suspension", "result 0");
    cr_assert(json_is_true(json_object_get(finding, "through_source")));
}

Test(adapters, a_mistake_is_refused_with_its_line)
{
    char *source = SOURCE_FILE("Job.cs", SOUND_JOB("Acme"));
    static const char *const mistakes[][2] = {
        {"public static void Initialize() => Missing();", "Adapter.cs:4: error CS0103"},
        {"public static void Initialise() { }", "Adapter.cs:4: Initialise is not a hook"},
        {"public static void Pump() { }", "Adapter.cs:4: Pump must have the form bool Pump()"},
        {"public static Task Observe<T>(List<T> other) => null;",
         "Adapter.cs:4: Observe fits none"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        adapt("Acme.*", mistakes[i][0]);
        assert_refused(SMOKE(source), mistakes[i][1]);
    }
}

Test(adapters, a_set_up_that_throws_leaves_the_subject_incomplete)
{
    adapt("Acme.*", "public static void Initialize() => throw new Exception(\"no licence\");");

    cli_result run = SMOKE(SOURCE_FILE("Jobs.cs", SOUND_JOB("Acme"), SOUND_JOB("Other")));

    assert_incomplete(run, "Acme.Job<T>", "no licence");
    assert_verdict(run, "Other.Job<T>", "result-after-suspension", "pass");
}
