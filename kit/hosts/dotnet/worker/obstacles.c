/* Tells a broken .NET builder from one that needs an adapter, by trying the simplest methods. A
 * builder that is waiting for its own runner or event loop still holds the state machine; one that
 * has lost it does not. */
#include "ops.h"

#include "core/internal.h"

#include <string.h>

/* A builder that stumbles, as over a box that it was never given, is broken and not choosy. */
static bool is_deliberate(awc_outcome refusal)
{
    static const char accident[] = "System.NullReferenceException";
    return refusal.kind >= AWC_FAULTED && refusal.number == 0 && refusal.text &&
           strncmp(refusal.text, accident, sizeof accident - 1) != 0;
}

/* What the builder throws at the method for this await, if anything. */
static awc_outcome refusal_of(awc_test *t, awc_step await)
{
    await.catches = true;
    awc_call *call = awc_call_method(t, AWC_SCRIPT(await, AWC_RETURN(1)));
    awc_start_if_cold(call);
    awc_settle(t);
    return call->body.awaited;
}

static void look_for_refused_awaiters(awc_test *t)
{
    awc_outcome refusal = refusal_of(t, AWC_AWAIT(awc_probe_pending(t)));
    if (is_deliberate(refusal) &&
        is_deliberate(
            refusal_of(t, AWC_AWAIT(awc_probe_new(t, AWC_PROBE_PENDING, AWC_OP_AWAIT_PLAIN)))) &&
        is_deliberate(refusal_of(t, AWC_AWAIT_FOREIGN(AWC_FOREIGN_TASK, awc_probe_pending(t)))))
        awc_cannot_drive(t,
                         "its builder throws for awaiters other than its own (%s); give it an "
                         "adapter with an Await hook (docs/adapters.md)",
                         refusal.text);
}

static bool is_held(awc_call *call)
{
    return call->use->started && !awc_count(&call->body.finished) &&
           call->subject->ops->holds(call, AWC_HELD_ARGUMENT);
}

static void look_for_runner(awc_test *t, awc_call *unstarted)
{
    awc_outcome escaped = t->strays[AWC_ROUTE_ESCAPED].latest;
    t->subject->ops->collect();
    if (unstarted->use->polled && is_deliberate(escaped)) {
        awc_cannot_drive(t,
                         "its methods do not start when they are called, and its awaiter refuses "
                         "other callers (%s), so it needs a runner: give it an adapter with an "
                         "Observe hook (docs/adapters.md)",
                         escaped.text);
    } else if (is_held(unstarted)) {
        awc_cannot_drive(t, "its methods start neither when they are called nor when they are "
                            "awaited, so it needs a runner: give it an adapter with a Call hook "
                            "(docs/adapters.md)");
    }
}

/* Runs the simplest method that suspends, below a parent where it can have one. */
static void look_for_runner_or_pump(awc_test *t)
{
    const awc_subject_ops *ops = t->subject->ops;
    awc_probe *probe = awc_probe_pending(t);
    awc_call *child = awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_RETURN(1)));
    awc_call *top = awc_has(t, AWC_AWAITER)
                        ? awc_call_new(t, AWC_SCRIPT(AWC_AWAIT_TASK(child), AWC_RETURN(1)))
                        : child;
    child->tracks_lifetime = top->tracks_lifetime = true;
    awc_call_start(top);
    awc_begin_await(top);
    if (!awc_wait(t, &top->body.entered, 1)) {
        if (!awc_concluded(t))
            look_for_runner(t, top);
        return;
    }
    if (!awc_wait(t, &probe->registered, 1))
        return;
    awc_probe_release(probe);
    /* A timer, or a loop on a thread of its own, resumes them with no help. */
    if (awc_wait(t, &top->body.finished, 1) || awc_concluded(t))
        return;

    ops->drop(top);
    if (child != top)
        ops->drop(child);
    ops->collect();
    if (is_held(child) || is_held(top)) {
        awc_cannot_drive(t, "it queues the resumption of its methods somewhere that nothing runs, "
                            "so it needs a pump: give it an adapter with a Pump hook "
                            "(docs/adapters.md)");
    }
}

/* Runs the case that failed, so that the driver sees what the library throws in it. */
static void look_for_unset_state(awc_test *t)
{
    awc_enter(t, AWC_PHASE_ACTION);
    t->suite->cases[t->definition->rule]->run(t);
    const char *reason = awc_dotnet_find_unset_state();
    if (reason)
        awc_observation_conclude(t->observation, AWC_CANNOT_DRIVE, reason);
}

void awc_dotnet_find_obstacle(awc_test *t)
{
    awc_enter(t, AWC_PHASE_MISUSE);
    awc_retire_worker(t);
    if (t->form != AWC_FORM_SOURCE) {
        if (!awc_has(t, AWC_ADAPTED))
            look_for_runner_or_pump(t);
        if (awc_has(t, AWC_ANY_AWAITER))
            look_for_refused_awaiters(t);
    }
    if (t->observation->conclusion != AWC_CANNOT_DRIVE)
        look_for_unset_state(t);
}
