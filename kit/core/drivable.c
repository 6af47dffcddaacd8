/* Tells a broken .NET builder from one that needs an adapter. A builder that is waiting for its
 * own runner or event loop still holds the state machine; one that has lost it does not. */
#include "core/internal.h"

#include <string.h>

static bool refuses(awc_test *t, awc_step await)
{
    await.catches = true;
    awc_call *call = awc_call_method(t, AWC_SCRIPT(await, AWC_RETURN(1)));
    awc_start_if_cold(call);
    awc_settle(t);
    return call->refused_an_awaiter;
}

static bool refuses_every_awaiter(awc_test *t)
{
    return refuses(t, AWC_AWAIT(awc_gate_pending(t))) &&
           refuses(t, AWC_AWAIT(awc_gate_new(t, AWC_GATE_PENDING, AWC_OP_AWAIT_PLAIN))) &&
           refuses(t, AWC_AWAIT_FOREIGN(AWC_FOREIGN_TASK, awc_gate_pending(t)));
}

/* A builder that stumbles, as over a box that it was never given, is broken and not choosy. */
static bool is_deliberate(awc_outcome refusal)
{
    static const char accident[] = "System.NullReferenceException";
    return !refusal.text || strncmp(refusal.text, accident, sizeof accident - 1) != 0;
}

static bool is_held(awc_call *call)
{
    return call->started && !awc_count(&call->finished) &&
           call->subject->ops->holds(call, AWC_HELD_ARGUMENT);
}

/* Runs the simplest method that suspends, below a parent where it can have one. */
static const char *what_it_waits_for(awc_test *t)
{
    const awc_subject_ops *ops = t->subject->ops;
    awc_gate *gate = awc_gate_pending(t);
    awc_call *child = awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(gate), AWC_RETURN(1)));
    awc_call *top = awc_has(t, AWC_AWAITER)
                        ? awc_call_new(t, AWC_SCRIPT(AWC_AWAIT_TASK(child), AWC_RETURN(1)))
                        : child;
    child->tracks_lifetime = top->tracks_lifetime = true;
    awc_call_start(top);
    awc_begin_await(top);
    if (!awc_wait(t, &top->entered, 1)) {
        ops->collect();
        return is_held(top) ? "its methods start neither when they are called nor when they are "
                              "awaited, so it needs a runner: give it an adapter with a Call hook "
                              "(docs/adapters.md)"
                            : NULL;
    }
    if (!awc_wait(t, &gate->registered, 1))
        return NULL;
    awc_gate_release(gate);
    /* A timer, or a loop on a thread of its own, resumes them with no help. */
    if (awc_wait(t, &top->finished, 1))
        return NULL;

    ops->drop(top);
    if (child != top)
        ops->drop(child);
    ops->collect();
    return is_held(child) || is_held(top) ? "it queues the resumption of its methods somewhere "
                                            "that nothing runs, so it needs a pump: give it an "
                                            "adapter with a Pump hook (docs/adapters.md)"
                                          : NULL;
}

void awc_report_if_turned_away(awc_test *t, awc_outcome error)
{
    /* That case awaits its one call only if nothing else has started the body. */
    if (t->definition->rule != AWC_RULE_body_starts_once || awc_count(&t->calls->entered) ||
        !awc_has(t, AWC_MANAGED) || awc_has(t, AWC_ADAPTED) || !is_deliberate(error))
        return;
    awc_cannot_drive(
        t,
        "its methods do not start when they are called, and its awaiter refuses other callers "
        "(%s), so it needs a runner: give it an adapter with an Observe hook (docs/adapters.md)",
        error.text ? error.text : "no description");
}

bool awc_report_if_undrivable(awc_call *call)
{
    awc_test *t = call->test;
    if (awc_concluded(t) || t->muted || t->observation->tolerant || t->syncs || awc_is_race(t) ||
        t->form == AWC_FORM_SOURCE || !awc_has(t, AWC_MANAGED | AWC_BUILDER))
        return false;

    const char *reason = NULL;
    t->muted = true;
    if (call->refused_an_awaiter && is_deliberate(call->awaited) && refuses_every_awaiter(t)) {
        reason = awc_text(t, "its builder throws for awaiters other than its own (%s)",
                          call->awaited.text ? call->awaited.text : "no description");
    } else if (!call->refused_an_awaiter && !awc_has(t, AWC_ADAPTED)) {
        reason = what_it_waits_for(t);
    }
    t->muted = false;
    awc_retire_worker(t);
    if (reason)
        awc_cannot_drive(t, "%s", reason);
    return reason != NULL;
}
