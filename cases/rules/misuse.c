/* Uses of a task that compiled code never makes of a single await. */
#include "support.h"

AWC_CASE(polling_is_repeatable, .needs = AWC_AWAITER | AWC_CONTROLLED)
{
    struct_machine_only(t);
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    complete_unread(call);
    awc_enter(t, AWC_PHASE_MISUSE);

    bool stays_true = true;
    for (int poll = 0; poll < 3; poll++)
        stays_true = stays_true && awc_is_completed(call);

    if (awc_outcome_matches(awc_read(call), call->ending) && stays_true)
        awc_observe(t, "repeatable", "IsCompleted stays true until the outcome is read.");
    else
        awc_observe(t, "once",
                    "IsCompleted does not stay true once it has told of the completion.");
}

AWC_CASE(early_get_result, .needs = AWC_AWAITER | AWC_CONTROLLED, .heavy = true)
{
    struct_machine_only(t);
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    require_running(call);
    awc_enter(t, AWC_PHASE_MISUSE);

    awc_actor *reader = awc_spawn(t, AWC_ACTOR(read_and_deliver, call));
    awc_settle(t);

    if (awc_count(&call->task.delivered)) {
        awc_retire_worker(t);
        if (call->task.outcome.kind == AWC_RETURNED)
            awc_observe(t, "returns", "GetResult on an unfinished task returns, with no outcome.");
        else
            awc_observe(t, "throws", "GetResult on an unfinished task throws.");
    }
    awc_operation_finish(call);
    awc_expect(t, awc_join(t, reader) && awc_outcome_matches(call->task.outcome, call->ending),
               "GetResult on an unfinished task blocks, and does not get the outcome.");
    awc_observe(t, "blocks", "GetResult on an unfinished task waits for the outcome.");
}

/* In C a task without `clone` is used up by its one reader, which is a refusal by design. */
static void refuse_without_clone(awc_test *t)
{
    if (!awc_has(t, AWC_CLONE))
        awc_observe(t, "refused", "A task has one handle, and so one awaiter.");
}

/* Awaits a task whose outcome has been read, but does not subscribe. An await that is refused at
 * IsCompleted never calls GetResult, which could put a pooled object back a second time. */
static awc_outcome await_again(awc_call *copy)
{
    /* In C++, await_suspend may be where a task says that it has finished. */
    bool is_cpp = awc_has(copy->test, AWC_COROUTINE);
    if (!is_cpp && !awc_is_completed(copy))
        return (awc_outcome){AWC_NO_OUTCOME};
    awc_outcome outcome = is_cpp ? awc_await(copy) : awc_read(copy);
    if (!awc_concluded(copy->test) && !awc_outcome_matches(outcome, copy->ending))
        awc_retire_worker(copy->test);
    return outcome;
}

/* Reads a task, and returns a copy of it. */
static awc_call *copy_of_read_task(awc_test *t, awc_ending ending)
{
    awc_call *call = awc_operation_pending(t, ending);
    awc_call *copy = awc_clone(call);
    complete_unread(call);
    read_and_judge(t, call);
    return copy;
}

AWC_CASE(second_read, .needs = AWC_AWAITER | AWC_CONTROLLED)
{
    struct_machine_only(t);
    refuse_without_clone(t);
    awc_call *copy = copy_of_read_task(t, awc_returning(1000));
    awc_enter(t, AWC_PHASE_MISUSE);

    awc_outcome outcome = await_again(copy);

    if (awc_outcome_matches(outcome, copy->ending))
        awc_observe(t, "same-outcome", "A second await gives the outcome again.");
    else if (outcome.kind == AWC_FAULTED || stray_count(t, AWC_ROUTE_ESCAPED))
        awc_observe(t, "refused", "A second await throws.");
    else
        awc_observe(t, "undefined", "A second await gives %s.", awc_outcome_text(t, outcome));
}

AWC_CASE(stale_task_is_refused, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_CLONE)
{
    struct_machine_only(t);
    awc_call *stale = copy_of_read_task(t, awc_returning(1000));
    /* Without results, only a failure tells one call from another. */
    awc_call *later = awc_operation_pending(
        t, awc_has(t, AWC_RESULT) ? awc_returning(2000) : awc_throwing(t, AWC_ERROR_FAULT));
    complete_unread(later);
    awc_enter(t, AWC_PHASE_MISUSE);

    awc_outcome outcome = await_again(stale);

    awc_enter(t, AWC_PHASE_ACTION);
    bool has_number = !(outcome.flags & AWC_VALUE_UNKNOWN) || outcome.kind != AWC_RETURNED;
    awc_expect(t, !has_number || !awc_outcome_matches(outcome, later->ending),
               "A task that had been read was awaited again, and gave %s, which belongs to a "
               "later call.",
               awc_outcome_text(t, outcome));
    awc_enter(t, AWC_PHASE_MISUSE);
    awc_read(later);
}

