#include "core/internal.h"

awc_gate *awc_gate_new(awc_test *t, awc_gate_mode mode, awc_operation probe)
{
    awc_gate *gate = AWC_NEW(t, awc_gate);
    gate->test = t;
    gate->mode = mode;
    gate->probe = probe;
    AWC_PUSH(t->gates, gate, next);
    return gate;
}

awc_gate *awc_gate_pending(awc_test *t)
{
    return awc_gate_new(t, AWC_GATE_PENDING, AWC_OP_AWAIT_CRITICAL);
}

awc_gate *awc_gate_ready(awc_test *t)
{
    return awc_gate_new(t, AWC_GATE_READY, AWC_OP_AWAIT_CRITICAL);
}

/* The gate of a foreign awaitable is registered on by the host. */
static bool is_foreign(const awc_gate *gate)
{
    const awc_call *call = gate->call;
    return call->machine->script.steps[call->machine->step].kind == AWC_STEP_AWAIT_FOREIGN;
}

bool awc_gate_is_completed(awc_gate *gate)
{
    gate->polls++;
    if (gate->mode == AWC_GATE_READY)
        return true;
    /* A builder may poll again, so only the first poll of an await is a suspension. */
    if (!gate->call->machine->suspended && !is_foreign(gate))
        awc_method_suspends(gate->call, gate);
    return false;
}

bool awc_gate_is_holding(awc_gate *gate)
{
    return awc_count(&gate->registered) > gate->fires;
}

void awc_gate_release(awc_gate *gate)
{
    awc_continuation continuation = gate->continuation;
    gate->fires++;
    AWC_TRACE_CALL(gate->call, "the awaited operation finishes");
    continuation.run(continuation.argument);
}

static void release_as_actor(awc_test *t, void *gate)
{
    (void)t;
    awc_gate_release(gate);
}

int64_t awc_gate_register(awc_gate *gate, awc_subscription how, awc_continuation continuation,
                          int64_t identity)
{
    awc_test *t = gate->test;
    if (awc_failed(t))
        return 0;
    if (is_foreign(gate)) {
        gate->unready_polls++;
    } else {
        AWC_TRACE_CALL(gate->call, "awaiter.%sOnCompleted",
                       how == AWC_ON_COMPLETED ? "" : "Unsafe");
    }
    if (awc_count(&gate->registered) >= gate->unready_polls) {
        awc_fail_with(t, AWC_BREACH_WRONG_REGISTRATION, AWC_SYMPTOM_WRONG,
                      "The awaiter was given a second continuation for one suspension.");
        return 0;
    }
    gate->continuation = continuation;
    gate->subscription = how;
    gate->identity = identity;
    gate->registering_thread = awc_thread(t);

    awc_gate_mode mode = gate->mode;
    if (mode == AWC_GATE_THROWING) {
        gate->call->machine->abandoned = true;
        return gate->error;
    }
    /* A pending gate may be fired, and its case be over, as soon as this is raised. */
    awc_raise(t, &gate->registered);
    if (mode == AWC_GATE_PENDING)
        return 0;

    awc_take_path(t, AWC_PATH_RESUMED_IN_REGISTRATION);
    if (mode == AWC_GATE_ON_THREAD) {
        /* No real awaiter waits for its continuation, so a builder may hold that back until the
         * running MoveNext has returned. */
        gate->resumer = awc_spawn(t, AWC_ACTOR(release_as_actor, gate));
        awc_settle(t);
    } else {
        awc_gate_release(gate);
    }
    return 0;
}

int64_t awc_gate_get_result(awc_gate *gate, bool probe_was_written)
{
    awc_call *call = gate->call;
    gate->reads++;
    gate->probe_was_written = probe_was_written;
    if (awc_count(&call->body.finished)) {
        awc_fail_with(gate->test, AWC_BREACH_EARLY_RESUME, AWC_SYMPTOM_WRONG,
                      "The method was resumed again after it had finished.");
    } else if (call->machine->script.steps[call->machine->step].gate != gate) {
        awc_fail_with(
            gate->test, AWC_BREACH_STALE_MACHINE, AWC_SYMPTOM_WRONG,
            "The method resumed at an await that it had already passed, so an old copy of "
            "the state machine is running.");
    } else if (gate->fires < gate->unready_polls) {
        awc_fail_with(gate->test, AWC_BREACH_EARLY_RESUME, AWC_SYMPTOM_WRONG,
                      "The method was resumed before the awaiter ran its continuation.");
    }
    return gate->error;
}
