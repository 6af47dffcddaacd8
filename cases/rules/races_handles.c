/* Races over what a task offers besides one await: its status, more handles and blocking reads. */
#include "race_steps.h"

enum {
    SHARED = AWC_AWAITER | AWC_CONTROLLED | AWC_CLONE
};

/* The variant is skipped if it would not go on by itself. */
static awc_call *running_operation(awc_test *t, unsigned ending)
{
    struct_machine_only(t);
    awc_call *call = operation_at_rest(t, nth_ending(t, ending));
    if (is_cold(call))
        awc_skip(t, "its methods start only when they are awaited");
    return call;
}

typedef struct inquiry {
    awc_call *call;
    awc_status status;
    bool was_read;
} inquiry;

/* As code does that reads a finished task without awaiting it. */
static void ask_status(awc_test *t, void *argument)
{
    inquiry *self = argument;
    if (t->subject->ops->status_tells_pending)
        self->status = awc_status_of(self->call);
    bool is_completed = awc_is_completed(self->call);
    if (is_completed && self->status == AWC_STATUS_PENDING)
        self->status = awc_status_of(self->call);
    self->was_read = is_completed || self->status != AWC_STATUS_PENDING;
    if (self->was_read)
        read_and_judge(t, self->call);
}

static awc_status status_without_race(awc_test *t, unsigned ending)
{
    awc_call *call = operation_at_rest(t, nth_ending(t, ending));
    complete_unread(call);
    awc_status status = awc_status_of(call);
    read_and_judge(t, call);
    return status;
}

AWC_CASE(finish_races_status, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_STATUS,
         .variants = AWC_ENDING_COUNT)
{
    static const awc_status usual[] = {AWC_STATUS_SUCCEEDED, AWC_STATUS_FAULTED,
                                       AWC_STATUS_CANCELLED};
    inquiry *asked = AWC_NEW(t, inquiry);
    asked->call = running_operation(t, t->variant);

    AWC_RACE(t, AWC_ACTOR(finish_call, asked->call), AWC_ACTOR(ask_status, asked));

    awc_settle(t);
    if (!asked->was_read) {
        awc_continue_await(asked->call);
        awc_expect_ending(asked->call);
    } else if (asked->status != usual[t->variant] && !t->timer_raced) {
        /* What a type calls each ending is left to another rule. */
        awc_status settled = status_without_race(t, t->variant);
        awc_expect(t, asked->status == settled,
                   "The task said that it had finished, but its status was %s, and not %s.",
                   awc_status_name(asked->status), awc_status_name(settled));
    }
}

static void swap_for_clone(awc_test *t, void *argument)
{
    (void)t;
    awc_call **handle = argument;
    awc_call *original = *handle;
    *handle = awc_clone(original);
    awc_drop(original);
}

static void await_to_end(awc_test *t, void *call)
{
    (void)t;
    awc_expect_ending(call);
}

/* Only one handle is ever read, which any task with `clone` allows. */
AWC_CASE(handles_race, .needs = SHARED | AWC_COUNTED, .variants = 5)
{
    /* The handles of a cold task can race before it has started. */
    awc_call *call = t->variant == 2 ? operation_at_rest(t, nth_ending(t, t->variant))
                                     : running_operation(t, t->variant);
    bool is_unstarted = is_cold(call);
    if (t->variant == 1)
        require_early_drop(t);
    awc_call **handles = awc_allocate(t, 2 * sizeof *handles);
    handles[0] = call;
    handles[1] = awc_clone(call);
    if (t->variant >= 2 && !is_unstarted) {
        finish_call(t, call);
        awc_settle(t);
    }

    if (t->variant == 0)
        AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(swap_for_clone, &handles[1]));
    else if (t->variant == 1)
        AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(drop_call, call),
                 AWC_ACTOR(drop_call, handles[1]));
    else if (t->variant == 2)
        AWC_RACE(t, AWC_ACTOR(swap_for_clone, &handles[0]), AWC_ACTOR(swap_for_clone, &handles[1]));
    else
        AWC_RACE(t, AWC_ACTOR(drop_call, call), AWC_ACTOR(await_to_end, handles[1]));

    awc_settle(t);
    awc_drop(handles[0]);
    if (is_unstarted) {
        awc_begin_await(handles[1]);
        finish_call(t, call);
    }
    if (t->variant == 0 || t->variant == 2)
        awc_expect_ending(handles[1]);
    expect_two_more_calls(t, 10);
}

