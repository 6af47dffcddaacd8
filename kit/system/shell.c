#include "system/shell.h"

#include <string.h>

char *awc_shell_word(const char *text)
{
    static const char safe[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+=.,/:@";
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return *valid && !valid[strspn(valid, safe)] ? g_strdup(valid) : g_shell_quote(valid);
}

char *awc_shell_path(const char *path)
{
    g_autofree char *operand = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    return awc_shell_word(operand);
}
