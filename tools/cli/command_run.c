/* `awaitcheck run` and `awaitcheck explore`. */
#include "debugger.h"
#include "inputs.h"
#include "outputs.h"

static const char run_summary[] =
    "Checks every task type, builder and awaitable in each target.\n\n"
    "Targets:\n"
    "  FILE.c      a plugin, compiled with the CFLAGS after \"--\"\n"
    "  FILE.cpp    the same in C++, or the check of a coroutine type\n"
    "  FILE.so     a plugin that is already built\n"
    "  FILE.csproj a project, or the projects of a FILE.sln or FILE.slnx\n"
    "  FOLDER      its solution or projects, or else its C# source; . by default\n"
    "  FILE.cs     C# source; several files are one library\n"
    "  FILE.dll    a .NET assembly\n"
    "  FILE.nupkg  a NuGet package\n"
    "  reference   the C runtime that comes with awaitcheck\n"
    "  bcl         .NET's own builders";

static const char explore_summary[] =
    "Runs your own tests under many schedules of their threads and timers.\n\n"
    "The targets are those of `run`. In .NET a test is one of xunit, NUnit or MSTest, or a\n"
    "public static method of a class whose name ends in Scenarios. In C and C++ it is an\n"
    "AWC_SCENARIO.";

static const char epilogue[] =
    "Several reports from one run:\n"
    "  awaitcheck run Acme.dll --format junit --output junit.xml --output report.html\n\n"
    "Exit status: 0 all was checked; 1 something failed; 2 bad usage, input or configuration;\n"
    "3 nothing failed, but something could not be checked.";

static int check(char **arguments, awc_subject_kind kind, const char *summary)
{
    g_auto(selection) chosen = {.run.kind = kind};
    g_autoptr(GArray) outputs = outputs_new();
    g_autofree char *replay = NULL;
    g_autofree char *debugger = NULL;
    g_autofree char *depfile = NULL;
    gboolean strict = FALSE;
    gboolean verbose = FALSE;
    const GOptionEntry options[] = {
        {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Fail on deviations from should rules too"},
        {"format", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, outputs_add_format,
         "text (default), json, junit, sarif, html, tsv or msbuild; may be repeated", "NAME"},
        {"output", 'o', G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, outputs_add_path,
         "Write the --format before it, or the format of its extension, here", "FILE"},
        {"depfile", 0, 0, G_OPTION_ARG_FILENAME, &depfile,
         "List the files that were read and written here", "FILE"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, "Show every verdict, and whole traces"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &replay, "Run only the case behind one finding",
         "TOKEN"},
        {"debugger", 0, 0, G_OPTION_ARG_FILENAME, &debugger,
         "Run the --replay in one process under this command, such as gdb", "COMMAND"},
        {0},
    };
    const cli_syntax syntax = {
        .summary = summary, .epilogue = epilogue, .options = options, .data = outputs};
    GError *error = NULL;
    if (!selection_parse(&chosen, syntax, arguments, &error))
        return cli_fail(error);
    if (debugger && !replay)
        return cli_refuse("--debugger needs the --replay TOKEN of a finding");
    chosen.run.config = chosen.config = awc_config_load(chosen.config_path, &error);
    if (!chosen.config || !outputs_settle(outputs, &chosen, &error))
        return cli_fail(error);

    chosen.run.strict = strict;
    chosen.run.replay = replay;
    if (debugger)
        return debugger_run(debugger, &chosen.run);
    g_autoptr(awc_results) results = selection_check(&chosen, &error);
    if (!results)
        return cli_fail(error);
    int status = outputs_write(outputs, results, verbose);
    g_auto(GStrv) reports = outputs_files(outputs);
    return !depfile || inputs_write_depfile(depfile, &chosen, reports, &error) ? status
                                                                               : cli_fail(error);
}

int command_run(char **arguments)
{
    return check(arguments, AWC_TYPES, run_summary);
}

int command_explore(char **arguments)
{
    return check(arguments, AWC_SCENARIOS, explore_summary);
}
