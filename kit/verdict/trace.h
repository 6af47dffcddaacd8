/* Reading a trace, which is a GArray of awc_event. */
#ifndef AWC_VERDICT_TRACE_H
#define AWC_VERDICT_TRACE_H

#include "core/observation.h"

#include <glib.h>

static inline const awc_event *awc_trace_start(const GArray *trace)
{
    return (const awc_event *)trace->data;
}

static inline const awc_event *awc_trace_end(const GArray *trace)
{
    return trace->len ? awc_trace_start(trace) + trace->len : awc_trace_start(trace);
}

#define AWC_EACH_EVENT(event, trace)                                                               \
    for (const awc_event *event = awc_trace_start(trace); event != awc_trace_end(trace); event++)

/* The thread whose doing the event is: for a switch, the one that stops. */
static inline unsigned awc_actor_of(const awc_event *event)
{
    return event->kind == AWC_EVENT_SWITCH ? event->stopped_thread : event->thread;
}

/* False if either is unknown. */
static inline bool awc_is_same_line(const awc_location *one, const awc_location *other)
{
    return one->line && one->line == other->line && g_str_equal(one->file, other->file);
}

#endif
