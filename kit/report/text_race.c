/* Lists the steps of a race in a terminal: the thread, the line, its source, and what it did. */
#include "report/race_steps.h"
#include "report/terminal.h"

enum {
    INDENT = 4,
    THREAD_CELLS = 10,
    STEP_START = INDENT + THREAD_CELLS,
    STEP_CELLS = AWC_TEXT_WIDTH - STEP_START - 4,
};

/* A step with no source of its own names its line at its end. */
static char **lines_of(const awc_race_step *step)
{
    g_autofree char *text = *step->line && !step->source
                                ? g_strdup_printf("%s  [%s]", step->text, step->line)
                                : g_strdup(step->text);
    return awc_text_wrap(text, STEP_CELLS, false);
}

static char **quote_of(const awc_race_step *step)
{
    g_autofree char *whole =
        g_strdup_printf("%s  %s", step->line, step->source ? step->source : "");
    return step->source ? awc_text_wrap(whole, STEP_CELLS, false) : g_new0(char *, 1);
}

static unsigned height_of(const awc_race_step *step)
{
    g_auto(GStrv) lines = lines_of(step);
    g_auto(GStrv) quote = quote_of(step);
    return g_strv_length(lines) + g_strv_length(quote);
}

static void put_step(GString *out, const awc_race_step *step, bool is_under_source,
                     const awc_report_style *style)
{
    awc_race_step shown = *step;
    if (is_under_source)
        shown.line = "";
    g_auto(GStrv) quote = quote_of(step);
    for (size_t i = 0; quote[i]; i++) {
        awc_put_spaces(out, i ? STEP_START + 4 : 0);
        awc_put(out, style, AWC_INK_BOLD, "%s", quote[i]);
        g_string_append_c(out, '\n');
    }
    g_auto(GStrv) lines = lines_of(&shown);
    awc_ink ink = step->event->kind == AWC_EVENT_SWITCH ? AWC_INK_YELLOW : AWC_INK_PLAIN;
    for (size_t i = 0; lines[i]; i++) {
        awc_put_spaces(out, (i || step->source ? STEP_START : 0) + (i ? 2 : 0) +
                                (is_under_source ? 2 : 0));
        awc_put(out, style, ink, "%s", lines[i]);
        g_string_append_c(out, '\n');
    }
}

void awc_report_race(GString *out, const awc_finding *finding, const awc_report_style *style)
{
    const GArray *trace = finding->trace;
    g_autoptr(GArray) steps = awc_race_steps(finding, height_of);
    const awc_race_step *all = (const awc_race_step *)steps->data;
    bool is_under_source = false;
    for (guint i = 0; i < steps->len; i++) {
        bool same_thread = i && all[i].thread == all[i - 1].thread;
        is_under_source = all[i].source || (is_under_source && same_thread &&
                                            all[i].event->kind == AWC_EVENT_ACCESS &&
                                            g_str_equal(all[i].line, all[i - 1].line));
        g_autofree char *thread = g_strdup_printf("thread %u", all[i].thread);
        g_string_append_printf(out, "%*s%-*s", INDENT, "", THREAD_CELLS, same_thread ? "" : thread);
        put_step(out, &all[i], is_under_source, style);
    }
    if (steps->len < trace->len) {
        awc_put(out, style, AWC_INK_FAINT, "%*s--verbose shows all %u steps", INDENT, "",
                trace->len);
        g_string_append_c(out, '\n');
    }
}
