/* The commands of the awaitcheck program, and what they share. */
#ifndef AWC_CLI_COMMAND_H
#define AWC_CLI_COMMAND_H

#include "build_options.h"
#include "report/report.h"
#include "system/error.h"

enum {
    EXIT_PASSED,
    EXIT_FAILED,
    EXIT_BAD_INPUT,
    EXIT_INCOMPLETE,
};

/* `arguments` starts with the command's name and ends at NULL. Returns the exit status. */
typedef int command_fn(char **arguments);

command_fn command_adapter, command_run, command_explore, command_baseline, command_explain,
    command_rules, command_init, command_pitfall;

/* Prints the error as one line, frees it, and returns its exit status. */
int cli_fail(GError *error);
/* The same for bad usage. */
G_GNUC_PRINTF(1, 2)
int cli_refuse(const char *format, ...);
/* Sets an AWC_ERROR_INPUT and returns false. */
G_GNUC_PRINTF(2, 3)
bool cli_error(GError **error, const char *format, ...);

typedef struct cli_syntax {
    const char *operands;        /* for the usage line */
    const char *summary;         /* above the options in --help */
    const char *epilogue;        /* below them, or NULL */
    const GOptionEntry *options; /* each of these three may be NULL */
    const GOptionEntry *more_options;
    awc_build_options *build;
    void *data; /* for callbacks */
} cli_syntax;

/* Returns the operands, or NULL with an error. Answers --help and exits. */
char **cli_parse(const cli_syntax *syntax, char **arguments, GError **error);

/* For text on stdout: colour on a terminal, unless NO_COLOR is set. */
awc_report_style cli_style(void);
/* Writes to stdout and returns `status`, or reports the failure and returns EXIT_BAD_INPUT. */
int cli_print(const GString *text, int status);

#endif
