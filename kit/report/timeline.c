#include "report/timeline.h"

#include "report/phrases.h"
#include "verdict/trace.h"

typedef enum layout {
    LIST,
    COPIES,
    THREADS,
} layout;

typedef struct plan {
    layout layout;
    bool several_calls, several_threads;
    unsigned thread_columns[UINT8_MAX + 1];
} plan;

static const awc_event *event_at(const GArray *trace, guint index)
{
    return &g_array_index(trace, awc_event, index);
}

bool awc_names_several_calls(const GArray *trace)
{
    AWC_EACH_EVENT (event, trace) {
        if (event->call > 1)
            return true;
    }
    return false;
}

static plan make_plan(const GArray *trace)
{
    plan made = {.several_calls = awc_names_several_calls(trace)};
    bool switches = false;
    bool copied = false;
    for (guint i = 0; i < trace->len; i++) {
        const awc_event *event = event_at(trace, i);
        switches |= event->kind == AWC_EVENT_SWITCH;
        copied |= event->kind == AWC_EVENT_COPY || event->copy == AWC_COPY_HEAP;
        made.several_threads |= event->thread != event_at(trace, 0)->thread;
    }
    if (copied && !switches)
        made.layout = COPIES;
    else if (switches || made.several_threads)
        made.layout = THREADS;
    return made;
}

static void add_headings(awc_timeline *timeline, plan *made, const GArray *trace)
{
    if (made->layout == LIST)
        g_ptr_array_add(timeline->headings, g_strdup(""));
    if (made->layout == COPIES) {
        g_ptr_array_add(timeline->headings, g_strdup("copy on the stack"));
        g_ptr_array_add(timeline->headings, g_strdup("copy on the heap"));
    }
    if (made->layout != THREADS)
        return;
    bool used[UINT8_MAX + 1] = {0};
    for (guint i = 0; i < trace->len; i++)
        used[event_at(trace, i)->thread] = true;
    for (unsigned thread = 0; thread <= UINT8_MAX; thread++) {
        made->thread_columns[thread] = timeline->headings->len;
        if (used[thread])
            g_ptr_array_add(timeline->headings,
                            g_strdup_printf("thread %u%s", thread, thread ? "" : " (main)"));
    }
}

static bool shows_state(const plan *made, const awc_event *event)
{
    return made->layout == COPIES && event->copy != AWC_COPY_NONE && event->state != AWC_NO_STATE;
}

static char *note_of(const plan *made, const awc_event *event)
{
    GString *note = g_string_new(NULL);
    if (made->several_calls && event->call)
        g_string_append_printf(note, ", call %u", event->call);
    if (made->layout == COPIES && made->several_threads && event->thread)
        g_string_append_printf(note, ", thread %u", event->thread);
    if (shows_state(made, event))
        g_string_append_printf(note, ", state %d", event->state);
    g_autofree char *line = awc_phrase_line(&event->location);
    if (*line)
        g_string_append_printf(note, ", %s", line);
    return g_string_free(g_string_erase(note, 0, (gssize)MIN(note->len, 2)), FALSE);
}

static awc_timeline_row row_of(const plan *made, const awc_event *event)
{
    awc_timeline_row row = {.text = g_strdup(event->text), .note = note_of(made, event)};
    if (made->layout == THREADS) {
        row.column = made->thread_columns[event->thread];
        row.kind = event->kind == AWC_EVENT_SWITCH ? AWC_ROW_SWITCH : AWC_ROW_EVENT;
    } else if (made->layout == COPIES) {
        if (event->kind == AWC_EVENT_COPY)
            row.kind = AWC_ROW_ARROW;
        else if (event->copy == AWC_COPY_HEAP)
            row.column = 1;
        else if (event->copy != AWC_COPY_STACK)
            row.kind = AWC_ROW_ACROSS;
    }
    return row;
}

static bool is_turning_point(const awc_event *event)
{
    return event->kind == AWC_EVENT_SWITCH || event->kind == AWC_EVENT_COPY;
}

/* A failure shows at the end, and is usually caused next to one of the last switches. */
static bool *choose_events(const GArray *trace, unsigned limit)
{
    const guint around = 3;
    bool *kept = g_new0(bool, trace->len + 1);
    unsigned count = 0;
    for (guint i = 0; i < trace->len; i++) {
        kept[i] = trace->len <= limit || event_at(trace, i)->is_of_stale_load || i < limit / 8 ||
                  trace->len - i <= limit / 4;
        count += kept[i];
    }
    for (guint i = trace->len; i-- > 0 && count < limit;) {
        if (!is_turning_point(event_at(trace, i)))
            continue;
        for (guint near = i - MIN(i, around); near <= i + around && near < trace->len; near++) {
            count += !kept[near];
            kept[near] = true;
        }
    }
    for (guint i = trace->len; i-- > 0 && count < limit;) {
        count += !kept[i];
        kept[i] = true;
    }
    return kept;
}

static void clear_row(void *data)
{
    awc_timeline_row *row = data;
    g_free(row->text);
    g_free(row->note);
}

awc_timeline *awc_timeline_new(const GArray *trace, unsigned limit)
{
    awc_timeline *timeline = g_new0(awc_timeline, 1);
    timeline->headings = g_ptr_array_new_with_free_func(g_free);
    timeline->rows = g_array_new(FALSE, FALSE, sizeof(awc_timeline_row));
    g_array_set_clear_func(timeline->rows, clear_row);
    plan made = make_plan(trace);
    timeline->by_copy = made.layout == COPIES;
    add_headings(timeline, &made, trace);

    g_autofree bool *kept = choose_events(trace, limit);
    for (guint i = 0; i < trace->len;) {
        guint hidden = 0;
        while (i + hidden < trace->len && !kept[i + hidden])
            hidden++;
        awc_timeline_row row =
            hidden > 1 ? (awc_timeline_row){.kind = AWC_ROW_GAP,
                                            .text = g_strdup_printf("%u more steps", hidden),
                                            .note = g_strdup("")}
                       : row_of(&made, event_at(trace, i));
        g_array_append_val(timeline->rows, row);
        if (shows_state(&made, event_at(trace, i)))
            timeline->legend = "State -1 is running, -2 is finished, and any other is the await "
                               "that the method is at.";
        i += MAX(hidden, 1);
    }
    return timeline;
}

void awc_timeline_free(awc_timeline *timeline)
{
    g_ptr_array_unref(timeline->headings);
    g_array_unref(timeline->rows);
    g_free(timeline);
}
