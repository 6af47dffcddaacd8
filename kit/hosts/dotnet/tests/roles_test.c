/* How a role is found, declared or adapted. cases/mutants/roles-dotnet shows what its rules catch.
 */
#include "support.h"

TestSuite(roles, .init = require_dotnet);

static void configure(const char *subject, const char *settings)
{
    SOURCE_FILE("awaitcheck.yaml", "subjects:\n  \"", subject, "\": {", settings, "}\n");
}

static void assert_role(cli_result run, const char *subject, const char *role, const char *rule)
{
    cr_assert_str_eq(member_text(report_subject(run, subject), "role"), role);
    assert_passes(run, subject);
    assert_verdict(run, subject, rule, "pass");
}

Test(roles, a_guess_that_fails_its_trial_is_a_gap_and_a_declaration_is_binding)
{
    cli_result guessed = CHECK(UNUSUAL, "--type", "Acme.Pulse");
    assert_status(guessed, 3);
    assert_incomplete(guessed, "Acme.Pulse", "its members suggest the role event");
    assert_incomplete(guessed, "Acme.Pulse", "awaitcheck adapter " UNUSUAL " --type Acme.Pulse");

    configure("Acme.Pulse", "role: event");

    assert_one_failure(CHECK(UNUSUAL, "--type", "Acme.Pulse"), "Acme.Pulse", "set-releases-waiters",
                       "still waiting");
}

Test(roles, what_has_a_wait_and_no_role_is_a_gap_and_a_nested_source_is_found)
{
    cli_result run = SMOKE(UNUSUAL);

    assert_role(run, "Acme.Pool<TKey>.Promise<T>", "source", "result-after-suspension");
    cr_assert(is_listed_as_unchecked(run, "Acme.Door"));
    cr_assert(is_listed_as_unchecked(run, "Acme.Belt<T>"));
    cr_assert(is_listed_as_unchecked(run, "Acme.Labelled<T>"));
    cr_assert(is_listed_as_unchecked(run, "Acme.Jobs.WhenAll"));
}

Test(roles, the_configuration_names_members)
{
    SOURCE_FILE("awaitcheck.yaml",
                "subjects:\n"
                "  Acme.Turnstile: {role: semaphore, members: {wait: PassAsync, release: Leave}}\n"
                "  Acme.Jobs.Gather: {role: combinator, members: {when-all: Gather}}\n");

    cli_result run = CLI_JSON(UNUSUAL, "--type", "*Turnstile", "--type", "*Gather", "--rule",
                              "permits-*", "--rule", "cancelled-*", "--rule", "combinator-f*");

    assert_role(run, "Acme.Turnstile", "semaphore", "cancelled-wait-takes-nothing");
    assert_role(run, "Acme.Jobs.Gather", "combinator", "combinator-follows-its-inputs");
}

Test(roles, a_declaration_that_cannot_be_met_is_refused_with_its_line)
{
    configure("Acme.Turnstile", "role: semaphore, members: {wait: PassAsync, release: Leav}");
    assert_refused(CHECK(UNUSUAL), "awaitcheck.yaml:2: Acme.Turnstile cannot be driven as a");
    configure("Acme.Pulse", "role: event, members: {reset: Clear}");
    assert_refused(CHECK(UNUSUAL), "has no member Clear");
    configure("Acme.Pulse", "role: evnt");
    assert_refused(CHECK(UNUSUAL), "Did you mean \"event\"?");
    configure("Acme.Pulse", "members: {set: Signal}");
    assert_refused(CHECK(UNUSUAL), "needs a `role:`");
    configure("Acme.Pulse", "role: event, members: {set: \"Signal(); Environment.Exit\"}");
    assert_refused(CHECK(UNUSUAL), "the bare name of a member");
}

