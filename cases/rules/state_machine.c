#include "support.h"

#include <string.h>

__attribute__((noinline)) static void overwrite_dead_frames(void)
{
    char frames[32 << 10];
    memset(frames, 0xA5, sizeof frames);
    __asm__ volatile("" : : "r"(frames) : "memory");
}

AWC_CASE(machine_outlives_caller, .needs = AWC_BUILDER)
{
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_probe_wait(call->probe);

    overwrite_dead_frames();
    collect_garbage(t);

    run_to_end(call);
}

AWC_CASE(locals_survive, .needs = AWC_BUILDER, .variants = PROBE_KINDS * 3)
{
    static const struct {
        awc_method method;
        uint32_t repeats;
    } bodies[] = {{AWC_METHOD_SMALL, 1}, {AWC_METHOD_LARGE, 2}, {AWC_METHOD_SMALL, 40}};
    unsigned variant = t->variant;
    unsigned probe_kind = pick(&variant, PROBE_KINDS);
    uint32_t repeats = bodies[variant].repeats;
    awc_probe *first = probe_of_kind(t, AWC_PROBE_PENDING, probe_kind);
    awc_probe *later = probe_of_kind(t, AWC_PROBE_PENDING, probe_kind);
    awc_call *call =
        awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(awc_probe_ready(t)), AWC_AWAIT(first),
                                   AWC_AWAIT(later, .times = repeats), AWC_RETURN(1000)));
    call->method = bodies[variant].method;
    awc_call_start(call);

    awc_probe_fire(first);
    for (uint32_t i = 0; i < repeats; i++)
        awc_probe_fire(later);

    /* The method itself checks its locals at every step. */
    awc_expect_ending(call);
}

static awc_call *start_sized(awc_test *t, size_t size, uint32_t suspensions, unsigned ending)
{
    awc_probe *probe = suspensions ? awc_probe_pending(t) : awc_probe_ready(t);
    awc_ending end = awc_nth_ending(t, awc_has(t, AWC_AWAITER) ? ending : 0);
    awc_call *call =
        awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(probe, .times = suspensions), AWC_END(end)));
    call->probe = probe;
    call->method = AWC_METHOD_LARGE;
    call->machine_size = size;
    awc_call_start(call);
    return call;
}

/* The calls are pending together, so that one which overflows its room meets another. */
static void try_machine_size(awc_test *t, size_t size)
{
    awc_mark mark = awc_mark_now(t);
    awc_trace(t, "each call below has %zu bytes of state", size);
    awc_call *calls[AWC_ENDING_COUNT];
    for (unsigned i = 0; i < AWC_ENDING_COUNT; i++)
        calls[i] = start_sized(t, size, i == 0 ? 2 : 1, i);
    awc_call *last = start_sized(t, size, size / 8 % 2, size / 16);

    if (last->probe->mode == AWC_PROBE_PENDING && awc_has(t, AWC_COUNTED | AWC_AWAITER) &&
        awc_starts_unasked(last)) {
        awc_drop(last);
        run_to_end(last);
    } else {
        finish_operation(last);
        awc_expect_ending(last);
    }
    for (unsigned i = AWC_ENDING_COUNT; i-- > 0;) {
        if (i == 0)
            finish_operation(calls[i]);
        finish_operation(calls[i]);
        awc_expect_ending(calls[i]);
    }
    awc_rewind(t, mark);
}

/* A builder's own room is often a power of two less its header, so all such sizes are tried. */
static const struct size_range {
    size_t least, most;
} size_ranges[] = {{0, 256}, {257, 1088}, {1920, 2080}, {3968, 4128}, {8185, 8200}, {65536, 65544}};

AWC_CASE(any_machine_fits, .needs = AWC_BUILDER, .variants = COUNT_OF(size_ranges))
{
    struct_machine_only(t);
    const struct size_range *range = &size_ranges[t->variant];
    size_t (*size_from)(const awc_subject *, size_t) = t->subject->ops->machine_size;
    unsigned tried = 0;
    for (size_t size = size_from(t->subject, range->least);
         size && size <= range->most && awc_keep_going(t, tried);
         size = size_from(t->subject, size + 1), tried++)
        try_machine_size(t, size);
    if (!tried)
        awc_skip(t, "the kit has no machine of such a size for it");
}

AWC_CASE(set_state_machine_optional, .needs = AWC_BUILDER | AWC_ANY_AWAITER)
{
    struct_machine_only(t);
    awc_call *call = new_method(t, SUSPENDED, awc_returning(1000));
    call->method = AWC_METHOD_WATCHED;
    awc_call_start(call);

    run_to_end(call);

    if (call->body.set_state_machine_calls)
        awc_observe(t, "called", "The builder calls SetStateMachine.");
    else
        awc_observe(t, "never-called", "The builder never calls SetStateMachine.");
}

AWC_CASE(awaiter_writes_are_lost, .needs = AWC_BUILDER | AWC_ANY_AWAITER)
{
    struct_machine_only(t);
    awc_call *call = awc_operation_pending(t, awc_returning(1000));

    run_to_end(call);

    if (call->probe->awaiter_was_written)
        awc_observe(t, "kept", "GetResult sees what a struct awaiter wrote while subscribing.");
    else
        awc_observe(t, "lost",
                    "GetResult does not see what a struct awaiter wrote while subscribing.");
}

AWC_CASE(continuation_is_reused, .needs = AWC_BUILDER | AWC_ANY_AWAITER)
{
    struct_machine_only(t);
    awc_probe *first = awc_probe_pending(t);
    awc_probe *second = awc_probe_pending(t);
    awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(first), AWC_AWAIT(second), AWC_RETURN(1000)));

    awc_probe_fire(first);
    awc_probe_wait(second);

    if (first->identity == second->identity)
        awc_observe(t, "reused", "Every awaiter of a call is given the same continuation.");
    else
        awc_observe(t, "fresh", "Each suspension makes a new continuation.");
}
