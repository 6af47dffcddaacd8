#include "command.h"

#include "files.h"
#include "report/terminal.h"
#include "system/spelling.h"

#include <stdio.h>
#include <unistd.h>

int cli_fail(GError *error)
{
    g_autofree char *line = awc_printable(error->message, false);
    fprintf(stderr, "awaitcheck: %s\n", line);
    bool missing_tool = g_error_matches(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL);
    g_error_free(error);
    return missing_tool ? EXIT_INCOMPLETE : EXIT_BAD_INPUT;
}

int cli_refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *error = g_error_new_valist(AWC_ERROR, AWC_ERROR_INPUT, format, arguments);
    va_end(arguments);
    return cli_fail(error);
}

bool cli_error(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(AWC_ERROR, AWC_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

static void add_option_names(GPtrArray *names, const GOptionEntry *options)
{
    for (; options && options->long_name; options++)
        g_ptr_array_add(names, g_strconcat("--", options->long_name, NULL));
}

static void refuse_option(const cli_syntax *syntax, const char *command, const char *word,
                          GError **error)
{
    if (g_file_test(word, G_FILE_TEST_EXISTS)) {
        cli_error(error, "%s looks like an option; write ./%s for the file", word, word);
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    add_option_names(names, syntax->options);
    add_option_names(names, syntax->more_options);
    g_autofree GOptionEntry *build = syntax->build ? build_options_entries(syntax->build) : NULL;
    add_option_names(names, build);
    g_ptr_array_add(names, NULL);
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    g_autofree char *hint = awc_suggest(name, (const char *const *)names->pdata);
    cli_error(error, "unknown option %s.%s See `awaitcheck %s --help`", name, hint, command);
}

char **cli_parse(const cli_syntax *syntax, char **arguments, GError **error)
{
    g_autofree char *program = g_strconcat("awaitcheck ", arguments[0], NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(syntax->operands);
    g_option_context_set_summary(context, syntax->summary);
    g_option_context_set_description(context, syntax->epilogue);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, syntax->data, NULL);
    g_option_context_set_main_group(context, group);
    if (syntax->options)
        g_option_group_add_entries(group, syntax->options);
    if (syntax->more_options)
        g_option_group_add_entries(group, syntax->more_options);
    g_autofree GOptionEntry *build = syntax->build ? build_options_entries(syntax->build) : NULL;
    if (build)
        g_option_group_add_entries(group, build);

    g_auto(GStrv) rest = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &rest, error) ||
        (build && !build_options_settle(syntax->build, error)))
        return NULL;
    for (char **word = rest + 1; *word; word++) {
        if (**word == '-') {
            refuse_option(syntax, arguments[0], *word, error);
            return NULL;
        }
    }
    return g_strdupv(rest + 1);
}

awc_report_style cli_style(void)
{
    const char *refusal = g_getenv("NO_COLOR");
    bool dumb = g_strcmp0(g_getenv("TERM"), "dumb") == 0;
    return (awc_report_style){.colour = isatty(STDOUT_FILENO) && !dumb && !(refusal && *refusal)};
}

int cli_print(const GString *text, int status)
{
    GError *error = NULL;
    return stream_write(stdout, "standard output", text, &error) ? status : cli_fail(error);
}