enum {
    SUBSCRIBERS = 3
};

/* Subscribes through copies of one task, each under its context if there are any. Returns how
 * many it accepted. */
static size_t subscribe_several(awc_call *call, awc_subscriber **subscribers, awc_sync **syncs)
{
    awc_test *t = call->test;
    awc_call *copies[SUBSCRIBERS] = {call};
    for (size_t i = 1; i < SUBSCRIBERS; i++)
        copies[i] = awc_clone(call);
    for (size_t i = 0; i < SUBSCRIBERS; i++) {
        if (syncs)
            awc_sync_install(t, syncs[i]);
        subscribers[i] = watch(copies[i], AWC_UNSAFE_ON_COMPLETED, NULL, NULL);
        awc_sync_install(t, NULL);
        awc_settle(t);
        if (stray_count(t, AWC_ROUTE_ESCAPED) || stray_count(t, AWC_ROUTE_UNHANDLED) ||
            awc_count(&subscribers[i]->ran))
            return i;
    }
    return SUBSCRIBERS;
}

static size_t count_that_ran(awc_subscriber **subscribers, size_t count)
{
    size_t ran = 0;
    for (size_t i = 0; i < count; i++)
        ran += awc_subscriber_wait(subscribers[i]);
    return ran;
}

AWC_CASE(several_subscribers, .needs = AWC_AWAITER | AWC_CONTROLLED)
{
    struct_machine_only(t);
    refuse_without_clone(t);
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_enter(t, AWC_PHASE_MISUSE);
    awc_subscriber *subscribers[SUBSCRIBERS];
    size_t accepted = subscribe_several(call, subscribers, NULL);

    run_to_end(call);

    awc_expect(t, count_that_ran(subscribers, accepted) == accepted,
               "Of several continuations, some are accepted and never run.");
    read_and_judge(t, call);
    if (accepted == SUBSCRIBERS)
        awc_observe(t, "all-run", "Every one of several continuations runs.");
    else
        awc_observe(t, "refused", "Continuation number %zu is refused.", accepted + 1);
}

static void expect_all_run(awc_test *t, unsigned count)
{
    awc_mark mark = awc_mark_now(t);
    awc_trace(t, "the task below gets %u continuations", count);
    awc_call *call = awc_operation_pending(t, awc_nth_ending(t, awc_can_fail(t) ? count : 0));
    awc_subscriber **subscribers = awc_allocate(t, count * sizeof *subscribers);
    for (unsigned i = 0; i < count; i++)
        subscribers[i] = watch(i + 1 < count ? awc_clone(call) : call,
                               i % 3 ? AWC_UNSAFE_ON_COMPLETED : AWC_ON_COMPLETED, NULL, NULL);

    awc_operation_finish(call);

    for (unsigned i = 0; i < count; i++)
        awc_expect(t, awc_subscriber_wait(subscribers[i]),
                   "Of %u continuations that one task accepted, number %u never ran.", count,
                   i + 1);
    read_and_judge(t, call);
    awc_rewind(t, mark);
}

/* A list tends to go wrong where it is full, or has just grown. */
AWC_CASE(many_subscribers_run, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_CLONE)
{
    static const unsigned counts[] = {2, 4, 5, 6, 7, 8, 9, 10, 11, 16, 17, 18, 32, 33, 34, 40};
    struct_machine_only(t);
    for (unsigned i = 0; i < COUNT_OF(counts) && awc_keep_going(t, i); i++)
        expect_all_run(t, counts[i]);
}

AWC_CASE(each_subscriber_keeps_its_context,
         .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_CLONE | AWC_SYNC_CONTEXT)
{
    struct_machine_only(t);
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_sync *syncs[SUBSCRIBERS] = {awc_sync_new(t), awc_sync_new(t), awc_sync_new(t)};
    awc_subscriber *subscribers[SUBSCRIBERS];
    size_t accepted = subscribe_several(call, subscribers, syncs);

    run_to_end(call);
    size_t misplaced = 0;
    for (size_t i = 0; i < accepted; i++) {
        bool ran_elsewhere = awc_count(&subscribers[i]->ran);
        pump_until(syncs[i], &subscribers[i]->ran);
        if (!misplaced && (ran_elsewhere || !syncs[i]->pumped || !awc_count(&subscribers[i]->ran)))
            misplaced = i + 1;
    }

    read_and_judge(t, call);
    awc_expect(t, !misplaced,
               "Of several continuations, number %zu did not run in its subscriber's "
               "synchronization context.",
               misplaced);
}
