/* What the generator makes of declarations: faults, obstacles, names and visibility. */
#include "support.h"

TestSuite(declarations, .init = require_dotnet);

/* cases/mutants/dotnet/variants has the other faults. */
Test(declarations, each_fault_of_shape_names_the_member_and_spares_the_other_types)
{
    static const struct {
        const char *from, *to, *rule, *words;
    } faults[] = {
        {"public void SetResult", "internal void SetResult", "builder-members",
         "SetResult is not public"},
        {"void SetResult(T result) => state.Source.Set",
         "bool SetResult(T result) => state.Source.TrySet", "builder-members",
         "SetResult has the wrong signature"},
        {"Job<T> Task => new(state)", "State<T> Task => state", "builder-members",
         "Task has the wrong signature"},
        {"TAwaiter : INotifyCompletion", "TAwaiter : ICriticalNotifyCompletion", "builder-members",
         "AwaitOnCompleted asks for"},
        {"typeof(JobBuilder<>)", "null", "builder-attribute", "names no class or struct"},
        {"IAsyncStateMachine => mover.Start", "struct, IAsyncStateMachine => mover.Start",
         "accepts-both-machine-kinds", "Start constrains TMachine so that it rejects the class"},
        {"T GetResult()", "T Result()", "task-is-awaitable", "no GetResult"},
    };
    GString *source = g_string_new(SOUND_JOB("Sound"));
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        g_string_append(source, JOB(g_strdup_printf("N%zu", i), faults[i].from, faults[i].to));

    cli_result run = CHECK(test_file("Jobs.cs", source->str));

    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        assert_one_failure(run, g_strdup_printf("N%zu.Job<T>", i), faults[i].rule, faults[i].words);
    assert_passes(run, "Sound.Job<T>");
}

Test(declarations, a_result_that_the_kit_cannot_make_leaves_the_subject_incomplete)
{
    cli_result run = CHECK(SOURCE_FILE("Job.cs", JOB("Acme", RESULT_IS("IDisposable"))));
    assert_incomplete(run, "Acme.Job<T>", "MakeResult");
    assert_status(run, 3);
}

Test(declarations, names_are_spelled_as_in_csharp)
{
    cli_result run = SMOKE(SOURCE_FILE(
        "Jobs.cs", JOB("@namespace", "Job<T>", "@class<T>"),
        JOB("Größe.任务", "Job<T>", "Tâche<T>"),
        JOB("Nested", "    [AsyncMethodBuilder", "class Outer { [AsyncMethodBuilder", "    public ",
            "    /**/public ", "\n    /**/public readonly struct Job<",
            "private readonly struct Job<", "/**/public struct JobBuilder",
            "private struct JobBuilder", MORE("}")),
        JOB("Obsolete", "    public struct JobBuilder", "[Obsolete] public struct JobBuilder",
            "public void SetResult", "[Obsolete(\"\", true)] public void SetResult")));

    assert_status(run, 0);
    report_subject(run, "@namespace.@class<T>");
    report_subject(run, "Größe.任务.Tâche<T>");
    report_subject(run, "Nested.Outer.Job<T>");
    report_subject(run, "Obsolete.Job<T>");
}

Test(declarations, the_internal_types_of_an_assembly_are_checked_when_they_are_named)
{
    char *library = build_library(
        "Acme.dll", JOB("Acme", LOSES_ITS_TASK, "\n    public ", "\n    internal "), NULL);

    assert_status(SMOKE(library), 3);
    assert_one_failure(SMOKE(library, "--type", "Acme.Job<T>"), "Acme.Job<T>",
                       "task-exists-before-copy", "never did");
}

Test(declarations, a_hundred_types_are_all_found)
{
    GString *source = g_string_new("");
    for (int i = 0; i < 99; i++)
        g_string_append(source, SOUND_JOB(g_strdup_printf("N%d", i)));
    g_string_append(source, JOB("N99", LOSES_ITS_TASK));

    cli_result run = SMOKE(test_file("Jobs.cs", source->str), "--type", "N9*");

    cr_assert_eq(member_count(run.json, "subjects"), 11);
    assert_verdict(run, "N98.Job<T>", "result-after-suspension", "pass");
    assert_one_failure(run, "N99.Job<T>", "task-exists-before-copy", "never did");
}
