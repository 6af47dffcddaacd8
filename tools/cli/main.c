#include "command.h"

#include "system/spelling.h"
#include "system/system.h"

#include <locale.h>
#include <signal.h>

static const struct command {
    const char *name;
    const char *operands;
    const char *purpose;
    command_fn *run;
} commands[] = {
    {"run", "TARGET...", "check the task types, builders and awaitables in each target",
     command_run},
    {"explore", "TARGET...", "run your own tests under many schedules of their threads",
     command_explore},
    {"explain", "RULE", "show a rule: what it asks, the symptom and the fix", command_explain},
    {"rules", "[GLOB]", "list the rules", command_rules},
    {"pitfall", "[NAME...]", "list the documented pitfalls, or run some, broken and fixed",
     command_pitfall},
    {"baseline", "TARGET...", "record today's findings, traits and gaps in awaitcheck.yaml",
     command_baseline},
    {"adapter", "TARGET", "print a C# adapter to start from, for the type that --type names",
     command_adapter},
    {"init", "DIR", "write a working C plugin or C++ check to start from", command_init},
};

static int print_usage(void)
{
    g_autoptr(GString) text =
        g_string_new("Usage: awaitcheck COMMAND [OPTION...]\n\n"
                     "Checks task types, awaitables and concurrent tests, in .NET, C and C++.\n\n"
                     "Commands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *form = g_strjoin(" ", commands[i].name, commands[i].operands, NULL);
        g_string_append_printf(text, "  %-20s%s\n", form, commands[i].purpose);
    }
    g_string_append(text,
                    "\nExamples:\n"
                    "  awaitcheck run Acme.csproj\n"
                    "  awaitcheck run plugin.c -- -Iinclude\n"
                    "  awaitcheck run check.cpp -- -Iinclude\n"
                    "  awaitcheck explore Acme.Tests.csproj --test '*Race*'\n"
                    "  awaitcheck run bcl --strict\n\n"
                    "Exit status: 0 all was checked; 1 something failed; 2 bad usage or input;\n"
                    "3 nothing failed, but something could not be checked.\n\n"
                    "`awaitcheck COMMAND --help` lists a command's options; --version prints the "
                    "version.\n");
    return cli_print(text, EXIT_PASSED);
}

static int dispatch(char **arguments)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(arguments[0], commands[i].name))
            return commands[i].run(arguments);
        names[i] = commands[i].name;
    }
    if (g_file_test(arguments[0], G_FILE_TEST_IS_REGULAR))
        return cli_refuse("%s is not a command. To check it: awaitcheck run %s", arguments[0],
                          arguments[0]);
    g_autofree char *hint = awc_suggest(arguments[0], names);
    return cli_refuse("unknown command \"%s\".%s See `awaitcheck --help`", arguments[0], hint);
}

/* Unlike SIG_IGN, a handler is not passed on to the workers. */
static void ignore_signal(int number G_GNUC_UNUSED)
{
}

int main(int argc, char **argv)
{
    awc_system_init();
    /* Reports are UTF-8 whatever the locale, and so are GLib's messages with this. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A write past the limit on file sizes is then an error like a full disk. */
    signal(SIGXFSZ, ignore_signal);

    if (argc < 2)
        return cli_refuse("no command given. Try `awaitcheck run TARGET`, or `awaitcheck --help`");
    if (g_str_equal(argv[1], "--version")) {
        g_autoptr(GString) text = g_string_new("awaitcheck " AWC_VERSION "\n");
        return cli_print(text, EXIT_PASSED);
    }
    if (!g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1]))
        return dispatch(argv + 1);
    return argc > 2 ? dispatch((char *[]){argv[2], "--help", NULL}) : print_usage();
}
