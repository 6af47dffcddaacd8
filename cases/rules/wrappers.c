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

static unsigned origins(const awc_subject *subject)
{
    return awc_find_overload(subject, AWC_SWITCH, 0) ? 2 : 0;
}

typedef struct departure {
    awc_sync *origin, *destination;
    awc_call *call;
} departure;

static void depart(awc_test *t, void *argument)
{
    departure *self = argument;
    awc_sync *before = awc_sync_install(t, self->origin);
    self->call = AWC_INVOKE(t, AWC_SWITCH, .context = self->destination);
    awc_sync_install(t, before);
}

/* The source's own switch goes to the thread pool, where a context may be current too. */
static void depart_from_pool(awc_test *t, departure *self)
{
    awc_call *to_pool = awc_operation_pending(t, awc_returning(0));
    expect_subscriber_runs(watch(to_pool, AWC_UNSAFE_ON_COMPLETED, depart, self));
    read_and_judge(t, to_pool);
}

AWC_CASE(switch_resumes_where_it_says, .count_variants = origins,
         .inapplicable = "it is not a switch with a destination")
{
    departure *self = AWC_NEW(t, departure);
    *self = (departure){awc_sync_new(t), awc_sync_new(t)};

    if (t->variant == 0)
        depart(t, self);
    else
        depart_from_pool(t, self);
    awc_settle(t);

    awc_call *call = self->call;
    if (awc_concluded(t))
        return;
    if (call->invocation->overload->traits & AWC_TAKES_CONTEXT) {
        awc_expect(t, !awc_has_ended(call),
                   "The code after the await ran without going through the destination.");
        pump_until(self->destination, &call->task.delivered);
    }
    awc_expect(t, !awc_count(&self->origin->posted),
               "The code after the await was posted to the context that it was to leave.");
    awc_expect(t, awc_wait(t, &call->task.delivered, 1), "The code after the await never ran.");
    awc_expect(t, !call->invocation->ended_in_call,
               "The code after the await stayed in the caller's synchronization context%s.",
               t->variant ? ", which was on a thread of the pool" : "");
    awc_expect(t, call->task.outcome.kind == AWC_RETURNED, "The await %s.", awc_answer_text(call));
}
