#include "verdict/repeats.h"

#include <glib.h>

/* Just past the parenthesis that closes the first one, or the end of a text that was cut. */
static char *end_of_remark(char *text)
{
    for (int depth = 0; *text; text++) {
        depth += (*text == '(') - (*text == ')');
        if (*text == ')' && !depth)
            return text + 1;
    }
    return text;
}

void awc_drop_repeated_remark(awc_event *event, const char *summary)
{
    char *start = event->kind == AWC_EVENT_STEP && summary ? strstr(event->text, " (") : NULL;
    if (!start)
        return;
    char *end = end_of_remark(start);
    g_autofree char *remark = g_strndup(start, (size_t)(end - start));
    if (g_str_has_suffix(remark, " ..."))
        remark[strlen(remark) - strlen(" ...")] = '\0';
    if (strstr(summary, remark))
        memmove(start, end, strlen(end) + 1);
}
