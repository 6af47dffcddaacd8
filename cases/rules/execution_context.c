#include "support.h"

enum {
    FLOW = AWC_BUILDER | AWC_CONTEXT
};

static void fire_with_value(awc_probe *probe, int64_t value)
{
    /* A cold method starts here, and has to do so before the value is set. */
    awc_probe_wait(probe);
    awc_context_set(probe->test, value);
    awc_probe_fire(probe);
}

/* Several calls overlap, since a pool thread could have kept the value of a single one. */
static void expect_flow(awc_test *t, awc_operation probe_kind, const char *complaint)
{
    enum {
        CALLS = 4
    };
    awc_call *calls[CALLS];
    int64_t *seen = awc_allocate(t, CALLS * sizeof *seen);
    int count = t->variant == 0 ? 1 : CALLS;
    for (int i = 0; i < count; i++) {
        awc_probe *probe = awc_probe_new(t, AWC_PROBE_PENDING, probe_kind);
        calls[i] = awc_call_method(t, AWC_SCRIPT(AWC_SET_CONTEXT(BODY_VALUE + i), AWC_AWAIT(probe),
                                                 AWC_GET_CONTEXT(&seen[i]), AWC_RETURN(1000)));
        calls[i]->probe = probe;
        awc_probe_wait(probe);
    }

    for (int i = 0; i < count; i++) {
        fire_with_value(calls[i]->probe, RESUMER_VALUE);
        awc_expect_ending(calls[i]);
        awc_expect(t, seen[i] == BODY_VALUE + i, "%s: after an await the method had %s.", complaint,
                   whose_value(seen[i]));
    }
}

AWC_CASE(flow_on_unsafe_path, .needs = FLOW, .variants = 3)
{
    if (t->variant < 2)
        expect_flow(t, AWC_OP_AWAIT_CRITICAL, "The builder does not flow the execution context");
    else if (awc_has(t, AWC_DECLARATIONS))
        expect_flow(
            t, AWC_OP_AWAIT_OBJECT,
            "The builder does not flow the execution context over an awaiter that is an object");
    else
        awc_skip(t, "its awaiters are all of one kind");
}

AWC_CASE(flow_on_plain_path, .needs = FLOW | AWC_ANY_AWAITER, .variants = 2)
{
    expect_flow(t, AWC_OP_AWAIT_PLAIN, "AwaitOnCompleted does not flow the execution context");
}

AWC_CASE(empty_context_flows, .needs = FLOW, .variants = 2)
{
    if (t->variant == 1) {
        /* This leaves a pooled box that once held a value. */
        awc_context_set(t, CALLER_VALUE);
        awc_call *earlier = awc_operation_pending(t, awc_returning(1000));
        awc_operation_finish(earlier);
        awc_expect_ending(earlier);
        awc_context_set(t, 0);
    }
    int64_t *seen = AWC_NEW(t, int64_t);
    awc_probe *probe = awc_probe_pending(t);
    awc_call *call =
        awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_GET_CONTEXT(seen), AWC_RETURN(1000)));

    fire_with_value(probe, RESUMER_VALUE);

    awc_expect_ending(call);
    awc_expect(t, *seen == 0,
               "The method suspended with no async-local value, and resumed with %s.",
               *seen == CALLER_VALUE ? "that of an earlier call" : whose_value(*seen));
}

AWC_CASE(captured_at_each_await, .needs = FLOW, .variants = PROBE_KINDS)
{
    static const int64_t values[] = {BODY_VALUE, BODY_VALUE + 1, 0};
    enum {
        AWAITS = COUNT_OF(values)
    };
    int64_t *seen = awc_allocate(t, sizeof values);
    awc_probe *probe = probe_of_kind(t, AWC_PROBE_PENDING, t->variant);
    awc_step steps[3 * AWAITS + 1] = {[3 * AWAITS] = AWC_RETURN(1000)};
    for (size_t i = 0; i < AWAITS; i++) {
        steps[3 * i] = AWC_SET_CONTEXT(values[i]);
        steps[3 * i + 1] = AWC_AWAIT(probe);
        steps[3 * i + 2] = AWC_GET_CONTEXT(&seen[i]);
    }
    awc_call *call = awc_call_method(t, (awc_script){steps, COUNT_OF(steps)});

    for (size_t i = 0; i < AWAITS; i++)
        fire_with_value(probe, RESUMER_VALUE);

    awc_expect_ending(call);
    for (size_t i = 0; i < AWAITS; i++) {
        awc_expect(t, seen[i] == values[i],
                   "The method set an async local to %" PRId64 " before await number %zu, and "
                   "found %" PRId64 " after it.",
                   values[i], i + 1, seen[i]);
    }
}

