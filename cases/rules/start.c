#include "support.h"

AWC_CASE(body_starts_once, .needs = AWC_BUILDER)
{
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_RETURN(1000)));

    /* The method itself notices a second start. */
    awc_wait_finished(call);
}

AWC_CASE(start_is_eager, .needs = AWC_BUILDER)
{
    witness *onlooker = witness_new(t);
    awc_call *call = run_witnessed_method(t, onlooker);
    awc_expect(t, !call->task.awaited_to_start,
               "The body does not start until its task is awaited.");
    awc_expect(t, call->body.starting_thread == awc_thread(t),
               "The body starts on another thread.");
    awc_expect(t, onlooker->saw_it, "The body starts only after the call has returned.");
}

AWC_CASE(task_read_after_finish, .needs = AWC_BUILDER | AWC_AWAITER | AWC_RESULT)
{
    awc_expect_ending(start_operation(t, SYNCHRONOUS, awc_returning(1000)));
}

AWC_CASE(sync_finish_is_visible, .needs = AWC_BUILDER | AWC_AWAITER, .variants = AWC_ENDING_COUNT)
{
    /* A completion that is queued to a real pool can win the race now and then, but not always. */
    for (int round = 0; round < 8; round++) {
        awc_call *call = start_operation(t, SYNCHRONOUS, awc_nth_ending(t, t->variant));

        awc_expect(t, awc_is_completed(call),
                   "The method ended without suspending, but its task was not yet complete when "
                   "the call returned.");
        read_and_judge(t, call);
    }
}

AWC_CASE(call_returns_while_suspended, .needs = AWC_BUILDER)
{
    awc_call *call = new_method(t, SUSPENDED, awc_returning(1000));

    awc_call_start(call);
    awc_wait_entered(call);
    awc_settle(t);

    if (!awc_has(t, AWC_AWAITER) ||
        !(call->task.awaited_to_start ? awc_count(&call->task.delivered) : says_complete(call)))
        return;
    if (awc_count(&call->probe->registered) == 0) {
        awc_fail_with(t, AWC_BREACH_WRONG_REGISTRATION, AWC_SYMPTOM_WRONG,
                      "The method suspended, but AwaitUnsafeOnCompleted gave the awaiter no "
                      "continuation, and the task says that it is complete.");
    }
    awc_fail_with(t, AWC_BREACH_DISCONNECTED_TASK, AWC_SYMPTOM_WRONG,
                  "The method was still suspended, but its task said that it was complete.");
}