Test(roles, one_adapter_has_the_hooks_of_several_roles)
{
    adapt("Acme.Door",
          "public static Door CreateEvent() => new(\"a\");"
          "public static Task Wait(Door door) => door.WaitAsync(1);"
          "public static void Set(Door door) => door.Open();"
          "public static Belt<T> CreateQueue<T>() => new(\"a\");"
          "public static void Put<T>(Belt<T> belt, T item) => belt.Load(item);"
          "public static Labelled<T> CreateSequence<T>(IAsyncEnumerable<T> all) => new(\"a\", all);"
          "public static Task<int[]> WhenAll(Task<int>[] tasks) => Jobs.WhenAll(\"a\", tasks);");
    SOURCE_FILE("awaitcheck.yaml", "subjects:\n"
                                   "  Acme.Door: {adapter: Adapter.cs}\n"
                                   "  Acme.Belt<T>: {adapter: Adapter.cs}\n"
                                   "  Acme.Labelled<T>: {adapter: Adapter.cs}\n"
                                   "  Acme.Jobs.WhenAll: {adapter: Adapter.cs}\n");

    cli_result run = CLI_JSON(UNUSUAL, "--rule", "set-*", "--rule", "items-*", "--rule",
                              "sequence-gives-*", "--rule", "combinator-f*");

    assert_role(run, "Acme.Door", "event", "set-releases-waiters");
    assert_role(run, "Acme.Belt<T>", "queue", "items-arrive-once");
    assert_role(run, "Acme.Labelled<T>", "sequence", "sequence-gives-its-items");
    assert_role(run, "Acme.Jobs.WhenAll", "combinator", "combinator-follows-its-inputs");
}

#define ONE_SOCKET(hook)                                                                           \
    "static class One<T> { internal static readonly Socket<T> Socket = new(); }"                   \
    "public static (ValueTask<T>, Action<T>, Action<Exception>) " hook "<T>() =>"                  \
    "(One<T>.Socket.Begin(), One<T>.Socket.Arrive, One<T>.Socket.Break);"

Test(roles, a_serial_source_is_given_one_operation_at_a_time)
{
    adapt("Acme.Socket<T>", ONE_SOCKET("Source"));
    assert_status(CHECK(UNUSUAL, "--type", "*Socket*", "--rule", "calls-are-independent"), 1);

    adapt("Acme.Socket<T>", ONE_SOCKET("SerialSource"));
    cli_result run = CLI_JSON(UNUSUAL, "--type", "*Socket*", "--strict");

    assert_role(run, "Acme.Socket<T>", "source", "finish-races-reuse");
    assert_verdict(run, "Acme.Socket<T>", "reuse-starts-clean", "pass");
    assert_verdict(run, "Acme.Socket<T>", "parallel-calls", "skip");
}

#define CANCELLED_FOREVER                                                                          \
    "public static (Forever, Action) CancellableSource() { var source = new "                      \
    "CancellationTokenSource(); return (new(source.Token), source.Cancel); }"

Test(roles, a_source_may_have_no_end_but_cancellation)
{
    adapt("Acme.Forever", CANCELLED_FOREVER);

    cli_result run = CLI_JSON(UNUSUAL, "--type", "Acme.Forever");

    assert_role(run, "Acme.Forever", "source", "cancellation-is-rethrown");
    assert_verdict(run, "Acme.Forever", "finish-races-subscription", "pass");
}

#define ONLY_ITS_OWN                                                                               \
    "where TAwaiter : INotifyCompletion", "where TAwaiter : INotifyCompletion, IOwn",              \
        "where TAwaiter : ICriticalNotifyCompletion",                                              \
        "where TAwaiter : ICriticalNotifyCompletion, IOwn", "task) : ICriticalNotifyCompletion",   \
        "task) : ICriticalNotifyCompletion, IOwn", MORE("public interface IOwn;")

