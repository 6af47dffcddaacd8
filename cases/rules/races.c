#include "race_steps.h"

AWC_CASE(resume_on_any_thread, .needs = AWC_BUILDER, .variants = 2 * AWC_ENDING_COUNT)
{
    bool before_return = t->variant < AWC_ENDING_COUNT;
    awc_probe_mode mode = before_return ? AWC_PROBE_ON_THREAD : AWC_PROBE_PENDING;
    awc_call *call = new_method_awaiting(probe_of_kind(t, mode, t->variant % PROBE_KINDS),
                                         nth_ending(t, t->variant));

    awc_call_start(call);
    awc_begin_await(call);
    if (!before_return)
        AWC_RACE(t, AWC_ACTOR(finish_call, call));

    awc_expect_ending(call);
    if (!before_return)
        return;
    if (call->probe->registering_thread != awc_thread(t))
        awc_settle(t);
    awc_expect(t, awc_join(t, call->probe->resumer),
               "The thread that resumed the method is blocked for ever.");
}

AWC_CASE(finish_races_call, .needs = AWC_BUILDER, .variants = AWC_ENDING_COUNT + 1)
{
    awc_probe *probe = probe_of_kind(t, AWC_PROBE_PENDING, t->variant / AWC_ENDING_COUNT);
    awc_call *call = new_method_awaiting(probe, nth_ending(t, t->variant));

    AWC_RACE(t, AWC_ACTOR(start_call, call), AWC_ACTOR(finish_call, call));

    awc_expect_ending(call);
}

static unsigned ways_and_endings(const awc_subject *subject)
{
    return at_most_all_variants((AWC_WAY_EXTRA + (unsigned)subject->consumer_count) *
                                AWC_ENDING_COUNT);
}

static void consume_by_variant(awc_test *t, void *call)
{
    awc_begin_consume(call, (int)(t->variant / AWC_ENDING_COUNT));
}

AWC_CASE(finish_races_subscription, .needs = AWC_AWAITER, .count_variants = ways_and_endings)
{
    awc_call *call = operation_at_rest(t, nth_ending(t, t->variant));

    AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(consume_by_variant, call));

    awc_expect_ending(call);
}

typedef struct reuse {
    awc_call *first, *second;
    awc_ending second_ending;
    bool finishes_second;
    awc_signal called_again;
} reuse;

static void read_and_call_again(awc_test *t, void *argument)
{
    reuse *race = argument;
    awc_expect_outcome(race->first, awc_read(race->first));
    race->second = awc_operation_pending(t, race->second_ending);
    awc_begin_await(race->second);
    awc_raise(t, &race->called_again);
}

static void await_and_call_again(awc_test *t, void *argument)
{
    reuse *race = argument;
    await_then(race->first, read_and_call_again, race);
    if (race->finishes_second && awc_wait(t, &race->called_again, 1))
        finish_call(t, race->second);
}

AWC_CASE(finish_races_reuse, .needs = AWC_AWAITER, .variants = AWC_ENDING_COUNT + 1)
{
    reuse *race = AWC_NEW(t, reuse);
    race->first = operation_at_rest(t, nth_ending(t, t->variant));
    race->second_ending = nth_ending(t, t->variant + AWC_ENDING_COUNT);
    race->finishes_second = t->variant == AWC_ENDING_COUNT;

    AWC_RACE(t, AWC_ACTOR(finish_call, race->first), AWC_ACTOR(await_and_call_again, race));

    if (!awc_wait(t, &race->called_again, 1)) {
        awc_fail(t, "The task finished, but never ran the continuation that was waiting for it.");
        return;
    }
    if (!race->finishes_second)
        finish_call(t, race->second);
    awc_expect_ending(race->second);
}

