#include "support.h"

/* One call from start to end, which leaves nothing in the case. */
static void run_round(awc_test *t, unsigned round, unsigned ending, bool awaited_first,
                      awc_method method)
{
    awc_mark mark = awc_mark_now(t);
    bool can_fail = awc_has(t, AWC_AWAITER) && awc_can_fail(t);
    awc_ending end = awc_nth_ending(t, can_fail ? ending : 0);
    awc_call *call = NULL;
    if (t->form == AWC_FORM_SOURCE) {
        call = awc_operation_pending(t, end);
    } else {
        call = new_method(t, SUSPENDED, end);
        call->method = method;
        if (awc_call_is_avoided(call)) {
            awc_rewind(t, mark);
            return;
        }
        awc_call_start(call);
    }
    if (awaited_first)
        awc_begin_await(call);
    awc_operation_finish(call);

    if (awc_has(t, AWC_AWAITER)) {
        awc_outcome outcome = awc_await(call);
        if (!awc_outcome_matches(outcome, call->ending)) {
            awc_fail(t, "Call number %u in a row ended in %s, but its task gave %s.", round + 1,
                     awc_ending_text(t, call->ending), awc_outcome_text(t, outcome));
        }
    }
    awc_wait_finished(call);
    awc_rewind(t, mark);
}

/* Each ending, awaited early or late, follows each other one. */
static void run_every_pair(awc_test *t, awc_method second_method)
{
    enum {
        KINDS = 2 * AWC_ENDING_COUNT
    };
    for (unsigned pair = 0; pair < KINDS * KINDS; pair++) {
        unsigned first = pair / KINDS;
        unsigned second = pair % KINDS;
        run_round(t, 2 * pair, first / 2, first % 2, AWC_METHOD_SMALL);
        run_round(t, 2 * pair + 1, second / 2, second % 2, second_method);
    }
}

static void run_past_16_bits(awc_test *t)
{
    struct_machine_only(t);
    if (!awc_has(t, AWC_AWAITER | AWC_CONTROLLED))
        awc_skip(t, "it has no task whose version could wrap");
    t->in_long_loop = true;
    /* Exceptions are slow in .NET, so few rounds fail. */
    for (unsigned round = 0; round < (1U << 16) + 64 && awc_keep_going(t, round); round++)
        run_round(t, round, round % 4096 == 4095, round % 16 == 0, AWC_METHOD_SMALL);
}

AWC_CASE(reuse_starts_clean, .variants = 3, .heavy = true)
{
    if (t->variant < 2)
        run_every_pair(t, t->variant ? AWC_METHOD_LARGE : AWC_METHOD_SMALL);
    else
        run_past_16_bits(t);
}

static awc_call *start_without_waiting(awc_test *t, awc_ending ending)
{
    if (t->form == AWC_FORM_SOURCE)
        return awc_operation_pending(t, ending);
    awc_call *call = new_method(t, SUSPENDED, ending);
    awc_call_start(call);
    return call;
}

/* Has all the operations pending at once, and then reads them all. */
static void run_crowd(awc_test *t, size_t count, bool is_second)
{
    awc_mark mark = awc_mark_now(t);
    awc_call **calls = awc_allocate(t, count * sizeof *calls);
    size_t started = 0;
    for (; started < count && awc_keep_going(t, (unsigned)started); started++) {
        calls[started] = start_without_waiting(t, awc_nth_ending(t, 0));
        if (is_second && awc_is_completed(calls[started]))
            awc_fail(t,
                     "After %zu operations had been pending at once, a new one was complete "
                     "from the start.",
                     count);
        else if (is_second)
            awc_continue_await(calls[started]);
        else
            awc_begin_await(calls[started]);
    }
    for (size_t i = 0; i < started && awc_keep_going(t, (unsigned)i); i++) {
        awc_operation_finish(calls[i]);
        awc_expect_ending(calls[i]);
    }
    awc_rewind(t, mark);
}

AWC_CASE(full_pool_starts_clean, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_OVERLAP, .heavy = true)
{
    enum {
        MORE_THAN_A_POOL_KEEPS = 10500
    };
    struct_machine_only(t);
    t->in_long_loop = true;

    run_crowd(t, MORE_THAN_A_POOL_KEEPS, false);
    run_crowd(t, MORE_THAN_A_POOL_KEEPS, true);

    /* Later cases would never get to the bottom of such a pool. */
    awc_retire_worker(t);
}

