#include "core/observation.h"

#include <stdio.h>
#include <string.h>

void awc_observation_reset(awc_observation *observation)
{
    observation->conclusion = AWC_UNCONCLUDED;
    observation->phase = AWC_PHASE_ACTION;
    observation->timed_out = observation->retire_worker = false;
    observation->shrinkable = observation->starts_cold = false;
    observation->used_threads = observation->measures = false;
    observation->parts = 0;
    observation->blocking_ways = 0;
    observation->value[0] = observation->summary[0] = '\0';
    observation->schedule[0] = observation->listing[0] = '\0';
    observation->location = (awc_location){0};
    observation->stack.cause = AWC_NO_STACK;
    observation->evidence = (awc_evidence){0};
    atomic_store_explicit(&observation->paths, 0, memory_order_relaxed);
    atomic_store_explicit(&observation->event_count, 0, memory_order_relaxed);
}

void awc_observation_conclude(awc_observation *observation, awc_conclusion conclusion,
                              const char *reason)
{
    observation->conclusion = conclusion;
    snprintf(observation->summary, sizeof observation->summary, "%s", reason);
}

void awc_observation_fail(awc_observation *observation, awc_breach breach, awc_symptom symptom,
                          const char *summary)
{
    observation->retire_worker = true;
    if (observation->conclusion == AWC_BROKEN || observation->conclusion == AWC_CANNOT_DRIVE ||
        (observation->phase == AWC_PHASE_MISUSE && observation->conclusion > AWC_HELD))
        return;
    observation->breach = breach;
    observation->symptom = symptom;
    awc_observation_conclude(observation, AWC_BROKEN, summary);
}

bool awc_evidence_is_weaker(const awc_evidence *one, const awc_evidence *other)
{
    return one->coverage != other->coverage ? one->coverage > other->coverage
                                            : one->depth < other->depth;
}

void awc_evidence_add(awc_evidence *total, const awc_evidence *part)
{
    uint64_t schedules = total->schedules + part->schedules;
    if (awc_evidence_is_weaker(part, total))
        *total = *part;
    total->schedules = schedules;
}

awc_event *awc_observation_add_event(awc_observation *observation)
{
    if (atomic_load_explicit(&observation->event_count, memory_order_relaxed) > AWC_MAX_EVENTS)
        return NULL;
    unsigned index = atomic_fetch_add_explicit(&observation->event_count, 1, memory_order_relaxed);
    if (index >= AWC_MAX_EVENTS)
        return NULL;
    awc_event *event = &observation->events[index];
    memset(event, 0, sizeof *event);
    event->state = AWC_NO_STATE;
    return event;
}

void awc_end_at_word(char *text, size_t size)
{
    static const char mark[] = " ...";
    if (strnlen(text, size) < size - 1)
        return;
    /* A byte is left free, so that the text is not cut again. */
    char *last = text + size - sizeof mark - 1, *end = last;
    while (end > text && *end != ' ' && *end != '\n')
        end--;
    memcpy(end > text ? end : last, mark, sizeof mark);
}

#define TERMINATE(text) ((text)[sizeof(text) - 1] = '\0')
#define END_AT_WORD(text) awc_end_at_word(text, sizeof(text))

static int32_t within(int32_t value, int32_t last, int32_t otherwise)
{
    return value >= 0 && value <= last ? value : otherwise;
}

void awc_observation_sanitize(awc_observation *observation)
{
    observation->conclusion = within(observation->conclusion, AWC_CANNOT_CHECK, AWC_BROKEN);
    observation->phase = within(observation->phase, AWC_PHASE_CLEAN_UP, AWC_PHASE_ACTION);
    observation->breach = within(observation->breach, AWC_BREACH_COUNT - 1, AWC_BREACH_GENERAL);
    observation->symptom = within(observation->symptom, AWC_SYMPTOM_CRASH, AWC_SYMPTOM_CRASH);
    observation->evidence.coverage =
        within(observation->evidence.coverage, AWC_SAMPLED, AWC_SAMPLED);
    TERMINATE(observation->value);
    END_AT_WORD(observation->summary);
    TERMINATE(observation->schedule);
    END_AT_WORD(observation->listing);
    TERMINATE(observation->location.file);
    TERMINATE(observation->location.function);
    END_AT_WORD(observation->evidence.note);

    if (observation->event_count > AWC_MAX_EVENTS)
        observation->event_count = AWC_MAX_EVENTS;
    for (unsigned i = 0; i < observation->event_count; i++) {
        awc_event *event = &observation->events[i];
        event->kind = (uint8_t)within(event->kind, AWC_EVENT_SWITCH, AWC_EVENT_STEP);
        event->copy = (uint8_t)within(event->copy, AWC_COPY_OBJECT, AWC_COPY_NONE);
        event->memory.use = (uint8_t)within(event->memory.use, AWC_USE_UNLOCK, AWC_USE_NONE);
        TERMINATE(event->memory.name);
        TERMINATE(event->member);
        END_AT_WORD(event->text);
        TERMINATE(event->location.file);
        TERMINATE(event->location.function);
    }
}
