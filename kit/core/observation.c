#include "core/observation.h"

#include "core/rule.h"

#include <stdio.h>
#include <string.h>

void awc_observation_reset(awc_observation *observation, int rule)
{
    observation->conclusion = AWC_HELD;
    observation->rule = rule;
    observation->symptom = AWC_SYMPTOM_PARTICULAR;
    observation->retire_worker = observation->tolerant = observation->excused =
        observation->shrinkable = false;
    observation->cleaning_up = false;
    observation->value[0] = observation->summary[0] = observation->schedule[0] =
        observation->listing[0] = '\0';
    observation->location.file[0] = '\0';
    observation->location.line = 0;
    observation->location.address = 0;
    observation->evidence.coverage = AWC_COVERAGE_NONE;
    observation->evidence.schedules = 0;
    observation->evidence.depth = 0;
    observation->evidence.note[0] = '\0';
    atomic_store_explicit(&observation->paths, 0, memory_order_relaxed);
    atomic_store_explicit(&observation->event_count, 0, memory_order_relaxed);
}

void awc_observation_failure(awc_observation *observation, int own_rule, int rule,
                             awc_symptom symptom, const char *summary)
{
    const awc_rule *own = &awc_rules[own_rule];
    observation->retire_worker = true;
    if (observation->conclusion == AWC_BROKEN || observation->conclusion == AWC_CANNOT_DRIVE ||
        (observation->tolerant && observation->conclusion != AWC_HELD))
        return;
    if (observation->excused) {
        observation->conclusion = AWC_SKIPPED;
        return;
    }

    if (observation->tolerant || own->checker != AWC_CHECKER_RULES)
        rule = own_rule;
    else if (rule == AWC_ANY_RULE)
        rule = own->level == AWC_MUST ? own_rule : AWC_RULE_any_script_behaves;
    observation->conclusion =
        observation->tolerant && own->level == AWC_TRAIT ? AWC_OBSERVED : AWC_BROKEN;
    observation->rule = rule;
    observation->symptom = observation->tolerant ? AWC_SYMPTOM_PARTICULAR : symptom;
    snprintf(observation->summary, sizeof observation->summary, "%s", summary);
}

void awc_evidence_add(awc_evidence *total, const awc_evidence *part)
{
    uint64_t schedules = total->schedules + part->schedules;
    if (part->coverage > total->coverage ||
        (part->coverage == total->coverage && part->depth < total->depth))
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

#define TERMINATE(text) ((text)[sizeof(text) - 1] = '\0')

static int32_t within(int32_t value, int32_t last, int32_t otherwise)
{
    return value >= 0 && value <= last ? value : otherwise;
}

void awc_observation_sanitize(awc_observation *observation)
{
    observation->conclusion = within(observation->conclusion, AWC_CANNOT_CHECK, AWC_BROKEN);
    observation->rule = within(observation->rule, AWC_RULE_COUNT - 1, AWC_RULE_any_script_behaves);
    observation->symptom =
        within(observation->symptom, AWC_SYMPTOM_BREAKDOWN, AWC_SYMPTOM_BREAKDOWN);
    observation->evidence.coverage =
        within(observation->evidence.coverage, AWC_SAMPLED, AWC_SAMPLED);
    TERMINATE(observation->value);
    TERMINATE(observation->summary);
    TERMINATE(observation->schedule);
    TERMINATE(observation->listing);
    TERMINATE(observation->location.file);
    TERMINATE(observation->evidence.note);

    if (observation->event_count > AWC_MAX_EVENTS)
        observation->event_count = AWC_MAX_EVENTS;
    for (unsigned i = 0; i < observation->event_count; i++) {
        awc_event *event = &observation->events[i];
        event->kind = (uint8_t)within(event->kind, AWC_EVENT_SWITCH, AWC_EVENT_STEP);
        event->copy = (uint8_t)within(event->copy, AWC_COPY_OBJECT, AWC_COPY_NONE);
        TERMINATE(event->text);
        TERMINATE(event->location.file);
    }
}
