#include "debugger.h"

#include "command.h"
#include "system/system.h"

#include <signal.h>
#include <sys/wait.h>

static void add_words(GPtrArray *command, char **words)
{
    for (; *words; words++)
        g_ptr_array_add(command, *words);
}

/* The word after which a known debugger takes a program with its arguments. */
static char *separator(char **debugger)
{
    g_autofree char *name = g_path_get_basename(debugger[0]);
    char *word = NULL;
    if (strstr(name, "gdb"))
        word = "--args";
    else if (strstr(name, "lldb"))
        word = "--";
    return word && !g_strv_contains((const char *const *)debugger, word) ? word : NULL;
}

static void restore_signals(void *data G_GNUC_UNUSED)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGINT, SIG_DFL);
}

int debugger_run(const char *debugger, const awc_run_options *options)
{
    GError *error = NULL;
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(debugger, NULL, &words, NULL))
        return cli_refuse("--debugger takes a command, such as gdb, not \"%s\"", debugger);
    g_auto(GStrv) additions = NULL;
    g_auto(GStrv) replay = awc_replay_command(options, &additions, &error);
    if (!replay)
        return cli_fail(error);

    g_autoptr(GPtrArray) command = g_ptr_array_new();
    add_words(command, words);
    add_words(command, (char *[]){separator(words), NULL});
    add_words(command, replay);
    g_ptr_array_add(command, NULL);
    g_auto(GStrv) environment = awc_environment_with((const char *const *)additions);

    /* This process stays, to keep the built plugin in place; Ctrl-C is for the debugger. */
    signal(SIGINT, SIG_IGN);
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)command->pdata, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN, restore_signals, NULL,
                      NULL, NULL, &status, &error))
        return cli_fail(error);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILED;
}
