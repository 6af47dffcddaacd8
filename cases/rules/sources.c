#include "support.h"

enum {
    ENDING_PAIRS = AWC_ENDING_COUNT * AWC_ENDING_COUNT
};

typedef struct ending_pair {
    awc_ending first, second;
} ending_pair;

/* Two of one kind still differ, in their value or their error. */
static ending_pair pick_endings(awc_test *t, unsigned *variant)
{
    awc_ending first = readable_ending(t, pick(variant, AWC_ENDING_COUNT));
    return (ending_pair){first,
                         readable_ending(t, AWC_ENDING_COUNT + pick(variant, AWC_ENDING_COUNT))};
}

static void complete_first(awc_call *call)
{
    awc_expect(call->test, awc_source_try_finish(call, call->ending),
               "A pending source answered false when it was offered %s.",
               awc_ending_text(call->test, call->ending));
}

AWC_CASE(first_completion_wins, .needs = AWC_TRY_COMPLETION, .variants = 2 * ENDING_PAIRS)
{
    unsigned variant = t->variant;
    ending_pair endings = pick_endings(t, &variant);
    awc_call *call = awc_operation_pending(t, endings.first);
    awc_subscriber *subscriber = variant ? watch(call, AWC_UNSAFE_ON_COMPLETED, NULL, NULL) : NULL;

    complete_first(call);
    awc_expect(t, !awc_source_try_finish(call, endings.second),
               "A source that had been given %s answered true when it was offered %s.",
               awc_ending_text(t, endings.first), awc_ending_text(t, endings.second));

    if (subscriber) {
        expect_subscriber_runs(subscriber);
        read_and_judge(t, call);
    } else {
        awc_expect_ending(call);
    }
}

AWC_CASE(late_completion_is_refused, .needs = AWC_TRY_COMPLETION, .variants = ENDING_PAIRS)
{
    unsigned variant = t->variant;
    ending_pair endings = pick_endings(t, &variant);
    awc_call *call = awc_operation_pending(t, endings.first);
    complete_first(call);
    awc_expect_ending(call);

    awc_expect(t, !awc_source_try_finish(call, endings.second),
               "A source whose task had been read answered true when it was offered %s.",
               awc_ending_text(t, endings.second));
}

AWC_CASE(reset_starts_clean, .needs = AWC_RESET, .variants = 2 * ENDING_PAIRS)
{
    unsigned variant = t->variant;
    ending_pair endings = pick_endings(t, &variant);
    awc_call *call = awc_operation_pending(t, endings.first);
    if (variant)
        awc_begin_await(call);
    awc_operation_finish(call);
    awc_expect_ending(call);

    awc_call *next = awc_source_reset(call, endings.second);

    awc_expect(t, !says_complete(next),
               "After Reset, the source's next task was complete at once.");
    awc_operation_finish(next);
    awc_expect_ending(next);
}

typedef struct completer {
    awc_call *call;
    awc_ending ending;
    bool has_won;
} completer;

static void try_to_complete(awc_test *t, void *argument)
{
    (void)t;
    completer *self = argument;
    self->has_won = awc_source_try_finish(self->call, self->ending);
}

/* The task is read only afterwards: a pooled source is another call's once it has been. */
AWC_CASE(completions_race, .needs = AWC_TRY_COMPLETION, .variants = 2 * AWC_ENDING_COUNT)
{
    static const unsigned pairs[] = {0, 1, 2, 4, 5, 8};
    unsigned pair = pairs[t->variant];
    ending_pair endings = pick_endings(t, &pair);
    awc_call *call = awc_operation_pending(t, endings.first);
    awc_subscriber *subscriber = watch(call, AWC_UNSAFE_ON_COMPLETED, NULL, NULL);
    completer *one = AWC_NEW(t, completer);
    completer *other = AWC_NEW(t, completer);
    *one = (completer){call, endings.first};
    *other = (completer){call, endings.second};

    AWC_RACE(t, AWC_ACTOR(try_to_complete, one), AWC_ACTOR(try_to_complete, other));

    awc_expect(t, one->has_won != other->has_won,
               "Two threads tried to complete a source, and both were answered %s.",
               one->has_won ? "true" : "false");
    call->ending = one->has_won ? one->ending : other->ending;
    expect_subscriber_runs(subscriber);
    read_and_judge(t, call);
}
