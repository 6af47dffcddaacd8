#include "report/terminal.h"

static bool is_control(gunichar letter)
{
    bool reorders =
        (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
    bool outside_xml = letter == 0xfffe || letter == 0xffff;
    return g_unichar_iscntrl(letter) || reorders || outside_xml;
}

char *awc_printable(const char *text, bool lines)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '\r' && at[1] == '\n')
            continue;
        if (letter == '\n' || letter == '\t')
            g_string_append_c(out, lines ? *at : ' ');
        else if (is_control(letter))
            g_string_append_printf(out, letter < 0x100 ? "\\x%02x" : "\\u%04x", letter);
        else
            g_string_append_unichar(out, letter);
    }
    return g_string_free(out, FALSE);
}

static size_t cells(const char *at)
{
    gunichar letter = g_utf8_get_char(at);
    if (g_unichar_iszerowidth(letter))
        return 0;
    return g_unichar_iswide(letter) ? 2 : 1;
}

size_t awc_text_width(const char *text)
{
    size_t width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += cells(at);
    return width;
}

static const char *line_end(const char *text, size_t width, bool split_words)
{
    const char *last_space = NULL;
    size_t used = 0;
    const char *at = text;
    for (; *at && *at != '\n'; at = g_utf8_next_char(at)) {
        if (*at == ' ' && at > text)
            last_space = at;
        used += cells(at);
        if (used > width && (last_space || (split_words && at > text)))
            return last_space ? last_space : at;
    }
    return at;
}

char **awc_text_wrap(const char *text, size_t width, bool split_words)
{
    g_autofree char *clean = g_strdelimit(awc_printable(text, true), "\t", ' ');
    GPtrArray *lines = g_ptr_array_new();
    const char *at = clean;
    do {
        const char *end = line_end(at, width, split_words);
        g_ptr_array_add(lines, g_strchomp(g_strndup(at, end - at)));
        at = *end == '\n' ? end + 1 : end + strspn(end, " ");
    } while (*at);
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, FALSE);
}

awc_ink awc_ink_of(awc_verdict verdict)
{
    static const awc_ink inks[AWC_VERDICT_COUNT] = {
        [AWC_VERDICT_PASS] = AWC_INK_GREEN,      [AWC_VERDICT_FAIL] = AWC_INK_RED,
        [AWC_VERDICT_DEVIATES] = AWC_INK_YELLOW, [AWC_VERDICT_WAIVED] = AWC_INK_FAINT,
        [AWC_VERDICT_BLOCKED] = AWC_INK_FAINT,   [AWC_VERDICT_SKIP] = AWC_INK_FAINT,
    };
    return inks[verdict];
}

void awc_put(GString *out, const awc_report_style *style, awc_ink ink, const char *format, ...)
{
    static const char *const codes[] = {
        [AWC_INK_BOLD] = "1",   [AWC_INK_FAINT] = "2",     [AWC_INK_RED] = "1;31",
        [AWC_INK_GREEN] = "32", [AWC_INK_YELLOW] = "1;33",
    };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *clean = awc_printable(text, false);
    if (style->colour && ink != AWC_INK_PLAIN)
        g_string_append_printf(out, "\033[%sm%s\033[0m", codes[ink], clean);
    else
        g_string_append(out, clean);
}

void awc_put_spaces(GString *out, size_t count)
{
    g_string_append_printf(out, "%*s", (int)count, "");
}

void awc_put_paragraph(GString *out, const char *lead, const char *text)
{
    size_t indent = awc_text_width(lead);
    g_auto(GStrv) lines = awc_text_wrap(text, AWC_TEXT_WIDTH - MIN(indent, 60), false);
    g_string_append(out, lead);
    for (size_t i = 0; lines[i]; i++) {
        awc_put_spaces(out, i && *lines[i] ? indent : 0);
        g_string_append_printf(out, "%s\n", lines[i]);
    }
}

void awc_put_block(GString *out, const char *indent, const char *text)
{
    g_autofree char *clean = g_strchomp(awc_printable(text, true));
    g_auto(GStrv) lines = g_strsplit(clean, "\n", -1);
    for (size_t i = 0; lines[i]; i++)
        g_string_append_printf(out, "%s%s\n", *lines[i] ? indent : "", lines[i]);
}
