#include "race_steps.h"

awc_ending nth_ending(awc_test *t, unsigned index)
{
    return awc_nth_ending(t, awc_has(t, AWC_AWAITER) ? index : index * AWC_ENDING_COUNT);
}

awc_call *operation_at_rest(awc_test *t, awc_ending ending)
{
    awc_call *call = awc_operation_pending(t, ending);
    if (awc_has(t, AWC_CONTROLLED))
        awc_settle(t);
    return call;
}

bool is_cold(awc_call *call)
{
    return call->probe && awc_count(&call->body.entered) == 0;
}

void finish_call(awc_test *t, void *argument)
{
    awc_call *call = argument;
    if (!call->probe || awc_wait(t, &call->probe->registered, 1))
        awc_operation_finish(call);
    else
        awc_fail(t, "The method never reached its await.");
}

void begin_await(awc_test *t, void *call)
{
    (void)t;
    awc_begin_await(call);
}

void start_call(awc_test *t, void *call)
{
    awc_call_start(call);
    if (is_cold(call))
        begin_await(t, call);
}

void drop_call(awc_test *t, void *call)
{
    (void)t;
    awc_drop(call);
}

void expect_two_more_calls(awc_test *t, unsigned first_index)
{
    awc_settle(t);
    awc_call *calls[2];
    for (unsigned i = 0; i < 2; i++) {
        calls[i] = operation_at_rest(t, nth_ending(t, (first_index + i) * AWC_ENDING_COUNT));
        awc_begin_await(calls[i]);
    }
    for (unsigned i = 0; i < 2; i++) {
        finish_call(t, calls[i]);
        awc_expect_ending(calls[i]);
    }
}
