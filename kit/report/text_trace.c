/* Draws a timeline in a terminal. */
#include "report/terminal.h"
#include "report/timeline.h"

enum {
    INDENT = 4,
    GUTTER = 3,
    MIN_COLUMN = 24,
    BRIEF_TRACE = 48,
    ARROW_CELLS = 10,
};

typedef struct page {
    GString *out;
    const awc_report_style *style;
    size_t *starts; /* of each column, and of where a further one would be */
} page;

static char *row_text(const awc_timeline_row *row)
{
    if (row->kind == AWC_ROW_GAP)
        return g_strdup_printf("... %s ...", row->text);
    if (row->kind == AWC_ROW_SWITCH)
        return g_strconcat("► ", *row->text ? row->text : "takes over", NULL);
    return g_strdup(row->text);
}

static size_t note_width(const awc_timeline_row *row)
{
    return *row->note ? awc_text_width(row->note) + strlen("  []") : 0;
}

static size_t row_width(const awc_timeline_row *row)
{
    g_autofree char *text = row_text(row);
    return awc_text_width(text) + note_width(row) + (row->kind == AWC_ROW_ARROW ? ARROW_CELLS : 0);
}

static bool spans_columns(const awc_timeline_row *row)
{
    return row->kind == AWC_ROW_GAP || row->kind == AWC_ROW_ACROSS;
}

static size_t *place_columns(const awc_timeline *timeline)
{
    guint count = timeline->headings->len;
    g_autofree size_t *widths = g_new0(size_t, count);
    for (guint i = 0; i < count; i++)
        widths[i] = awc_text_width(timeline->headings->pdata[i]);
    for (guint i = 0; i < timeline->rows->len; i++) {
        const awc_timeline_row *row = &g_array_index(timeline->rows, awc_timeline_row, i);
        if (!spans_columns(row))
            widths[row->column] = MAX(widths[row->column], row_width(row));
    }
    /* Rows hold one event each, so a long one may run on under the next heading. */
    size_t *starts = g_new0(size_t, count + 1);
    size_t share = MAX((AWC_TEXT_WIDTH - INDENT) / MAX(count, 1), MIN_COLUMN);
    starts[0] = INDENT;
    for (guint i = 0; i < count; i++)
        starts[i + 1] = starts[i] + MIN(widths[i] + GUTTER, share + (count == 2 ? GUTTER : 0));
    return starts;
}

static void draw_arrow(const page *on, size_t from)
{
    size_t to = on->starts[1];
    g_autoptr(GString) arrow = g_string_new(" ──copy─");
    for (size_t at = from + ARROW_CELLS; at < to; at++)
        g_string_append(arrow, "─");
    awc_put(on->out, on->style, AWC_INK_YELLOW, "%s►", arrow->str);
}

static void draw_row(const page *on, const awc_timeline_row *row)
{
    size_t start = on->starts[row->column];
    size_t room =
        MAX(AWC_TEXT_WIDTH - MIN(start + 2 + note_width(row), AWC_TEXT_WIDTH), 2 * MIN_COLUMN);
    g_autofree char *text = row_text(row);
    g_auto(GStrv) lines = awc_text_wrap(text, room, false);
    awc_ink ink = row->kind == AWC_ROW_SWITCH ? AWC_INK_YELLOW : AWC_INK_PLAIN;
    size_t end = start;
    for (size_t i = 0; lines[i]; i++) {
        g_string_append(on->out, i ? "\n" : "");
        size_t indent = start + (i ? 2 : 0);
        awc_put_spaces(on->out, indent);
        const char *bullet = row->kind == AWC_ROW_ACROSS && !i ? "· " : "";
        awc_put(on->out, on->style, spans_columns(row) ? AWC_INK_FAINT : ink, "%s%s", bullet,
                lines[i]);
        end = indent + awc_text_width(lines[i]);
    }
    if (*row->note) {
        awc_put(on->out, on->style, AWC_INK_FAINT, "  [%s]", row->note);
        end += note_width(row);
    }
    if (row->kind == AWC_ROW_ARROW)
        draw_arrow(on, end);
    g_string_append_c(on->out, '\n');
}

static void draw_headings(const page *on, const GPtrArray *headings)
{
    size_t end = 0;
    for (guint i = 0; i < headings->len; i++) {
        awc_put_spaces(on->out, on->starts[i] - end);
        awc_put(on->out, on->style, AWC_INK_BOLD, "%s", (const char *)headings->pdata[i]);
        end = on->starts[i] + awc_text_width(headings->pdata[i]);
    }
    g_string_append_c(on->out, '\n');
}

void awc_report_trace(GString *out, const GArray *trace, const awc_report_style *style)
{
    if (!trace || !trace->len)
        return;
    g_autoptr(awc_timeline) timeline =
        awc_timeline_new(trace, style->verbose ? AWC_MAX_EVENTS : BRIEF_TRACE);
    g_autofree size_t *starts = place_columns(timeline);
    page on = {out, style, starts};
    if (timeline->headings->len > 1)
        draw_headings(&on, timeline->headings);
    for (guint i = 0; i < timeline->rows->len; i++)
        draw_row(&on, &g_array_index(timeline->rows, awc_timeline_row, i));
    if (timeline->legend) {
        awc_put(out, style, AWC_INK_FAINT, "%*s%s", INDENT, "", timeline->legend);
        g_string_append_c(out, '\n');
    }
}
