#include "support.h"

static unsigned wrapper_variants(const awc_subject *subject)
{
    return subject->role == AWC_ROLE_WRAPPER ? 2 * (AWC_ENDING_COUNT - 1) : 0;
}

static unsigned if_wrapper(const awc_subject *subject)
{
    return subject->role == AWC_ROLE_WRAPPER;
}

#define NO_WRAPPER .inapplicable = "it is not a wrapper"

/* The other rules give a wrapper's task only results, since a wrapper need not rethrow. */
static awc_outcome await_failing_task(awc_test *t, awc_ending failure, bool awaited_first)
{
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    call->ending = failure;
    if (awaited_first)
        awc_begin_await(call);
    awc_operation_finish(call);
    return awc_await(call);
}

AWC_CASE(wrapper_ends_with_its_task, .count_variants = wrapper_variants, NO_WRAPPER)
{
    awc_ending failure = awc_nth_ending(t, 1 + t->variant / 2);

    awc_outcome outcome = await_failing_task(t, failure, t->variant % 2);

    awc_expect(t, outcome.kind != AWC_NO_OUTCOME,
               "Its task ended in %s, and the wrapper never did.", awc_ending_text(t, failure));
}

AWC_CASE(wrapped_failure, .count_variants = if_wrapper, NO_WRAPPER)
{
    awc_ending failure = awc_throwing(t, AWC_ERROR_FAULT);

    awc_outcome outcome = await_failing_task(t, failure, true);

    if (outcome.kind == AWC_RETURNED || outcome.flags & AWC_VALUE_WRAPPED)
        awc_observe(t, "suppressed", "The exception of its task is not thrown.");
    else if (awc_outcome_matches(outcome, failure))
        awc_observe(t, "rethrown", "The exception of its task is thrown as it is.");
    else
        awc_observe(t, "replaced", "Another exception is thrown for that of its task.");
}

static unsigned destinations(const awc_subject *subject)
{
    return awc_find_overload(subject, AWC_SWITCH, 0) != NULL;
}

AWC_CASE(switch_resumes_where_it_says, .count_variants = destinations,
         .inapplicable = "it is not a switch with a destination")
{
    awc_sync *origin = awc_sync_new(t);
    awc_sync *destination = awc_sync_new(t);

    awc_sync_install(t, origin);
    awc_call *call = AWC_INVOKE(t, AWC_SWITCH, .context = destination);
    awc_sync_install(t, NULL);
    awc_settle(t);

    if (call->invocation->overload->traits & AWC_TAKES_CONTEXT) {
        awc_expect(t, !awc_has_ended(call),
                   "The code after the await ran without going through the destination.");
        pump_until(destination, &call->task.delivered);
    }
    awc_expect(t, !awc_count(&origin->posted),
               "The code after the await was posted to the context that it was to leave.");
    awc_expect(t, awc_wait(t, &call->task.delivered, 1), "The code after the await never ran.");
    awc_expect(t, !call->invocation->ended_in_call,
               "The code after the await stayed where it was.");
    awc_expect(t, call->task.outcome.kind == AWC_RETURNED, "The await %s.", awc_answer_text(call));
}
