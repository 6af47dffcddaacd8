/* Taking a call forward from the case's side, and waiting for it to get there. */
#include "core/internal.h"

bool awc_starts_unasked(awc_call *call)
{
    /* Finding out can take a generous wait, so it is done once. */
    awc_test *t = call->test;
    awc_observation *observation = t->observation;
    if (!awc_is_race(t) && (t->briefing->starts_cold || observation->starts_cold) &&
        !awc_count(&call->body.entered))
        return false;
    if (awc_concluded(t))
        return false;
    if (t->env->wait(t, &call->body.entered, 1))
        return true;
    observation->timed_out = false;
    observation->starts_cold |= !awc_concluded(t) && !t->syncs;
    return false;
}

void awc_start_if_cold(awc_call *call)
{
    call = call->links->original;
    if (awc_count(&call->body.entered) || call->form == AWC_FORM_SOURCE)
        return;
    while (call->links->parent && (call->links->parent->use->started || !call->use->started) &&
           !awc_count(&call->body.entered))
        call = call->links->parent;
    if (!call->use->returned || call->use->consuming || call->use->subscribed ||
        awc_starts_unasked(call))
        return;
    awc_begin_await(call);
    call->task.awaited_to_start = call->use->consuming;
}

static bool wait_for_body(awc_call *call, awc_signal *signal, unsigned count)
{
    awc_start_if_cold(call);
    if (awc_wait(call->test, signal, count))
        return true;
    awc_report_stall(call);
    return false;
}

bool awc_wait_entered(awc_call *call)
{
    return wait_for_body(call, &call->body.entered, 1);
}

bool awc_wait_finished(awc_call *call)
{
    if (call->form == AWC_FORM_SOURCE)
        return call->use->source_finished;
    return wait_for_body(call, &call->body.finished, 1);
}

bool awc_probe_wait(awc_probe *probe)
{
    awc_test *t = probe->test;
    if (awc_concluded(t))
        return false;
    awc_beat(t);
    if (!wait_for_body(probe->call, &probe->registered, probe->fires + 1))
        return false;
    /* Outside races, the thread that registered first leaves the builder. */
    if (probe->registering_thread != awc_thread(t) && !t->in_long_loop && !awc_is_race(t))
        awc_settle(t);
    return !awc_concluded(t);
}

void awc_probe_fire(awc_probe *probe)
{
    if (awc_probe_wait(probe))
        awc_probe_release(probe);
}

void awc_probe_abandon(awc_probe *probe)
{
    if (!awc_probe_wait(probe))
        return;
    probe->fires++;
    for (awc_call *call = probe->call; call; call = call->links->parent)
        call->machine->abandoned = true;
    probe->test->subject->ops->discard(probe->continuation);
}

awc_call *awc_operation_pending(awc_test *t, awc_ending ending)
{
    if (t->form == AWC_FORM_SOURCE) {
        awc_call *call = awc_call_new_bare(t);
        call->use->source_finished = !awc_has(t, AWC_CONTROLLED);
        call->ending = call->use->source_finished ? awc_returning(0) : ending;
        if (!awc_has(t, AWC_SUCCESS) && ending.kind == AWC_RETURNED)
            call->ending = awc_throwing(t, AWC_ERROR_CANCEL);
        if (!awc_has(t, AWC_SUCCESS) && ending.kind == AWC_FAULTED)
            awc_skip(t, "it can only be cancelled");
        else if (awc_has(t, AWC_SUCCESS) && call->ending.kind != AWC_RETURNED && !awc_can_fail(t))
            awc_skip(t, "its source has no way to fail");
        awc_source_start(call);
        return call;
    }
    awc_probe *probe = awc_probe_pending(t);
    awc_call *call = awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_END(ending)));
    call->probe = probe;
    awc_call_start(call);
    /* A body that starts on another thread is first left to reach its await. */
    if (!awc_is_race(t) && awc_starts_unasked(call))
        awc_probe_wait(probe);
    return call;
}

void awc_operation_finish(awc_call *call)
{
    if (call->probe)
        awc_probe_fire(call->probe);
    else
        awc_source_finish(call);
}

bool awc_way_blocks(const awc_test *t, int way)
{
    return way < 32 && t->briefing->blocking_ways >> way & 1;
}

typedef struct consumption {
    awc_actor other_thread;
    awc_call *call;
    int way;
    atomic_bool finishing;
} consumption;

static void consume(awc_test *t, void *argument)
{
    (void)t;
    consumption *self = argument;
    awc_begin_consume(self->call, self->way);
}

static void finish_if_blocked(awc_test *t, void *argument)
{
    consumption *self = argument;
    awc_settle(t);
    if (atomic_exchange(&self->finishing, true))
        return;
    t->observation->blocking_ways |= self->way < 32 ? 1U << self->way : 0;
    awc_operation_finish(self->call);
}

void awc_consume(awc_call *call, int way, bool then_finish)
{
    awc_test *t = call->test;
    if (awc_concluded(t))
        return;
    /* Until it is known to block, a consumer keeps this thread, to which it may be bound. */
    bool blocks = awc_way_blocks(t, way);
    bool needs_thread = blocks || (then_finish && way >= AWC_WAY_EXTRA);
    consumption *self = AWC_NEW(t, consumption);
    *self = (consumption){AWC_ACTOR(blocks ? consume : finish_if_blocked, self), call, way};
    if (needs_thread)
        t->env->start(t, &self->other_thread, 1);
    if (blocks)
        awc_settle(t);
    else
        awc_begin_consume(call, way);

    if (then_finish && !atomic_exchange(&self->finishing, true))
        awc_operation_finish(call);
    if (needs_thread && !awc_join(t, &self->other_thread))
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                      "The operation has finished, but with %s a thread is blocked for ever.",
                      awc_way_name(t, way));
}

void awc_expect_ending(awc_call *call)
{
    if (call->subject->features & AWC_AWAITER)
        awc_expect_outcome(call, awc_await(call));
    else
        awc_wait_finished(call);
    if (call->use->way == AWC_WAY_PARENT && call->links->parent)
        awc_expect_ending(call->links->parent);
}
