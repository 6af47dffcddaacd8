/* How a case ends, and its trace. */
#include "core/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FORMAT_INTO(buffer, format)                                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(buffer, sizeof(buffer), format, arguments);                                      \
        va_end(arguments);                                                                         \
    } while (0)

typedef char message[sizeof((awc_observation *)0)->summary];

static bool conclude(awc_test *t)
{
    return !atomic_exchange(&t->concluded, true);
}

/* The clean-up goes on after a conclusion, and only a failure there can replace it. */
static bool conclude_as(awc_test *t, awc_conclusion conclusion, const char *summary)
{
    bool is_first = conclude(t) && t->observation->conclusion == AWC_UNCONCLUDED;
    if (is_first)
        awc_observation_conclude(t->observation, conclusion, summary);
    return is_first;
}

static void fail(awc_test *t, awc_breach breach, awc_symptom symptom, const char *summary)
{
    if (!conclude(t))
        return;
    awc_observation *observation = t->observation;
    /* With no round under way, the failure is that of the whole loop. */
    if (!t->calls)
        observation->paths |= t->paths_rewound;
    bool was_retired = observation->retire_worker;
    awc_observation_fail(observation, breach, symptom, summary);
    /* A wrong answer leaves a subject that still runs, so the case is cleaned up as any other. */
    if (symptom == AWC_SYMPTOM_WRONG && breach <= AWC_BREACH_GENERAL &&
        observation->phase == AWC_PHASE_ACTION && !awc_is_race(t)) {
        observation->retire_worker = was_retired;
        t->tracing = false;
    } else {
        atomic_store(&t->failed, true);
    }
}

void awc_fail(awc_test *t, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    fail(t, AWC_BREACH_EXPECTATION, t->gave_up ? AWC_SYMPTOM_HANG : AWC_SYMPTOM_WRONG, text);
}

void awc_expect(awc_test *t, bool holds, const char *format, ...)
{
    if (holds)
        return;
    message text;
    FORMAT_INTO(text, format);
    awc_fail(t, "%s", text);
}

void awc_fail_with(awc_test *t, awc_breach breach, awc_symptom symptom, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    fail(t, breach, symptom, text);
}

void awc_observe(awc_test *t, const char *value, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    if (conclude_as(t, AWC_OBSERVED, text))
        snprintf(t->observation->value, sizeof t->observation->value, "%s", value);
}

void awc_skip(awc_test *t, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    conclude_as(t, AWC_SKIPPED, text);
}

void awc_avoid(awc_test *t, unsigned paths)
{
    if (conclude_as(t, AWC_AVOIDED, ""))
        t->observation->paths = paths;
}

void awc_cannot_drive(awc_test *t, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    if (!conclude_as(t, AWC_CANNOT_DRIVE, text))
        return;
    awc_retire_worker(t);
    atomic_store(&t->failed, true);
}

void awc_cannot_check(awc_test *t, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    conclude_as(t, AWC_CANNOT_CHECK, text);
}

void awc_leave_env(awc_test *t)
{
    if (conclude(t))
        awc_observation_conclude(t->observation, AWC_CANNOT_CHECK, "it cannot be run here");
    awc_retire_worker(t);
    atomic_store(&t->failed, true);
}

void awc_begin_measuring(awc_test *t)
{
    t->observation->measures = true;
    if (t->env->is_scheduled && !awc_is_race(t))
        awc_leave_env(t);
}

void awc_enter(awc_test *t, awc_phase phase)
{
    if (!awc_concluded(t))
        t->observation->phase = phase;
}

void awc_retire_worker(awc_test *t)
{
    t->observation->retire_worker = true;
}

static awc_event *add_event(awc_test *t)
{
    awc_event *event = awc_observation_add_event(t->observation);
    if (event)
        event->thread = (uint8_t)t->env->thread_number(t);
    return event;
}

void awc_trace(awc_test *t, const char *format, ...)
{
    awc_event *event = awc_is_tracing(t) ? add_event(t) : NULL;
    if (event)
        FORMAT_INTO(event->text, format);
}

void awc_add_call_event(awc_call *call, const char *member, awc_event_kind kind, awc_copy copy,
                        int state, const char *format, ...)
{
    awc_event *event = add_event(call->test);
    if (!event)
        return;
    event->kind = (uint8_t)kind;
    event->copy = (uint8_t)copy;
    event->state = (int8_t)(state > INT8_MAX ? INT8_MAX : state);
    event->call = call->links->number;
    memccpy(event->member, member, '\0', sizeof event->member - 1);
    FORMAT_INTO(event->text, format);
}
