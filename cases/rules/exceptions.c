#include "support.h"

static const awc_error_kind cancellations[] = {AWC_ERROR_CANCEL, AWC_ERROR_CANCEL_DERIVED,
                                               AWC_ERROR_CANCEL_WITH_TOKEN};

static awc_call *finished_throwing(awc_test *t, completion_path path, awc_error_kind kind)
{
    awc_call *call = start_operation(t, path, awc_throwing(t, kind));
    finish_operation(call);
    return call;
}

/* Which exception comes out is for same-exception-object to judge. */
static void expect_some_failure(awc_test *t, completion_path path)
{
    awc_call *call = finished_throwing(t, path, AWC_ERROR_FAULT);
    awc_outcome outcome = awc_await(call);
    /* A Result<T> may hold an error code. This is the first failure that the rules try, so a type
     * that rethrows this one and loses a later one is broken. */
    if (path == SYNCHRONOUS && outcome.kind == AWC_RETURNED && outcome.flags & AWC_VALUE_WRAPPED) {
        awc_cannot_drive(t, "its GetResult gives a value even when the method threw, and the kit "
                            "finds no exception in that value: give it an adapter whose Observe "
                            "hook throws the failure (docs/adapters.md)");
    }
    if (outcome.kind != AWC_FAULTED && outcome.kind != AWC_CANCELLED)
        awc_expect_outcome(call, outcome);
}

AWC_CASE(early_throw_is_captured, .needs = AWC_BUILDER | AWC_AWAITER)
{
    expect_some_failure(t, SYNCHRONOUS);
}

AWC_CASE(late_throw_is_captured, .needs = AWC_AWAITER | AWC_CONTROLLED)
{
    expect_some_failure(t, SUSPENDED);
}

AWC_CASE(same_exception_object, .needs = AWC_AWAITER | AWC_CONTROLLED, .variants = PATH_COUNT * 2)
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);

    awc_expect_ending(finished_throwing(t, path, variant ? AWC_ERROR_AGGREGATE : AWC_ERROR_FAULT));
}

AWC_CASE(origin_stays_in_trace, .needs = AWC_BUILDER | AWC_AWAITER | AWC_EXCEPTIONS,
         .variants = PATH_COUNT)
{
    awc_call *call = finished_throwing(t, t->variant, AWC_ERROR_FAULT);

    awc_outcome outcome = awc_await(call);

    awc_expect_outcome(call, outcome);
    awc_expect(t, outcome.flags & AWC_KEEPS_ORIGIN,
               "The method threw %s, and the stack trace at the await no longer says where.",
               path_phrase(t->variant));
}

AWC_CASE(awaited_failure_is_catchable, .needs = AWC_BUILDER, .variants = PATH_COUNT * 2 * 2)
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    awc_ending failure = awc_throwing(t, pick(&variant, 2) ? AWC_ERROR_CANCEL : AWC_ERROR_FAULT);
    awc_probe *probe = probe_for_path(t, path);
    awc_step attempt = AWC_AWAIT(probe, .catches = true);
    if (variant == 0) {
        probe->error = failure.number;
    } else if (awc_has(t, AWC_AWAITER)) {
        awc_call *child = awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_END(failure)));
        attempt = AWC_AWAIT_TASK(child, .catches = true);
    } else {
        awc_skip(t, "it has no task to await");
    }
    awc_probe *handler = awc_probe_pending(t);
    awc_call *call = awc_call_method(t, AWC_SCRIPT(attempt, AWC_AWAIT(handler), AWC_RETURN(1000)));

    if (path == SUSPENDED)
        awc_probe_fire(probe);
    awc_probe_fire(handler);

    awc_expect_ending(call);
}

AWC_CASE(cancellation_is_rethrown, .needs = AWC_AWAITER | AWC_CONTROLLED,
         .variants = PATH_COUNT * COUNT_OF(cancellations))
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);

    awc_expect_ending(finished_throwing(t, path, cancellations[variant]));
}

