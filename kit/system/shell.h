/* The words of commands that are printed for the user to run. Each is valid UTF-8. */
#ifndef AWC_SYSTEM_SHELL_H
#define AWC_SYSTEM_SHELL_H

#include <glib.h>

/* Quoted only if it has to be. */
char *awc_shell_word(const char *text);
/* A target as an operand of a command. */
char *awc_shell_path(const char *path);

#endif
