/* Steps in words: "Box.SetResult: writes Box.done = true". */
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_OBJECTS = 256
};

/* Objects are numbered as they appear, since their addresses differ from run to run. */
static int64_t objects[MAX_OBJECTS];
static unsigned object_count;

static struct write {
    awc_event *event;
    size_t size;
    char format;
    const char *lead;
} unfinished;

/* The thread whose call into the framework the latest line stands for. */
static int thread_in_call;
static awc_event *latest_call;

void awc_trace_begin(void)
{
    thread_in_call = AWC_NO_THREAD;
    latest_call = NULL;
    object_count = 0;
    unfinished.event = NULL;
}

static unsigned number_of(int64_t object)
{
    unsigned index = 0;
    while (index < object_count && objects[index] != object)
        index++;
    if (index == object_count && object_count < MAX_OBJECTS)
        objects[object_count++] = object;
    return index + 1;
}

static void append_value(awc_event *event, const char *lead, char format, size_t size,
                         int64_t value)
{
    if (!event || format == '-' || size > sizeof value)
        return;
    if (size == sizeof(int32_t))
        value = (int32_t)value;
    char *end = event->text + strlen(event->text);
    size_t room = sizeof event->text - (size_t)(end - event->text);
    if (format == 'b')
        snprintf(end, room, "%s%s", lead, value ? "true" : "false");
    else if (format == 'i')
        snprintf(end, room, "%s%" PRId64, lead, value);
    else if (value)
        snprintf(end, room, "%s#%u", lead, number_of(value));
    else
        snprintf(end, room, "%snull", lead);
}

/* NULL if the trace has not grown beyond `events`, or is full. */
static awc_event *latest_event(unsigned events)
{
    awc_observation *observation = awc_controller.test->observation;
    unsigned count = observation->event_count;
    return count > events && count <= AWC_MAX_EVENTS ? &observation->events[count - 1] : NULL;
}

void awc_trace_call(awc_point at)
{
    thread_in_call = AWC_NO_THREAD;
    if (at.number & AWC_CALL_SUSPENDS && awc_controller.test->tracing) {
        awc_sched_trace(at.site, "%s: suspends at an await", awc_site_at(at.site).method);
        thread_in_call = awc_sched_current();
    }
}

/* An action reads "calls Box.Set", "reads Box.done" or "Volatile.Read(Box.done)". */
static void name_memory(awc_event *event, const char *action)
{
    if (!event)
        return;
    const char *name = strpbrk(action, "( ");
    name = name ? name + 1 : "";
    event->memory.is_call = strncmp(action, "calls ", strlen("calls ")) == 0;
    int length = strchr(name, '.') || event->memory.is_call ? (int)strcspn(name, ")") : 0;
    snprintf(event->memory.name, sizeof event->memory.name, "%.*s", length, name);
}

static awc_event *trace_action(uintptr_t site, const awc_site *place)
{
    awc_event *event = awc_sched_trace(site, "%s: %s", place->method, place->action);
    name_memory(event, place->action);
    return event;
}

/* A call counts as its first write, if it has one. */
static void add_to_call(awc_event *call)
{
    awc_memory_use step = awc_sched_memory_use();
    if (call && call->memory.is_call && call->memory.use <= AWC_USE_READ &&
        step.use > AWC_USE_READ) {
        call->memory.begin = step.begin;
        call->memory.end = step.end;
        call->memory.use = step.use;
    }
}

/* A scenario's trace has one line for a call into the framework, in place of the steps in it. */
static bool is_shown(uintptr_t site)
{
    if (!awc_sched_traces_access())
        return false;
    uintptr_t origin =
        awc_controller_runs_scenario() ? awc_origin_of(awc_sched_current(), site) : site;
    if (origin == site) {
        thread_in_call = AWC_NO_THREAD;
        return true;
    }
    if (!origin)
        return false;
    if (thread_in_call != awc_sched_current()) {
        awc_site place = awc_site_at(origin);
        latest_call = trace_action(site, &place);
    }
    add_to_call(latest_call);
    thread_in_call = awc_sched_current();
    return false;
}

void awc_trace_step(uintptr_t site)
{
    if (!is_shown(site))
        return;
    awc_site place = awc_site_at(site);
    trace_action(site, &place);
}

void awc_trace_access(awc_point at, size_t size, int64_t value)
{
    unfinished.event = NULL;
    if (!is_shown(at.site))
        return;
    awc_site place = awc_site_at(at.site);
    awc_event *event = trace_action(at.site, &place);
    if (at.kind != AWC_POINT_WRITE)
        append_value(event, at.kind == AWC_POINT_READ ? " = " : " finds ", place.format, size,
                     value);
    if (at.kind != AWC_POINT_READ)
        unfinished = (struct write){event, size, place.format,
                                    at.kind == AWC_POINT_WRITE ? " = " : ", leaves "};
}

void awc_trace_written(int64_t value)
{
    append_value(unfinished.event, unfinished.lead, unfinished.format, unfinished.size, value);
    unfinished.event = NULL;
}

static void ask_for_volatile(uintptr_t site, const char *access)
{
    if (!site)
        return;
    awc_site place = awc_site_at(site);
    awc_event *event = awc_sched_trace(site, "To order them, make this %s volatile: %s %s", access,
                                       place.method, place.action);
    if (event)
        event->is_cure = true;
}

static void explain_stale_load(awc_point at, size_t size, int64_t value, const awc_stale_load *load)
{
    awc_site place = awc_site_at(at.site), store = awc_site_at(load->store_site);
    awc_event *event = awc_sched_trace(at.site, "stale load in %s: %s", place.method, place.action);
    name_memory(event, place.action);
    append_value(event, " = ", place.format, size, value);
    awc_sched_trace(load->store_site, "It misses thread %d's store: %s %s", load->writer,
                    store.method, store.action);
    if (load->total_store_order_allows) {
        awc_sched_trace(0, "x64 can show this, as well as ARM");
        awc_sched_trace(0,
                        "To order them, make each thread's store before its load Interlocked, or "
                        "put a fence between the two: volatile is not enough");
        return;
    }
    awc_sched_trace(0, "Only ARM can show this: an x64 processor keeps the order");
    ask_for_volatile(load->unreleased_site, "store");
    ask_for_volatile(load->unacquired_site, "load");
    if (!load->unreleased_site && !load->unacquired_site)
        awc_sched_trace(0, "To order them, put a fence after that store and one before this load");
}

void awc_trace_stale_load(awc_point at, size_t size, int64_t value, const awc_stale_load *load)
{
    if (!awc_controller.test->tracing)
        return;
    awc_observation *observation = awc_controller.test->observation;
    unsigned first = observation->event_count;
    explain_stale_load(at, size, value, load);
    for (unsigned i = first; i < observation->event_count && i < AWC_MAX_EVENTS; i++)
        observation->events[i].is_of_stale_load = true;
}

void awc_trace_lock(uintptr_t site, unsigned events)
{
    awc_event *event = latest_event(events);
    if (!event || event->kind != AWC_EVENT_ACCESS)
        return;
    if (awc_controller_runs_scenario() && awc_origin_of(awc_sched_current(), site) != site) {
        awc_controller.test->observation->event_count--;
        is_shown(site);
        return;
    }
    awc_site place = awc_site_at(site);
    snprintf(event->text, sizeof event->text, "%.78s: %.78s", place.method, place.action);
}
