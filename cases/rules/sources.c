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
    awc_enter(t, AWC_PHASE_ACTION);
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

typedef struct reuse {
    awc_call *first, *second;
    awc_ending second_ending;
    awc_signal reset;
} reuse;

static void read_and_reset(awc_test *t, void *argument)
{
    reuse *race = argument;
    read_and_judge(t, race->first);
    race->second = awc_source_reset(race->first, race->second_ending);
    awc_begin_await(race->second);
    awc_raise(t, &race->reset);
}

static void await_and_reset(awc_test *t, void *argument)
{
    (void)t;
    await_then(((reuse *)argument)->first, read_and_reset, argument);
}

AWC_CASE(reset_races_completer, .needs = AWC_RESET, .variants = AWC_ENDING_COUNT)
{
    reuse *race = AWC_NEW(t, reuse);
    race->first = awc_operation_pending(t, readable_ending(t, t->variant));
    race->second_ending = awc_nth_ending(t, 0);

    AWC_RACE(t, AWC_ACTOR(finish_as_action, race->first), AWC_ACTOR(await_and_reset, race));

    if (!awc_wait(t, &race->reset, 1)) {
        awc_fail(t, "The task finished, but never ran the continuation that was waiting for it.");
        return;
    }
    awc_settle(t);
    awc_operation_finish(race->second);
    awc_expect_ending(race->second);
}

AWC_CASE(configure_await_is_honoured, .needs = AWC_VALUE_TASK_SOURCE | AWC_CONTROLLED)
{
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_sync *sync = awc_sync_new(t);
    awc_sync_install(t, sync);
    awc_begin_consume(call, AWC_WAY_WITHOUT_CONTEXT);
    awc_sync_install(t, NULL);

    awc_operation_finish(call);
    awc_settle(t);

    awc_expect(t, awc_count(&sync->posted) == 0,
               "After ConfigureAwait(false), the continuation was still posted to the "
               "subscriber's synchronization context.");
}