Test(roles, a_builder_that_accepts_only_its_own_awaiters_is_checked_through_a_hook)
{
    adapt("Acme.Job<T>",
          "public static Job<int> Await(Task task) { var state = new State<int>();"
          "task.ConfigureAwait(false).GetAwaiter().UnsafeOnCompleted(() => { if (task.IsFaulted) "
          "state.Source.SetException(task.Exception.InnerException); else "
          "state.Source.SetResult(0); }); return new(state); }");

    cli_result sound = CHECK(SOURCE_FILE("Sound.cs", JOB("Acme", ONLY_ITS_OWN)), "--strict",
                             "--rule", "locals-*", "--rule", "flow-on-*");
    /* The hook may resume on the pool, and only under the scheduler is the order then fixed. */
    cli_result broken =
        CLI_JSON("--rule", "result-after-suspension",
                 SOURCE_FILE("Broken.cs", JOB("Acme", ONLY_ITS_OWN, LOSES_ITS_TASK)));

    assert_role(sound, "Acme.Job<T>", "task-type", "flow-on-unsafe-path");
    assert_verdict(sound, "Acme.Job<T>", "flow-on-plain-path", "skip");
    assert_one_failure(broken, "Acme.Job<T>", "task-read-after-finish", "never did");
}

Test(roles, an_internal_struct_source_and_one_that_a_task_type_holds_are_subjects)
{
    char *library =
        build_library("Acme.dll",
                      JOB("Acme", "public Action Deferred;",
                          "public Action Deferred; public bool TrySetResult(T value) { "
                          "Source.TrySetResult(value); "
                          "return true; }",
                          MORE("struct Slot<T>() { readonly TaskCompletionSource<T> source = new();"
                               "internal Task<T> Task => source.Task;"
                               "internal void SetResult(T value) => source.SetResult(value); }")),
                      NULL);

    cli_result run = CHECK(library, "--rule", "first-completion-wins", "--rule", "subscriber-*");

    assert_role(run, "Acme.Slot<T>", "source", "subscriber-runs-once");
    assert_one_failure(run, "Acme.State<T>", "first-completion-wins", "answered true");
}

static const char leaky_lock[] =
    "public class Lock { readonly SemaphoreSlim permits = new(1);"
    "public Task LockAsync(CancellationToken token) => permits.WaitAsync().WaitAsync(token);"
    "public void Release() => permits.Release(); }\n";

Test(roles, a_failing_history_is_printed_as_a_test_that_fails)
{
    cli_result run = CLI_JSON(SOURCE_FILE("Lock.cs", leaky_lock), "--rule", "cancelled-wait-*");
    json_t *finding = assert_one_failure(run, "Lock", "cancelled-wait-takes-nothing", "is free");

    cli_result pasted = run_csharp(
        g_strconcat("using System; using System.Threading; using System.Threading.Tasks;\n"
                    "await HistoryScenarios.Run();\n",
                    leaky_lock, member_text(finding, "listing"), NULL),
        NULL);

    expect_words(pasted.err, "is still waiting, although a permit is free");
}

static const char racy_lock[] =
    "public class Lock { int count; readonly SemaphoreSlim permits = new(0);"
    "public Task LockAsync() => ++count == 1 ? Task.CompletedTask : permits.WaitAsync();"
    "public void Release() { if (Interlocked.Decrement(ref count) > 0) permits.Release(); } }\n";

Test(roles, a_racing_history_is_shrunk_and_its_token_replays_the_shrunk_one)
{
    char *source = SOURCE_FILE("Lock.cs", racy_lock);
    cli_result run = CLI_JSON(source, "--rule", "semaphore-races");
    json_t *finding = subject_finding(report_subject(run, "Lock"), "semaphore-races");
    const char *token = member_text(finding, "replay");
    cr_assert(g_regex_match_simple("\\.o\\d+\\.[A-Z]+\\d", token, 0, 0), "not shrunk: %s", token);

    cli_result replayed = CLI_JSON(source, "--replay", token);

    json_t *again = subject_finding(report_subject(replayed, "Lock"), "semaphore-races");
    cr_assert_not_null(strstr(member_text(finding, "listing"), "Parallel.Invoke"));
    cr_assert_str_eq(member_text(again, "listing"), member_text(finding, "listing"));
}
