#include "expected.h"
#include "testing/dotnet.h"

static const char adapters[] = AWC_SOURCE_DIR "/cases/mutants/dotnet/adapters/awaitcheck.yaml";
static const char mutants[] = MUTANTS;

TestSuite(dotnet_mutants, .init = require_dotnet);

/* What each listing prints with its mutant, and with a correct type in its place. */
static const struct listing {
    const char *library, *type, *rule, *correct_library, *wrong, *right;
} listings[] = {
    {"ThirdSuspensionAfterChild", "Job<T>", "any-script-behaves", "Generic", "hangs", "1024 ends"},
    {"FailureAfterPlainAwait", "Job<T>", "any-script-behaves", "Generic", "AggregateException",
     "TimeoutException"},
    {"CancellationAfterThirdSuspension", "Job<T>", "any-script-behaves", "Generic", "0 ends",
     "OperationCanceledException"},
    {"DecimalAfterSecondSuspension", "Job<T>", "any-script-behaves", "Generic", "0 ends",
     "32 ends"},
    {"OnlyNonGeneric", "Job", "any-script-behaves", "Queues", "ends", "TimeoutException"},
    {"ContextAtFourthSuspension", "Job<T>", "any-script-flows-context", "Generic",
     "11 11 11 33 1024 ends", "11 11 11 11 1024 ends"},
};

/* These types run everything inline, so a task that is pending when Run returns stays so. */
static const char program_head[] =
    "static class Program {\n"
    "  static void Show(System.Func<System.Threading.Tasks.Task> run) {\n"
    "    var task = run();\n"
    "    string end = task.IsCompleted ? \"ends\" : \"hangs\";\n"
    "    try { if (task.IsCompleted) task.GetAwaiter().GetResult(); }\n"
    "    catch (System.Exception error) { end = error.GetType().Name; }\n"
    "    System.Console.Write(end + \"\\n\");\n"
    "  }\n"
    "  static void Main() {\n"
    "    System.Console.Out.NewLine = \" \";\n";

static void expect_listings_reproduce(cli_result run)
{
    g_autoptr(GString) source = g_string_new("");
    g_autoptr(GString) program = g_string_new(program_head);
    g_autoptr(GString) expected = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(listings); i++) {
        const struct listing *row = &listings[i];
        g_autofree char *name = g_strconcat(row->library, ".", row->type, NULL);
        json_t *finding = subject_finding(report_subject(run, name), row->rule);
        g_autoptr(GString) code = g_string_new(member_text(finding, "listing"));

        g_string_append_printf(source, "namespace Wrong%zu {\n%s}\n", i, code->str);
        g_string_replace(code, row->library, row->correct_library, 0);
        g_string_append_printf(source, "namespace Right%zu {\n%s}\n", i, code->str);
        g_string_append_printf(program, "Show(Wrong%zu.Repro.Run); Show(Right%zu.Repro.Run);\n", i,
                               i);
        g_string_append_printf(expected, "%s\n%s\n", row->wrong, row->right);
    }
    g_string_append_printf(source, "%s} }\n", program->str);

    cli_result ran = run_csharp(source->str, MUTANTS);
    assert_status(ran, 0);
    cr_expect_str_eq(ran.out, expected->str, "printed:\n%s\nand not:\n%s", ran.out, expected->str);
}

Test(dotnet_mutants, each_gives_its_one_finding_and_listings_reproduce_theirs)
{
    cli_result run = RUN_LISTED("dotnet", "--checkers", "rules", "--config", adapters, mutants);

    EXPECT_MUTANTS("dotnet", run);
    expect_listings_reproduce(run);

    json_t *thrown = subject_finding(report_subject(run, "BoxesAfterSubscribing.Job<T>"),
                                     "resume-inside-registration");
    cr_expect(g_regex_match_simple("^at Promise.Resume \\(Promise.Method.cs:[0-9]+\\)$",
                                   member_text(thrown, "listing"), 0, 0),
              "%s", member_text(thrown, "listing"));
    expect_placed_at(thrown, "MoveNext()");
    expect_placed_at(subject_finding(report_subject(run, "CopiesBeforeTask.JobBuilder<T>"),
                                     "task-exists-before-copy"),
                     "=> awaiter.UnsafeOnCompleted(");
}

Test(dotnet_mutants, those_that_cannot_be_driven_are_incomplete)
{
    static const struct {
        const char *name, *reason;
    } subjects[] = {
        {"NeedsPump.Job<T>", "so it needs a pump"},
        {"NeedsRunner.Job<T>", "so it needs a runner"},
        {"NeedsHandler.Job<T>", "Give the job to a handler"},
        {"WrapsErrorAsText.Job<T>", "Observe hook"},
        {"OwnAwaitersOnly.Job<T>", "throws for awaiters other than its own"},
        {"OwnAwaitersByConstraint.Job<T>", "can await only certain awaitables"},
    };

    cli_result run = CLI_JSON("--checkers", "rules", "--type", "Needs*", "--type", "OwnAwaiters*",
                              "--type", "*AsText*", mutants);

    cr_expect_eq(run.status, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        json_t *subject = report_subject(run, subjects[i].name);
        const char *gap = json_string_value(json_array_get(json_object_get(subject, "gaps"), 0));
        cr_expect_str_eq(member_text(subject, "verdict"), "incomplete");
        cr_expect_eq(member_count(subject, "findings"), 0);
        cr_assert(gap && strstr(gap, subjects[i].reason), "%s: %s", subjects[i].name, gap);
        cr_expect(strstr(gap, "give it an adapter") && strstr(gap, "awaitcheck adapter "), "%s",
                  gap);
    }
}

Test(dotnet_mutants, a_task_that_may_be_read_once_is_not_awaited_twice)
{
    cli_result run =
        CLI_JSON("--type", "Pooled.*", "--rule", "*-race*", "--config", adapters, mutants);

    json_t *result = subject_result(report_subject(run, NULL), "two-waiters-race");
    cr_expect_eq(run.status, 0);
    cr_expect_str_eq(member_text(result, "reason"), "second-read is not \"same-outcome\"");
}

Test(dotnet_mutants, a_resumer_that_waits_for_the_caller_is_no_deadlock)
{
    cli_result run = CLI_JSON("--type", "Serializes.*", "--rule", "resume-on-any-thread",
                              "--config", adapters, mutants);

    assert_verdict(run, NULL, "resume-on-any-thread", "pass");
}
