#include "support.h"

static void expect_incomplete(awc_test *t, void *call)
{
    awc_expect(t, !says_complete(call), "IsCompleted was true while the operation was %s.",
               ((awc_call *)call)->body.suspensions > 1 ? "between two awaits" : "unfinished");
}

AWC_CASE(is_completed_is_truthful, .needs = AWC_AWAITER, .variants = 2)
{
    if (t->variant == 0) {
        awc_call *call = awc_operation_pending(t, awc_returning(1000));
        if (awc_has(t, AWC_CONTROLLED))
            expect_incomplete(t, call);
        else if (says_complete(call))
            read_and_judge(t, call);
        else
            awc_skip(t, "it finishes by itself, so the kit cannot tell when");
        return;
    }
    if (t->form == AWC_FORM_SOURCE)
        awc_skip(t, "it has no builder");
    awc_probe *probe = awc_probe_pending(t);
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe, .times = 2), AWC_RETURN(1000)));
    require_running(call);

    awc_probe_fire(probe);
    awc_probe_wait(probe);

    expect_incomplete(t, call);
}

AWC_CASE(subscriber_runs_once, .needs = AWC_AWAITER,
         .variants = SUBSCRIPTION_COUNT * AWC_ENDING_COUNT)
{
    unsigned variant = t->variant;
    awc_subscription how = pick(&variant, SUBSCRIPTION_COUNT);
    awc_call *call = awc_operation_pending(t, readable_ending(t, variant));
    awc_subscriber *subscriber = watch(call, how, read_and_judge, call);
    awc_settle(t);

    awc_operation_finish(call);

    /* The continuation itself notices if it runs early or twice. */
    awc_expect(t, awc_subscriber_wait(subscriber),
               "The operation ended in %s, but the continuation given to %s never ran.",
               awc_ending_text(t, call->ending), subscription_name(t, how));
}

AWC_CASE(late_subscriber_runs, .needs = AWC_AWAITER,
         .variants = SUBSCRIPTION_COUNT * AWC_ENDING_COUNT)
{
    unsigned variant = t->variant;
    awc_subscription how = pick(&variant, SUBSCRIPTION_COUNT);
    awc_call *call = finished_since_poll(t, readable_ending(t, variant));

    awc_subscriber *subscriber = awc_subscribe(call, how, read_and_judge, call);

    awc_expect(t, awc_subscriber_wait(subscriber),
               "The operation ended in %s between IsCompleted and %s, and the continuation never "
               "ran.",
               awc_ending_text(t, call->ending), subscription_name(t, how));
}

AWC_CASE(late_subscriber_is_queued, .needs = AWC_AWAITER, .variants = SUBSCRIPTION_COUNT)
{
    awc_call *call = finished_since_poll(t, awc_returning(1000));
    witness *onlooker = witness_new(t);

    onlooker->watching = true;
    awc_subscriber *subscriber = awc_subscribe(call, t->variant, witness_note, onlooker);
    onlooker->watching = false;

    expect_subscriber_runs(subscriber);
    read_and_judge(t, call);
    awc_expect(t, !onlooker->saw_it,
               "On a finished task, %s ran the continuation before it returned.",
               subscription_name(t, t->variant));
}

AWC_CASE(completion_runs_inline, .needs = AWC_AWAITER | AWC_CONTROLLED)
{
    if (continues_inline(awc_operation_pending(t, awc_returning(1000))))
        awc_observe(t, "inline",
                    "A continuation runs inside the call that finishes the operation.");
    else
        awc_observe(t, "queued",
                    "A continuation runs outside the call that finishes the operation.");
}

AWC_CASE(copies_share_the_outcome, .needs = AWC_AWAITER | AWC_CLONE, .variants = 2)
{
    bool awaited_first = t->variant;
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    /* Awaiting the copy starts a cold method. */
    if (!awaited_first)
        require_running(call);
    awc_call *copy = awc_clone(call);
    awc_drop(call);

    if (awaited_first)
        awc_begin_await(copy);
    run_to_end(call);

    awc_outcome outcome = awc_await(copy);
    awc_expect(t, awc_outcome_matches(outcome, call->ending),
               "The operation ended in %s, but a copy of its task that was made earlier gave %s.",
               awc_ending_text(t, call->ending), awc_outcome_text(t, outcome));
}

static void read_on_another_thread(awc_test *t, void *call)
{
    awc_actor *reader = awc_spawn(t, AWC_ACTOR(read_and_judge, call));
    if (awc_join(t, reader))
        return;
    awc_retire_worker(t);
    awc_fail(t, "While a continuation was running, GetResult on another thread blocked.");
}

AWC_CASE(no_lock_around_continuation, .needs = AWC_AWAITER | AWC_CONTROLLED)
{
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_subscriber *subscriber = watch(call, AWC_UNSAFE_ON_COMPLETED, read_on_another_thread, call);

    awc_operation_finish(call);

    expect_subscriber_runs(subscriber);
}
