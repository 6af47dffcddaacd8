#include "verdict/repeats.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(repeats, a_step_loses_only_the_remark_that_the_summary_has)
{
    static const char summary[] = "Its task gave an exception (Error: Two errors. (The first.)).";
    static const char *const rows[][2] = {
        {"gives an exception (Error: Two errors. (The first.))", "gives an exception"},
        {"gives an exception (Error: Two errors. (The ...", "gives an exception"},
        {"an exception (Error: Two errors. (The first.)) is thrown", "an exception is thrown"},
        {"gives an exception (Error: Another.)", "gives an exception (Error: Another.)"},
        {"SetResult(1)", "SetResult(1)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        awc_event event = {0};
        g_strlcpy(event.text, rows[i][0], sizeof event.text);
        awc_drop_repeated_remark(&event, summary);
        cr_expect_str_eq(event.text, rows[i][1], "row %zu: %s", i, event.text);
    }
}
