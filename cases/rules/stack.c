#include "support.h"

enum {
    SMALLEST_FRAME = 16
};

typedef struct depth {
    int thread;
    size_t left;
} depth;

static void note_depth(awc_test *t, void *argument)
{
    *(depth *)argument = (depth){awc_thread(t), awc_stack_left()};
}

/* A method that has changed threads has also started on a fresh stack. */
static size_t growth_between(const depth *first, const depth *last)
{
    return first->thread == last->thread && first->left > last->left ? first->left - last->left : 0;
}

/* The bytes by which the stack deepens for each await in a loop. */
static size_t growth_per_await(awc_test *t, awc_probe_mode mode, unsigned probe_kind,
                               uint32_t awaits)
{
    depth *first = AWC_NEW(t, depth);
    depth *last = AWC_NEW(t, depth);
    awc_probe *probe = probe_of_kind(t, mode, probe_kind);
    awc_begin_measuring(t);
    t->in_long_loop = true;
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_DO(note_depth, first),
                                                   AWC_AWAIT(probe, .times = awaits),
                                                   AWC_DO(note_depth, last), AWC_RETURN(1000)));

    for (uint32_t i = 0; mode == AWC_PROBE_PENDING && i <= awaits; i++)
        awc_probe_fire(probe);

    awc_expect_ending(call);
    return growth_between(first, last) / awaits;
}

AWC_CASE(long_loops_use_flat_stack, .needs = AWC_BUILDER, .variants = PROBE_KINDS + 1,
         .heavy = true)
{
    awc_probe_mode mode = t->variant < PROBE_KINDS ? AWC_PROBE_PENDING : AWC_PROBE_READY;

    size_t growth = growth_per_await(t, mode, t->variant % PROBE_KINDS, 500);

    awc_expect(t, growth < SMALLEST_FRAME / 2,
               "In a loop of awaits, the method ran deeper in the stack after every one.");
}

AWC_CASE(inline_resume_depth, .needs = AWC_BUILDER | AWC_ANY_AWAITER, .heavy = true)
{
    struct_machine_only(t);

    if (growth_per_await(t, AWC_PROBE_INLINE, 0, 100) >= SMALLEST_FRAME)
        awc_observe(t, "grows", "Each resume inside a subscription deepens the stack.");
    else
        awc_observe(t, "flat", "Resumes inside subscriptions do not deepen the stack.");
}

enum {
    CHAIN_STACK = 1 << 20,
    TRIAL_LINKS = 16,
};

typedef struct chain_link {
    depth resumed_at;
    awc_probe *brake;
} chain_link;

static void brake_if_low(awc_test *t, void *argument)
{
    chain_link *link = argument;
    note_depth(t, &link->resumed_at);
    if (link->resumed_at.left < DANGER_ZONE)
        link->brake->mode = AWC_PROBE_PENDING;
}

/* Finishes the innermost of `count` methods that await each other. Returns where each resumed. */
static const chain_link *unwind_chain(awc_test *t, size_t count)
{
    chain_link *links = awc_allocate(t, count * sizeof *links);
    awc_call *innermost = awc_operation_pending(t, awc_returning(1000));
    require_running(innermost);
    awc_call *call = innermost;
    for (size_t i = 0; i < count; i++) {
        links[i].brake = awc_probe_ready(t);
        call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT_TASK(call), AWC_DO(brake_if_low, &links[i]),
                                             AWC_AWAIT(links[i].brake), AWC_RETURN(1000)));
    }
    awc_settle(t);

    run_with_stack(t, CHAIN_STACK, finish_as_action, innermost);
    awc_settle(t);
    for (size_t i = 0; i < count; i++) {
        if (links[i].brake->mode == AWC_PROBE_PENDING) {
            awc_probe_fire(links[i].brake);
            awc_settle(t);
        }
    }

    awc_expect_ending(call);
    return links;
}

AWC_CASE(completion_chain_is_guarded, .needs = AWC_BUILDER | AWC_AWAITER, .heavy = true)
{
    struct_machine_only(t);
    awc_begin_measuring(t);
    t->in_long_loop = true;

    /* A short chain tells how long one has to be to use up the stack. */
    const chain_link *trial = unwind_chain(t, TRIAL_LINKS + 1);
    size_t per_link =
        growth_between(&trial->resumed_at, &trial[TRIAL_LINKS].resumed_at) / TRIAL_LINKS;
    size_t count = per_link < SMALLEST_FRAME ? 0 : CHAIN_STACK / per_link * 3 / 2;
    const chain_link *links = count ? unwind_chain(t, count) : NULL;

    size_t nested = 1;
    while (nested < count &&
           growth_between(&links[nested - 1].resumed_at, &links[nested].resumed_at) &&
           links[nested].resumed_at.left >= DANGER_ZONE)
        nested++;
    bool reached_danger = nested < count && links[nested].resumed_at.left < DANGER_ZONE;
    if (reached_danger || nested == count)
        awc_observe(t, "unguarded", "A chain of completions nests until the stack runs out.");
    else
        awc_observe(t, "guarded", "A chain of completions is cut before the stack runs out.");
}
