/* How a case ends, and its trace. */
#include "core/internal.h"

#include <stdarg.h>
#include <stdio.h>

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
    return !t->muted && !atomic_exchange(&t->concluded, true);
}

static void fail(awc_test *t, int rule, awc_symptom symptom, const char *summary)
{
    if (!conclude(t))
        return;
    awc_observation_failure(t->observation, t->definition->rule, rule, symptom, summary);
    atomic_store(&t->failed, true);
}

/* The subject chose otherwise and is unharmed, so the case is cleaned up and the worker kept. */
static void deviate(awc_test *t, const char *summary)
{
    if (!conclude(t))
        return;
    bool retire = t->observation->retire_worker;
    int rule = t->definition->rule;
    awc_observation_failure(t->observation, rule, rule, AWC_SYMPTOM_PARTICULAR, summary);
    t->observation->retire_worker = retire;
    t->tracing = false;
}

void awc_fail(awc_test *t, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    int rule = t->definition->rule;
    if (awc_rules[rule].level == AWC_SHOULD && !t->observation->tolerant &&
        !t->observation->shrinkable && !awc_is_race(t))
        deviate(t, text);
    else
        fail(t, awc_rules[rule].level == AWC_TRAIT ? AWC_ANY_RULE : rule, AWC_SYMPTOM_PARTICULAR,
             text);
}

void awc_expect(awc_test *t, bool holds, const char *format, ...)
{
    if (holds)
        return;
    message text;
    FORMAT_INTO(text, format);
    awc_fail(t, "%s", text);
}

void awc_blame(awc_test *t, int rule, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    if (t->takes_the_blame && rule != AWC_RULE_released_once)
        rule = t->definition->rule;
    fail(t, rule, AWC_SYMPTOM_PARTICULAR, text);
}

void awc_fail_with(awc_test *t, awc_symptom symptom, const char *format, ...)
{
    message text;
    FORMAT_INTO(text, format);
    fail(t, AWC_ANY_RULE, symptom, text);
}

void awc_observe(awc_test *t, const char *value, const char *format, ...)
{
    if (!conclude(t))
        return;
    snprintf(t->observation->value, sizeof t->observation->value, "%s", value);
    FORMAT_INTO(t->observation->summary, format);
    t->observation->conclusion = AWC_OBSERVED;
}

void awc_skip(awc_test *t, const char *format, ...)
{
    if (!conclude(t))
        return;
    FORMAT_INTO(t->observation->summary, format);
    t->observation->conclusion = AWC_SKIPPED;
}

void awc_cannot_drive(awc_test *t, const char *format, ...)
{
    if (!conclude(t))
        return;
    FORMAT_INTO(t->observation->summary, format);
    t->observation->conclusion = AWC_CANNOT_DRIVE;
    awc_retire_worker(t);
    atomic_store(&t->failed, true);
}

void awc_breakdown_means(awc_test *t, const char *value)
{
    if (awc_concluded(t))
        return;
    snprintf(t->observation->value, sizeof t->observation->value, "%s", value);
    t->observation->tolerant = true;
    t->expects_stray_errors = true;
}

void awc_breakdown_skips(awc_test *t, const char *reason)
{
    if (awc_concluded(t))
        return;
    awc_breakdown_means(t, "");
    snprintf(t->observation->summary, sizeof t->observation->summary, "%s", reason);
    t->observation->excused = true;
}

void awc_breakdown_fails(awc_test *t)
{
    if (!awc_concluded(t))
        t->observation->tolerant = t->observation->excused = false;
}

void awc_retire_worker(awc_test *t)
{
    t->observation->retire_worker = true;
}

static awc_event *add_event(awc_test *t)
{
    awc_event *event = awc_observation_add_event(t->observation);
    if (event)
        event->thread = (uint8_t)awc_thread(t);
    return event;
}

void awc_trace(awc_test *t, const char *format, ...)
{
    awc_event *event = awc_is_tracing(t) ? add_event(t) : NULL;
    if (event)
        FORMAT_INTO(event->text, format);
}

void awc_add_call_event(awc_call *call, awc_event_kind kind, awc_copy copy, int state,
                        const char *format, ...)
{
    awc_event *event = add_event(call->test);
    if (!event)
        return;
    event->kind = (uint8_t)kind;
    event->copy = (uint8_t)copy;
    event->state = (int8_t)(state > INT8_MAX ? INT8_MAX : state);
    event->call = call->number;
    FORMAT_INTO(event->text, format);
}

void awc_stray_error(awc_test *t, awc_route route, const awc_outcome *error)
{
    static const char *const routes[] = {
        [AWC_ROUTE_ESCAPED] = "was thrown to the code that called or resumed the method",
        [AWC_ROUTE_UNHANDLED] = "went unhandled on another thread, which ends a process",
        [AWC_ROUTE_POSTED] = "was thrown in the synchronization context",
        [AWC_ROUTE_UNOBSERVED] = "was reported as unobserved",
    };
    /* A fire-and-forget method's own failure has nowhere else to go. And since nothing can await
     * one, a library that complains of unawaited work may do so at any collection. */
    bool complaint = route == AWC_ROUTE_UNHANDLED && error->number == 0;
    bool expected = t->expects_stray_errors || route == AWC_ROUTE_UNOBSERVED ||
                    (awc_has(t, AWC_FIRE_AND_FORGET) && (t->has_thrown || complaint));
    const char *fate = route == AWC_ROUTE_ESCAPED && awc_awaiter_member
                           ? awc_text(t, "came out of the awaiter's %s", awc_awaiter_member)
                           : routes[route];
    if (awc_is_tracing(t))
        awc_trace(t, "%s %s", awc_outcome_text(t, *error), fate);
    if (!expected && route == AWC_ROUTE_ESCAPED && awc_awaiter_member)
        awc_report_if_turned_away(t, *error);
    if (!expected) {
        awc_fail_with(t, AWC_SYMPTOM_STRAY_ERROR, "An exception %s: %s.", fate,
                      awc_outcome_text(t, *error));
    }
    t->strays[route].latest = *error;
    awc_raise(t, &t->strays[route].count);
}
