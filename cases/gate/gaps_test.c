/* What was found and not checked gives exit status 3, until it is accepted by name. */
#include "hosts/dotnet/tests/support.h"

#define QUICK "Acme.dll", "--checkers", "rules", "--rule", "result-after-suspension"
#define TICK(access)                                                                               \
    access " struct Tick : System.Runtime.CompilerServices.INotifyCompletion { public Tick "       \
           "GetAwaiter() => this;"                                                                 \
           "public bool IsCompleted => false; public void GetResult() {} public void "             \
           "OnCompleted(System.Action next) {} }"

TestSuite(gaps, .init = require_dotnet);

static void build(const char *first, const char *second)
{
    build_library("Acme.dll", g_strconcat(first, second, NULL), NULL);
}

static void assert_gap(const char *words)
{
    cli_result run = CLI("run", QUICK);
    cr_assert(run.status == 3 && strstr(run.out, words), "status %d: %s%s", run.status, run.out,
              run.err);
    cr_assert(g_str_has_suffix(run.out, "not everything was checked; 1 gap.\n"), "%s", run.out);
}

Test(gaps, an_extension_awaiter_of_what_has_no_declaration_until_it_has_an_adapter)
{
    build(SOUND_JOB("Acme"),
          "namespace Acme { using System.Runtime.CompilerServices; using System.Threading.Tasks;"
          "public static class Joining { public static TaskAwaiter GetAwaiter(this (Task, Task) "
          "pair) => new TaskCompletionSource().Task.GetAwaiter(); } }");
    assert_gap("INCOMPLETE  Acme.Joining\n  It was not checked: the kit cannot make what its");

    test_file("Adapter.cs", "using System; using System.Threading.Tasks; static class Adapter {"
                            "public static ((Task, Task), Action, Action<Exception>) Source() {"
                            "var source = new TaskCompletionSource(); return ((source.Task, "
                            "Task.CompletedTask), source.SetResult, source.SetException); } }");
    test_file("awaitcheck.yaml", "subjects: {Acme.Joining: {adapter: Adapter.cs}}");
    cli_result run = CLI("run", "Acme.dll", "--type", "Acme.Joining", "--checkers", "rules");

    cr_assert(run.status == 1 && strstr(run.out, "FAIL  Acme.Joining"), "%s%s", run.out, run.err);
}

Test(gaps, a_source_that_fails_in_a_way_that_the_kit_does_not_know)
{
    const char *const ways[] = {"GiveUp(System.Exception error) {}", "Cancel(int reason) {}"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        build(SOUND_JOB("Acme"),
              g_strconcat("public class Reply { readonly "
                          "System.Threading.Tasks.TaskCompletionSource inner = new();"
                          "public System.Runtime.CompilerServices.TaskAwaiter GetAwaiter() => "
                          "inner.Task.GetAwaiter();"
                          "public void SetResult() => inner.SetResult(); public void ",
                          ways[i], " }", NULL));
        assert_gap("INCOMPLETE  Reply\n  It was not checked");
    }
}

Test(gaps, an_awaitable_that_cannot_be_made_beside_a_good_type_public_or_not)
{
    const char *const ticks[] = {TICK("public"), TICK("internal")};
    for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++) {
        test_file("awaitcheck.yaml", "");
        build(SOUND_JOB("Acme"), ticks[i]);
        assert_gap("INCOMPLETE  Tick\n  It was not checked: the kit cannot make one");

        cr_assert_eq(CLI("baseline", QUICK).status, 0);

        cli_result run = CLI("run", QUICK);
        cr_assert(run.status == 0 && strstr(run.out, "Passed: 1 subject; 1 accepted gap."), "%s",
                  run.out);
    }
}

Test(gaps, a_type_of_the_baseline_that_is_deleted_renamed_or_made_internal)
{
    build(SOUND_JOB("Acme"), SOUND_JOB("Other"));
    cr_assert_eq(CLI("baseline", QUICK).status, 0);

    build(SOUND_JOB("Acme"), "");
    assert_gap("INCOMPLETE  Other.Job<T>\n  It has a baseline, but is no longer in the target.");
    build(SOUND_JOB("Acme"), SOUND_JOB("Others"));
    assert_gap("Did you mean \"Others.Job<T>\"?");
    build(SOUND_JOB("Acme"), JOB("Other", "public readonly struct Job<", "readonly struct Job<",
                                 "public struct JobBuilder", "struct JobBuilder"));
    assert_gap("INCOMPLETE  Other.Job<T>\n  It was not checked: it is internal");
}

Test(gaps, a_recorded_trait_that_is_no_longer_checked)
{
    test_file("awaitcheck.yaml", "subjects: {Acme.Job: {traits: {second-read: same-outcome}}}");
    SOURCE_FILE("Job.cs", JOB("Acme", NO_AWAITER, WITHOUT_RESULT));

    cli_result run = SMOKE("Job.cs", "--rule", "second-read", "--rule", "body-starts-once");

    assert_status(run, 3);
    assert_incomplete(run, "Acme.Job", "A recorded trait is no longer checked");
}