AWC_CASE(unread_result_is_kept, .needs = AWC_AWAITER | AWC_CONTROLLED,
         .variants = 3 * AWC_ENDING_COUNT)
{
    unsigned variant = t->variant;
    unsigned history = pick(&variant, 3);
    bool subscribed = history == 2;
    awc_call *kept =
        start_operation(t, history == 0 ? SYNCHRONOUS : SUSPENDED, awc_nth_ending(t, variant));
    if (subscribed)
        complete_unread(kept);
    else if (require_running(kept))
        run_to_end(kept);

    t->in_long_loop = true;
    for (unsigned round = 0; round < 20; round++) {
        awc_mark mark = awc_mark_now(t);
        awc_call *other = start_operation(t, round % PATH_COUNT, awc_nth_ending(t, 0));
        finish_operation(other);
        awc_expect_ending(other);
        awc_rewind(t, mark);
    }
    t->in_long_loop = false;

    awc_outcome outcome = subscribed ? awc_read(kept) : awc_await(kept);
    awc_expect(
        t, awc_outcome_matches(outcome, kept->ending),
        "An operation ended in %s, but after other calls had come and gone its task gave %s.",
        awc_ending_text(t, kept->ending), awc_outcome_text(t, outcome));
}

typedef struct relay {
    awc_call *call;
    awc_subscriber *subscriber;
    bool subscribes_at_once;
    unsigned ending;
} relay;

/* Its argument is one of an array of relays, and it starts the next. */
static void read_and_call_again(awc_test *t, void *argument)
{
    relay *current = argument;
    relay *next = current + 1;
    read_and_judge(t, current->call);
    next->call = start_without_waiting(t, awc_nth_ending(t, next->ending));
    if (next->subscribes_at_once)
        next->subscriber = watch(next->call, AWC_UNSAFE_ON_COMPLETED, read_and_call_again, next);
}

AWC_CASE(reuse_from_continuation, .needs = AWC_AWAITER | AWC_CONTROLLED,
         .variants = 2 * AWC_ENDING_COUNT)
{
    enum {
        ROUNDS = 3
    };
    unsigned variant = t->variant;
    bool at_once = pick(&variant, 2);
    relay *relays = awc_allocate(t, (ROUNDS + 1) * sizeof *relays);
    for (size_t i = 0; i < ROUNDS; i++)
        relays[i] = (relay){.subscribes_at_once = at_once, .ending = variant};
    relays[0].call = awc_operation_pending(t, awc_nth_ending(t, variant));

    for (relay *round = relays; round < relays + ROUNDS && !awc_concluded(t); round++) {
        if (!round->subscriber) {
            round->subscriber =
                watch(round->call, AWC_UNSAFE_ON_COMPLETED, read_and_call_again, round);
        }
        awc_operation_finish(round->call);
        expect_subscriber_runs(round->subscriber);
        awc_settle(t);
    }
}

/* The cheapest of a few calls, which are left pending. */
static int64_t bytes_to_suspend(awc_test *t, int calls)
{
    awc_begin_measuring(t);
    int64_t least = INT64_MAX;
    for (int i = 0; i < calls; i++) {
        int64_t before = t->subject->ops->allocated_bytes();
        awc_begin_await(awc_operation_pending(t, awc_returning(1000)));
        int64_t bytes = t->subject->ops->allocated_bytes() - before;
        least = bytes < least ? bytes : least;
    }
    return least;
}

/* A pool shows as a call that is cheaper after others have ended than while many are pending. */
AWC_CASE(object_reuse, .needs = AWC_ALLOCATIONS, .heavy = true)
{
    enum {
        MORE_THAN_A_POOL = 1500,
        SAMPLES = 8,
    };
    if (!awc_has(t, AWC_OVERLAP))
        awc_observe(t, "reused", "One source serves each operation in turn.");
    t->in_long_loop = true;
    int64_t warm = INT64_MAX;
    for (int round = 0; round < SAMPLES; round++) {
        awc_mark mark = awc_mark_now(t);
        int64_t bytes = bytes_to_suspend(t, 1);
        warm = bytes < warm ? bytes : warm;
        awc_rewind(t, mark);
    }
    int64_t drained = warm;
    for (int pending = 0; warm > 0 && drained <= warm && pending < MORE_THAN_A_POOL &&
                          !awc_concluded(t) && t->slow_steps < SAMPLES * SAMPLES;
         pending += SAMPLES)
        drained = bytes_to_suspend(t, SAMPLES);

    if (warm == 0 || drained > warm)
        awc_observe(t, "reused", "A call uses memory that an earlier one has left.");
    else
        awc_observe(t, "fresh", "No call was seen to use memory that an earlier one has left.");
}