AWC_CASE(finish_races_drop, .needs = AWC_COUNTED | AWC_AWAITER, .variants = AWC_ENDING_COUNT)
{
    awc_call *call = operation_at_rest(t, nth_ending(t, t->variant));
    if (is_cold(call))
        awc_skip(t, "its methods start only when they are awaited");
    require_early_drop(t);

    AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(drop_call, call));

    awc_wait_finished(call);
    expect_no_frame(call, "A task was destroyed while its coroutine finished");
    expect_two_more_calls(t, 1);
}

AWC_CASE(two_waiters_race, .needs = AWC_AWAITER | AWC_CLONE, .variants = AWC_ENDING_COUNT)
{
    awc_call *call = operation_at_rest(t, nth_ending(t, t->variant));
    awc_call *copy = awc_clone(call);

    AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(begin_await, call),
             AWC_ACTOR(begin_await, copy));

    awc_expect_ending(call);
    awc_expect_ending(copy);
}

/* One thread's part in a parallel race. */
typedef struct caller {
    awc_ending endings[2];
    awc_call *left_pending;
} caller;

static caller *new_caller(awc_test *t, unsigned index)
{
    caller *made = AWC_NEW(t, caller);
    made->endings[0] = nth_ending(t, index);
    made->endings[1] = nth_ending(t, (index + 10) * AWC_ENDING_COUNT);
    return made;
}

static awc_call *awaited_operation(awc_test *t, awc_ending ending)
{
    awc_call *call = awc_operation_pending(t, ending);
    awc_begin_await(call);
    return call;
}

static void finish_and_expect(awc_test *t, void *call)
{
    finish_call(t, call);
    awc_expect_ending(call);
}

static void make_whole_call(awc_test *t, void *argument)
{
    const caller *self = argument;
    finish_and_expect(t, awaited_operation(t, self->endings[0]));
}

static void leave_one_pending(awc_test *t, void *argument)
{
    caller *self = argument;
    self->left_pending = awaited_operation(t, self->endings[1]);
}

/* Takes two objects and gives the first back, which leaves a free list with the head that it had.
 */
static void overlap_two_calls(awc_test *t, void *argument)
{
    const caller *self = argument;
    awc_call *first = awaited_operation(t, self->endings[0]);
    leave_one_pending(t, argument);
    finish_and_expect(t, first);
}

static void warm_the_pool(awc_test *t)
{
    expect_two_more_calls(t, 20);
    awc_settle(t);
}

AWC_CASE(parallel_calls, .needs = AWC_OVERLAP, .variants = AWC_ENDING_COUNT + 1)
{
    caller *first = new_caller(t, t->variant);
    caller *second = new_caller(t, t->variant + AWC_ENDING_COUNT);
    if (t->variant > 0)
        warm_the_pool(t);

    if (t->variant < AWC_ENDING_COUNT) {
        AWC_RACE(t, AWC_ACTOR(make_whole_call, first), AWC_ACTOR(make_whole_call, second));
        expect_two_more_calls(t, 30);
        return;
    }
    AWC_RACE(t, AWC_ACTOR(leave_one_pending, first), AWC_ACTOR(overlap_two_calls, second));
    if (awc_concluded(t))
        return;
    expect_two_more_calls(t, 30);
    finish_and_expect(t, first->left_pending);
    finish_and_expect(t, second->left_pending);
}

AWC_CASE(three_parallel_calls, .needs = AWC_OVERLAP, .variants = 2)
{
    warm_the_pool(t);

    if (t->variant == 0) {
        AWC_RACE(t, AWC_ACTOR(make_whole_call, new_caller(t, 0)),
                 AWC_ACTOR(make_whole_call, new_caller(t, 1)),
                 AWC_ACTOR(make_whole_call, new_caller(t, 2)));
        return;
    }
    awc_call *shared = operation_at_rest(t, nth_ending(t, 0));
    AWC_RACE(t, AWC_ACTOR(finish_call, shared), AWC_ACTOR(begin_await, shared),
             AWC_ACTOR(make_whole_call, new_caller(t, AWC_ENDING_COUNT)));
    awc_expect_ending(shared);
}
