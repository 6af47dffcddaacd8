#include "report/terminal.h"
#include "show.h"
#include "versions.h"

enum {
    CELL = 12
};

/* One pitfall, with the attempts of each language in the order of its versions, or NULL. */
typedef struct page {
    GString *out;
    const awc_report_style *style;
    const pitfall *entry;
    attempt *const *attempts[LANGUAGE_COUNT];
} page;

static void put_difference(const page *on, language in)
{
    g_auto(GStrv) lines = versions_difference(on->entry, in);
    g_string_append_c(on->out, '\n');
    for (char **line = lines; *line; line++) {
        awc_ink ink = **line == '+' ? AWC_INK_GREEN : **line == '-' ? AWC_INK_RED : AWC_INK_FAINT;
        awc_put(on->out, on->style, AWC_INK_BOLD, "%-3s", line == lines ? language_names[in] : "");
        awc_put(on->out, on->style, ink, "%s", g_strchomp(*line));
        g_string_append_c(on->out, '\n');
    }
}

static char *draw_story(const attempt *one, const awc_report_style *style)
{
    GString *story = g_string_new(NULL);
    awc_report_trace(story, one->trace, style);
    if (one->steps && *one->steps)
        awc_put_block(story, "    ", one->steps);
    if (one->summary)
        awc_put_paragraph(story, "  ", one->summary);
    return g_string_free(story, FALSE);
}

/* Where both languages take the same steps, they are shown once. */
static void put_stories(const page *on, guint index)
{
    g_auto(GStrv) stories = g_new0(char *, LANGUAGE_COUNT + 1);
    for (language in = 0; in < LANGUAGE_COUNT; in++)
        stories[in] =
            on->attempts[in] ? draw_story(on->attempts[in][index], on->style) : g_strdup("");
    bool same = g_str_equal(stories[LANGUAGE_C], stories[LANGUAGE_CSHARP]);
    for (language in = same ? LANGUAGE_CSHARP : LANGUAGE_C; in < LANGUAGE_COUNT; in++) {
        if (!*stories[in])
            continue;
        g_string_append_c(on->out, '\n');
        awc_put(on->out, on->style, AWC_INK_BOLD, "%s, in %s", index == BROKEN ? "Broken" : "Fixed",
                same && in == LANGUAGE_CSHARP ? "C and in C#" : language_names[in]);
        g_string_append_printf(on->out, "\n%s", stories[in]);
    }
}

typedef struct cell {
    const char *text;
    awc_ink ink;
} cell;

/* The row of headings has the index -1. */
static cell cell_at(const page *on, int index, language in, awc_form form)
{
    static const char *const headings[LANGUAGE_COUNT][2] = {
        {"C struct", "C class"}, {"C# Release", "C# Debug"}, {NULL, "C++"}};
    if (index < 0)
        return (cell){headings[in][form], AWC_INK_BOLD};
    const attempt *one = on->attempts[in][index];
    if (one->forms_failed & 1U << form)
        return (cell){one->surprise ? "fails" : on->entry->failure, AWC_INK_RED};
    return one->forms_run & 1U << form ? (cell){"passes", AWC_INK_GREEN} : (cell){"-"};
}

static void put_row(const page *on, int index, size_t label_width)
{
    const char *label = index < 0 ? "" : version_at(on->entry, index)->label;
    g_string_append_printf(on->out, "  %s", label);
    size_t gap = label_width - strlen(label) + 2;
    for (language in = 0; in < LANGUAGE_COUNT; in++) {
        for (awc_form form = AWC_FORM_STRUCT; on->attempts[in] && form <= AWC_FORM_CLASS; form++) {
            if (!(on->attempts[in][BROKEN]->forms_run & 1U << form))
                continue;
            cell next = cell_at(on, index, in, form);
            awc_put_spaces(on->out, gap);
            awc_put(on->out, on->style, next.ink, "%s", next.text);
            gap = CELL - MIN(strlen(next.text), CELL - 1);
        }
    }
    g_string_append_c(on->out, '\n');
}

static void put_table(const page *on)
{
    size_t label_width = 0;
    for (guint index = 0; index < on->entry->versions->len; index++)
        label_width = MAX(label_width, strlen(version_at(on->entry, index)->label));
    g_string_append_c(on->out, '\n');
    for (int index = -1; index < (int)on->entry->versions->len; index++)
        put_row(on, index, label_width);
}

static void put_pitfall(const page *on)
{
    const pitfall *entry = on->entry;
    awc_put(on->out, on->style, AWC_INK_BOLD, "%s: %s", entry->name, entry->title);
    g_string_append(on->out, "\n\n");
    awc_put_paragraph(on->out, "  Symptom: ", entry->symptom);
    awc_put_paragraph(on->out, "  Cause:   ", entry->cause);
    awc_put_paragraph(on->out, "  Fix:     ", entry->fix);
    for (language in = 0; in < LANGUAGE_COUNT; in++) {
        if (on->attempts[in])
            put_difference(on, in);
    }
    put_stories(on, BROKEN);
    put_stories(on, FIXED);
    put_table(on);
    g_string_append_printf(on->out, "\n  Rule:    awaitcheck explain %s\n", entry->rule->id);
    awc_put_paragraph(on->out, "  Source:  ", entry->source);
    g_string_append_c(on->out, '\n');
}

static void put_outcome(GString *out, const exhibition *shown, const awc_report_style *style)
{
    if (shown->skipped)
        awc_put_paragraph(out, "The C# half was skipped: ", shown->skipped);
    bool surprised = false;
    for (guint i = 0; i < shown->attempts->len; i++) {
        const attempt *one = shown->attempts->pdata[i];
        if (!one->surprise)
            continue;
        surprised = true;
        awc_put(out, style, AWC_INK_RED, "NOT AS DOCUMENTED");
        g_string_append_printf(out, "  %s in %s, %s\n", one->entry->name, language_names[one->in],
                               one->chosen->label);
        awc_put_paragraph(out, "  ", one->surprise);
    }
    if (!surprised) {
        awc_put(out, style, AWC_INK_GREEN, "Every version behaved as documented.");
        g_string_append_c(out, '\n');
    }
}

static void put_list(GString *out, const GPtrArray *pitfalls, const awc_report_style *style)
{
    size_t width = 0;
    for (guint i = 0; i < pitfalls->len; i++)
        width = MAX(width, strlen(((pitfall *)pitfalls->pdata[i])->name));
    for (guint i = 0; i < pitfalls->len; i++) {
        const pitfall *entry = pitfalls->pdata[i];
        awc_put(out, style, AWC_INK_BOLD, "%-*s", (int)width, entry->name);
        g_string_append_printf(out, "  %s\n", entry->title);
    }
    g_string_append(out, "\n`awaitcheck pitfall NAME` runs one, broken and fixed.\n");
}

void show_text(GString *out, const exhibition *shown, const awc_report_style *style)
{
    if (!shown->attempts) {
        put_list(out, shown->pitfalls, style);
        return;
    }
    for (guint i = 0; i < shown->pitfalls->len; i++) {
        page on = {out, style, shown->pitfalls->pdata[i]};
        for (guint at = 0; at < shown->attempts->len; at++) {
            attempt *const *one = (attempt *const *)&shown->attempts->pdata[at];
            if ((*one)->chosen == version_at(on.entry, BROKEN))
                on.attempts[(*one)->in] = one;
        }
        put_pitfall(&on);
    }
    put_outcome(out, shown, style);
}
