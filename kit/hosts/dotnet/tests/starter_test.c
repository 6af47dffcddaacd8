/* `awaitcheck adapter`. */
#include "support.h"

TestSuite(starter, .init = require_dotnet);

static char *start_adapter(const char *target, const char *type)
{
    cli_result printed = CLI("adapter", target, "--type", type);
    assert_status(printed, 0);
    SOURCE_FILE("Adapter.cs", printed.out);
    SOURCE_FILE("awaitcheck.yaml", "subjects: {\"", type, "\": {adapter: Adapter.cs}}\n");
    return printed.out;
}

static cli_result try_out(const char *target, const char *type)
{
    return CHECK(target, "--type", type, "--rule", "fits-its-role", "--rule",
                 "result-after-suspension");
}

Test(starter, has_the_members_of_an_event_a_queue_a_source_and_a_sequence)
{
    static const char *const members[][2] = {
        {"Acme.Door", "instance.Open()"},
        {"Acme.Belt<T>", "instance.Load(item)"},
        {"Acme.Socket<T>",
         "(instance.Begin(), result => instance.Arrive(result), error => instance.Break(error))"},
        {"Acme.Labelled<T>", "new Acme.Labelled<T>(Missing<string>(), items)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        char *adapter = start_adapter(UNUSUAL, members[i][0]);

        cr_assert_not_null(strstr(adapter, members[i][1]), "%s", adapter);
        g_autoptr(GString) finished = g_string_new(adapter);
        g_string_replace(finished, "Missing<string>()", "\"a\"", 0);
        g_string_replace(finished, "Missing<int>()", "1", 0);
        SOURCE_FILE("Adapter.cs", finished->str);
        assert_status(try_out(UNUSUAL, members[i][0]), 0);
    }
}

Test(starter, leaves_a_gap_until_it_is_finished)
{
    start_adapter(UNUSUAL, "Acme.Jobs.WhenAll");

    assert_incomplete(try_out(UNUSUAL, "Acme.Jobs.WhenAll"), "Acme.Jobs.WhenAll", "unfinished");
    start_adapter(UNUSUAL, "Acme.Door");
    assert_incomplete(try_out(UNUSUAL, "Acme.Door"), "Acme.Door", "unfinished");
}

Test(starter, repeats_the_constraints_of_a_task_type)
{
    char *source = SOURCE_FILE("Job.cs", JOB("Acme", RESULT_IS("class")));

    cr_assert_not_null(strstr(start_adapter(source, "Acme.Job<T>"), "method) where T : class"));
    assert_status(try_out(source, "Acme.Job<T>"), 0);
}

Test(starter, refuses_an_unknown_type_and_a_c_plugin)
{
    assert_refused(CLI("adapter", UNUSUAL, "--type", "Acme.Dor"), "no type or method \"Acme.Dor\"");
    assert_refused(CLI("adapter", UNUSUAL), "one --type");
    assert_refused(CLI("adapter", "reference", "--type", "Task"), "awaitcheck init");
}
