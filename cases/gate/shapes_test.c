/* Task types that no caller could await. */
#include "hosts/dotnet/tests/support.h"

#define AWAITABLE "task-is-awaitable"

TestSuite(shapes, .init = require_dotnet);

Test(shapes, a_public_type_with_an_internal_member_fails_and_is_still_driven)
{
    cli_result run = SMOKE(SOURCE_FILE(
        "Jobs.cs", JOB("A", "public JobAwaiter<T> GetAwaiter", "internal JobAwaiter<T> GetAwaiter"),
        JOB("B", "public bool IsCompleted", "internal bool IsCompleted"),
        JOB("C", "public T GetResult", "internal T GetResult"),
        JOB("D", NO_AWAITER,
            MORE("static class Awaiting { public static JobAwaiter<T> GetAwaiter<T>(this Job<T> "
                 "job) => new(job.State.Source.Task); }"))));

    assert_one_failure(run, "A.Job<T>", AWAITABLE, "A.Job<T>.GetAwaiter is not public");
    assert_one_failure(run, "B.Job<T>", AWAITABLE, "B.JobAwaiter<T>.IsCompleted is not public");
    assert_one_failure(run, "C.Job<T>", AWAITABLE, "C.JobAwaiter<T>.GetResult is not public");
    assert_one_failure(run, "D.Job<T>", AWAITABLE, "D.Awaiting.GetAwaiter is not public");
    assert_verdict(run, "A.Job<T>", "result-after-suspension", "pass");
}

Test(shapes, only_a_type_with_no_result_is_fire_and_forget_and_its_line_says_why)
{
    SOURCE_FILE("Jobs.cs", JOB("Misspelt", "JobAwaiter<T> GetAwaiter", "JobAwaiter<T> GetAwaitor"),
                JOB("Void", NO_AWAITER, WITHOUT_RESULT));

    cli_result run = CLI("run", "Jobs.cs", "--rule", "body-starts-once");

    assert_status(run, 1);
    cr_assert(
        strstr(run.out, "Misspelt.Job<T> carries a result but has no GetAwaiter") &&
            strstr(run.out, "Misspelt.Job<T>  (1 passed, 1 failed)") &&
            strstr(run.out, "Void.Job  (1 passed; fire-and-forget, because it has no GetAwaiter)"),
        "%s", run.out);
}

Test(shapes, an_extension_in_another_assembly_of_the_run_is_the_awaiter)
{
    build_library("Acme.dll",
                  JOB("Acme", NO_AWAITER, "internal State<T> State", "public State<T> State"),
                  NULL);
    build_library("Awaiting.dll",
                  "public static class Awaiting { public static Acme.JobAwaiter<T> "
                  "GetAwaiter<T>(this Acme.Job<T> job) =>"
                  "new(System.Threading.Tasks.Task.FromResult(default(T))); }",
                  "-reference:Acme.dll");
    assert_one_failure(SMOKE("Acme.dll"), "Acme.Job<T>", AWAITABLE,
                       "name that assembly in the same run");

    cli_result run = SMOKE("Acme.dll", "Awaiting.dll");

    cr_assert_str_eq(member_text(report_subject(run, "Acme.Job<T>"), "target"), "Acme.dll");
    assert_verdict(run, "Acme.Job<T>", "task-read-after-finish", "fail");
}