AWC_CASE(later_waiter_races, .needs = SHARED, .variants = 3, .work_divisor = 16)
{
    struct_machine_only(t);
    unsigned count = 1U << t->variant;
    awc_call *call = operation_at_rest(t, nth_ending(t, t->variant));
    awc_subscriber **earlier = awc_allocate(t, count * sizeof *earlier);
    for (unsigned i = 0; i < count; i++)
        earlier[i] = watch(awc_clone(call), AWC_UNSAFE_ON_COMPLETED, NULL, NULL);
    awc_settle(t);

    AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(begin_await, call));

    awc_expect_ending(call);
    for (unsigned i = 0; i < count; i++)
        expect_subscriber_runs(earlier[i]);
}

/* Where the platform has tasks, the first extra way is only another await. */
static unsigned own_consumers(const awc_subject *subject)
{
    unsigned awaits = subject->features & AWC_PLATFORM_TASKS && subject->consumer_count;
    return at_most_all_variants((unsigned)subject->consumer_count - awaits);
}

static void consume_by_variant(awc_test *t, void *call)
{
    awc_begin_consume(call, awc_way_count(t) - (int)(own_consumers(t->subject) - t->variant));
}

AWC_CASE(two_consumers_race, .needs = SHARED, .count_variants = own_consumers,
         .inapplicable = "it has no other way to consume a task", .work_divisor = 32)
{
    struct_machine_only(t);
    awc_call *call = operation_at_rest(t, nth_ending(t, t->variant));
    awc_call *copy = awc_clone(call);

    AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(consume_by_variant, call),
             AWC_ACTOR(consume_by_variant, copy));

    awc_expect_ending(call);
    awc_expect_ending(copy);
}

/* The second wait meets whatever the first has left on its thread, such as a late wake-up. */
static void read_both(awc_test *t, void *calls)
{
    for (size_t i = 0; i < 2; i++)
        read_and_judge(t, ((awc_call **)calls)[i]);
}

static void finish_both(awc_test *t, void *calls)
{
    for (size_t i = 0; i < 2; i++)
        finish_call(t, ((awc_call **)calls)[i]);
}

AWC_CASE(finish_races_blocked_reader, .needs = AWC_AWAITER | AWC_CONTROLLED,
         .variants = AWC_ENDING_COUNT + 1, .work_divisor = 16)
{
    awc_call **calls = awc_allocate(t, 2 * sizeof *calls);
    calls[0] = running_operation(t, t->variant);

    if (t->variant < AWC_ENDING_COUNT) {
        AWC_RACE(t, AWC_ACTOR(finish_call, calls[0]), AWC_ACTOR(read_and_judge, calls[0]));
    } else {
        calls[1] = running_operation(t, 2 * AWC_ENDING_COUNT);
        AWC_RACE(t, AWC_ACTOR(finish_both, calls), AWC_ACTOR(read_both, calls));
    }

    if (awc_has(t, AWC_COUNTED))
        expect_two_more_calls(t, 10);
}

AWC_CASE(two_blocked_readers_race, .needs = SHARED, .variants = 3, .work_divisor = 16)
{
    bool one_awaits = t->variant == 2;
    awc_call *call = running_operation(t, t->variant);
    awc_call *copy = awc_clone(call);

    AWC_RACE(t, AWC_ACTOR(finish_call, call), AWC_ACTOR(read_and_judge, call),
             AWC_ACTOR(one_awaits ? begin_await : read_and_judge, copy));

    if (one_awaits)
        awc_expect_ending(copy);
}