AWC_CASE(no_leak_to_caller, .needs = FLOW, .variants = PATH_COUNT * 2 * 2)
{
    unsigned variant = t->variant;
    awc_probe *probe = probe_for_path(t, pick(&variant, PATH_COUNT));
    int64_t callers = pick(&variant, 2) ? 0 : CALLER_VALUE;
    int64_t *seen = AWC_NEW(t, int64_t);
    awc_context_set(t, callers);

    awc_call *call =
        awc_call_method(t, AWC_SCRIPT(AWC_GET_CONTEXT(seen), AWC_SET_CONTEXT(BODY_VALUE),
                                      AWC_AWAIT(probe), AWC_END(readable_ending(t, variant))));
    awc_wait_entered(call);
    awc_settle(t);

    awc_expect(t, *seen == callers, "The body did not start with its caller's async-local value.");
    awc_expect(t, awc_context_get(t) == callers, "After the call returned, the caller had %s.",
               whose_value(awc_context_get(t)));
}

AWC_CASE(no_leak_to_resumer, .needs = FLOW, .variants = PATH_COUNT * 2 * PROBE_KINDS)
{
    unsigned variant = t->variant;
    awc_probe *next = probe_for_path(t, pick(&variant, PATH_COUNT));
    /* A builder may take a short cut when the resumer has the very context that it captured. */
    int64_t resumers = pick(&variant, 2) ? 0 : RESUMER_VALUE;
    awc_probe *probe = probe_of_kind(t, AWC_PROBE_PENDING, variant);
    awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_SET_CONTEXT(BODY_VALUE), AWC_AWAIT(next),
                                  AWC_RETURN(1000)));

    fire_with_value(probe, resumers);

    awc_expect(t, awc_context_get(t) == resumers,
               "After running the continuation, the resuming thread had %s.",
               whose_value(awc_context_get(t)));
}

AWC_CASE(suppressed_flow, .needs = FLOW | AWC_SUPPRESS_FLOW)
{
    int64_t *seen = AWC_NEW(t, int64_t);
    awc_probe *probe = awc_probe_pending(t);
    awc_enter(t, AWC_PHASE_MISUSE);
    awc_context_set(t, CALLER_VALUE);

    t->subject->ops->context_suppress(t->subject, true);
    awc_call *call =
        awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_GET_CONTEXT(seen), AWC_RETURN(1000)));
    awc_probe_wait(probe);
    t->subject->ops->context_suppress(t->subject, false);
    fire_with_value(probe, RESUMER_VALUE);

    awc_expect_ending(call);
    awc_expect(t, *seen != CALLER_VALUE,
               "Flow was suppressed, but the method resumed with its caller's async-local value.");
}

static int64_t value_in_continuation(awc_test *t, awc_subscription how, bool late)
{
    awc_context_set(t, CALLER_VALUE);
    awc_call *call = late ? finished_since_poll(t, awc_returning(1000))
                          : awc_operation_pending(t, awc_returning(1000));

    awc_context_set(t, SUBSCRIBER_VALUE);
    awc_subscriber *subscriber = (late ? awc_subscribe : watch)(call, how, read_and_judge, call);
    awc_context_set(t, RESUMER_VALUE);
    if (!late)
        awc_operation_finish(call);

    expect_subscriber_runs(subscriber);
    return subscriber->context;
}

AWC_CASE(on_completed_flows, .needs = AWC_AWAITER | AWC_CONTEXT, .variants = 2)
{
    int64_t seen = value_in_continuation(t, AWC_ON_COMPLETED, t->variant);

    awc_expect(t, seen == SUBSCRIBER_VALUE,
               "OnCompleted does not flow the execution context%s: the continuation had %s.",
               t->variant ? " when the task has just finished" : "", whose_value(seen));
}

AWC_CASE(unsafe_on_completed_context, .needs = AWC_AWAITER | AWC_CONTEXT | AWC_CRITICAL)
{
    int64_t seen = value_in_continuation(t, AWC_UNSAFE_ON_COMPLETED, false);

    awc_observe(t, seen == SUBSCRIBER_VALUE ? "subscriber" : "other",
                "A continuation given to UnsafeOnCompleted %s its subscriber's async-local value.",
                seen == SUBSCRIBER_VALUE ? "has" : "does not have");
}
