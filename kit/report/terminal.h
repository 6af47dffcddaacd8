/* Text for a terminal. Nothing that passes through here can move the cursor or change a colour. */
#ifndef AWC_REPORT_TERMINAL_H
#define AWC_REPORT_TERMINAL_H

#include "report/report.h"

enum {
    AWC_TEXT_WIDTH = 100
};

typedef enum awc_ink {
    AWC_INK_PLAIN,
    AWC_INK_BOLD,
    AWC_INK_FAINT,
    AWC_INK_RED,
    AWC_INK_GREEN,
    AWC_INK_YELLOW,
} awc_ink;

awc_ink awc_ink_of(awc_verdict verdict);

/* Valid UTF-8 with control characters spelled out, except line feeds and tabs if `lines`. */
char *awc_printable(const char *text, bool lines);
/* In terminal cells. */
size_t awc_text_width(const char *text);
/* Breaks the text into printable lines of at most `width` cells. With `split_words`, that also
 * holds for a longer word. */
char **awc_text_wrap(const char *text, size_t width, bool split_words);

G_GNUC_PRINTF(4, 5)
void awc_put(GString *out, const awc_report_style *style, awc_ink ink, const char *format, ...);
void awc_put_spaces(GString *out, size_t count);
/* A wrapped paragraph that starts with `lead`, and is indented as far after that. */
void awc_put_paragraph(GString *out, const char *lead, const char *text);
/* Lines as they are, each after `indent`. */
void awc_put_block(GString *out, const char *indent, const char *text);

#endif
