/* Steps in words: "Box.SetResult: writes Box.done = true". */
#include "hosts/dotnet/worker/baton/sites.h"
#include "hosts/dotnet/worker/baton/state.h"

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
    const void *address;
    size_t size;
    char format;
    awc_point_kind kind;
} unfinished;

void awc_trace_begin(void)
{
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

static int64_t load(const void *address, size_t size)
{
    int64_t value = 0;
    memcpy(&value, address, size);
    return size == sizeof(int32_t) ? (int32_t)value : value;
}

static void append_value(awc_event *event, const char *lead, char format, int64_t value)
{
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
    awc_observation *observation = awc_baton.test->observation;
    unsigned count = observation->event_count;
    return count > events && count <= AWC_MAX_EVENTS ? &observation->events[count - 1] : NULL;
}

void awc_trace_step(uintptr_t site, const void *address, size_t size, awc_point_kind kind)
{
    if (!awc_sched_traces_access())
        return;
    awc_site place = awc_site_at(site);
    awc_event *event = awc_sched_trace(site, "%s: %s", place.method, place.action);
    if (!event || place.format == '-' || size > sizeof(int64_t) || awc_baton.addresses_change)
        return;

    int64_t value = load(address, size);
    if (kind != AWC_POINT_WRITE)
        append_value(event, kind == AWC_POINT_READ ? " = " : " finds ", place.format, value);
    if (kind != AWC_POINT_READ)
        unfinished = (struct write){event, address, size, place.format, kind};
}

void awc_trace_finish_step(void)
{
    if (unfinished.event)
        append_value(unfinished.event, unfinished.kind == AWC_POINT_WRITE ? " = " : ", leaves ",
                     unfinished.format, load(unfinished.address, unfinished.size));
    unfinished.event = NULL;
}

void awc_trace_lock(uintptr_t site, unsigned events)
{
    awc_event *event = latest_event(events);
    if (!event || event->kind != AWC_EVENT_ACCESS)
        return;
    awc_site place = awc_site_at(site);
    snprintf(event->text, sizeof event->text, "%.78s: %.78s", place.method, place.action);
}