AWC_CASE(cancellation_status, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_STATUS,
         .variants = PATH_COUNT * (AWC_ENDING_COUNT + 1))
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    awc_ending ending = variant < AWC_ENDING_COUNT ? awc_nth_ending(t, variant)
                                                   : awc_throwing(t, AWC_ERROR_CANCEL_DERIVED);
    awc_status expected = ending.kind == AWC_RETURNED  ? AWC_STATUS_SUCCEEDED
                          : ending.kind == AWC_FAULTED ? AWC_STATUS_FAULTED
                                                       : AWC_STATUS_CANCELLED;
    /* A source is told which it is: TaskCompletionSource faults when it is given a cancellation
     * as an exception. */
    if (t->form == AWC_FORM_SOURCE && ending.kind == AWC_CANCELLED)
        awc_skip(t, "a source decides for itself what a cancellation is");
    awc_call *call = start_operation(t, path, ending);
    complete_unread(call);

    awc_status status = awc_status_of(call);

    awc_expect(t, status == expected, "The operation ended in %s, but its task's status is %s.",
               awc_ending_text(t, ending), awc_status_name(status));
    read_and_judge(t, call);
}

AWC_CASE(cancellation_object_kept, .needs = AWC_BUILDER | AWC_AWAITER,
         .variants = PATH_COUNT * COUNT_OF(cancellations))
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    awc_call *call = finished_throwing(t, path, cancellations[variant]);

    awc_outcome outcome = awc_await(call);

    awc_expect_outcome(call, outcome);
    awc_expect(t, outcome.number == call->ending.number,
               "The method was cancelled %s, and GetResult threw a different cancellation object.",
               path_phrase(path));
}

static bool went_unhandled(awc_test *t)
{
    return stray_count(t, AWC_ROUTE_UNHANDLED) || stray_count(t, AWC_ROUTE_UNOBSERVED);
}

AWC_CASE(registration_throws, .needs = AWC_BUILDER | AWC_ANY_AWAITER | AWC_AWAITER | AWC_EXCEPTIONS)
{
    struct_machine_only(t);
    awc_enter(t, AWC_PHASE_MISUSE);
    awc_probe *probe = awc_probe_new(t, AWC_PROBE_THROWING, AWC_OP_AWAIT_CRITICAL);
    probe->error = awc_throwing(t, AWC_ERROR_FAULT).number;
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_RETURN(1000)));

    awc_begin_await(call);
    awc_settle(t);

    bool unhandled = went_unhandled(t) || stray_count(t, AWC_ROUTE_ESCAPED);
    awc_drop(call);
    collect_garbage(t);
    if (awc_count(&call->task.delivered) && call->task.outcome.kind != AWC_RETURNED)
        awc_observe(t, "faults-task", "An exception from a subscription fails the task.");
    else if (unhandled)
        awc_observe(t, "unhandled",
                    "An exception from a subscription is thrown outside the method.");
    else
        awc_observe(t, "lost", "An exception from a subscription is lost.");
}

AWC_CASE(continuation_throws, .needs = AWC_AWAITER | AWC_EXCEPTIONS)
{
    struct_machine_only(t);
    awc_enter(t, AWC_PHASE_MISUSE);
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_subscriber *subscriber = watch(call, AWC_THROWING_ON_COMPLETED, NULL, NULL);

    awc_operation_finish(call);
    expect_subscriber_runs(subscriber);
    awc_settle(t);
    awc_read(call);

    if (stray_count(t, AWC_ROUTE_ESCAPED))
        awc_observe(t, "reaches-completer",
                    "A continuation's exception is thrown to the completer.");
    else if (went_unhandled(t))
        awc_observe(t, "unhandled", "A continuation's exception goes unhandled.");
    else
        awc_observe(t, "swallowed", "A continuation's exception is caught and goes no further.");
}

AWC_CASE(unobserved_failure_report, .needs = AWC_AWAITER | AWC_CONTROLLED)
{
    struct_machine_only(t);

    if (reports_unobserved(awc_operation_pending(t, awc_throwing(t, AWC_ERROR_FAULT))))
        awc_observe(t, "reported", "A failure that nobody reads is reported.");
    else
        awc_observe(t, "silent",
                    "A failure that nobody reads reaches no handler that the kit knows.");
}
