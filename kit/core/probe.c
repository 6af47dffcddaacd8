#include "core/internal.h"

awc_probe *awc_probe_new(awc_test *t, awc_probe_mode mode, awc_operation kind)
{
    awc_probe *probe = AWC_NEW(t, awc_probe);
    probe->test = t;
    probe->mode = mode;
    probe->kind = kind;
    AWC_PUSH(t->probes, probe, next);
    return probe;
}

awc_probe *awc_probe_pending(awc_test *t)
{
    return awc_probe_new(t, AWC_PROBE_PENDING, AWC_OP_AWAIT_CRITICAL);
}

awc_probe *awc_probe_ready(awc_test *t)
{
    return awc_probe_new(t, AWC_PROBE_READY, AWC_OP_AWAIT_CRITICAL);
}

/* The probe of a foreign awaitable is registered on by the host. */
static bool is_foreign(const awc_probe *probe)
{
    const awc_call *call = probe->call;
    return call->machine->script.steps[call->machine->step].kind == AWC_STEP_AWAIT_FOREIGN;
}

bool awc_probe_is_completed(awc_probe *probe)
{
    probe->polls++;
    if (probe->mode == AWC_PROBE_READY)
        return true;
    /* A builder may poll again, so only the first poll of an await is a suspension. */
    if (!probe->call->machine->suspended && !is_foreign(probe))
        awc_method_suspends(probe->call, probe);
    return false;
}

bool awc_probe_is_holding(awc_probe *probe)
{
    return awc_count(&probe->registered) > probe->fires;
}

void awc_probe_release(awc_probe *probe)
{
    awc_continuation continuation = probe->continuation;
    probe->fires++;
    AWC_TRACE_CALL(probe->call, "the awaited operation finishes");
    continuation.run(continuation.argument);
}

static void release_as_actor(awc_test *t, void *probe)
{
    (void)t;
    awc_probe_release(probe);
}

int64_t awc_probe_register(awc_probe *probe, awc_subscription how, awc_continuation continuation,
                           int64_t identity)
{
    awc_test *t = probe->test;
    if (awc_failed(t))
        return 0;
    if (is_foreign(probe)) {
        probe->unready_polls++;
    } else {
        AWC_TRACE_CALL(probe->call, "awaiter.%sOnCompleted",
                       how == AWC_ON_COMPLETED ? "" : "Unsafe");
    }
    if (awc_count(&probe->registered) >= probe->unready_polls) {
        awc_fail_with(t, AWC_BREACH_WRONG_REGISTRATION, AWC_SYMPTOM_WRONG,
                      "The awaiter was given a second continuation for one suspension.");
        return 0;
    }
    probe->continuation = continuation;
    probe->subscription = how;
    probe->identity = identity;
    probe->registering_thread = awc_thread(t);

    awc_probe_mode mode = probe->mode;
    if (mode == AWC_PROBE_THROWING) {
        probe->call->machine->abandoned = true;
        return probe->error;
    }
    /* A pending probe may be fired, and its case be over, as soon as this is raised. */
    awc_raise(t, &probe->registered);
    if (mode == AWC_PROBE_PENDING)
        return 0;

    awc_take_path(t, AWC_PATH_RESUMED_IN_REGISTRATION);
    if (mode == AWC_PROBE_ON_THREAD) {
        /* No real awaiter waits for its continuation, so a builder may hold that back until the
         * running MoveNext has returned. */
        probe->resumer = awc_spawn(t, AWC_ACTOR(release_as_actor, probe));
        awc_settle(t);
    } else {
        awc_probe_release(probe);
    }
    return 0;
}

int64_t awc_probe_get_result(awc_probe *probe, bool awaiter_was_written)
{
    awc_call *call = probe->call;
    probe->reads++;
    probe->awaiter_was_written = awaiter_was_written;
    if (awc_count(&call->body.finished)) {
        awc_fail_with(probe->test, AWC_BREACH_EARLY_RESUME, AWC_SYMPTOM_WRONG,
                      "The method was resumed again after it had finished.");
    } else if (call->machine->script.steps[call->machine->step].probe != probe) {
        awc_report_passed_await(call);
    } else if (probe->fires < probe->unready_polls) {
        awc_fail_with(probe->test, AWC_BREACH_EARLY_RESUME, AWC_SYMPTOM_WRONG,
                      "The method was resumed before the awaiter ran its continuation.");
    }
    return probe->error;
}
