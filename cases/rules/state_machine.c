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
    awc_gate_wait(call->gate);

    overwrite_dead_frames();
    collect_garbage(t);

    run_to_end(call);
}

AWC_CASE(locals_survive, .needs = AWC_BUILDER, .variants = PROBE_COUNT * 3)
{
    static const struct {
        awc_method method;
        uint32_t repeats;
    } bodies[] = {{AWC_METHOD_SMALL, 1}, {AWC_METHOD_LARGE, 2}, {AWC_METHOD_SMALL, 40}};
    unsigned variant = t->variant;
    unsigned probe = pick(&variant, PROBE_COUNT);
    uint32_t repeats = bodies[variant].repeats;
    awc_gate *first = gate_of_kind(t, AWC_GATE_PENDING, probe);
    awc_gate *later = gate_of_kind(t, AWC_GATE_PENDING, probe);
    awc_call *call =
        awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(awc_gate_ready(t)), AWC_AWAIT(first),
                                   AWC_AWAIT(later, .times = repeats), AWC_RETURN(1000)));
    call->method = bodies[variant].method;
    awc_call_start(call);

    awc_gate_fire(first);
    for (uint32_t i = 0; i < repeats; i++)
        awc_gate_fire(later);

    /* The method itself checks its locals at every step. */
    awc_expect_ending(call);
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

    if (call->gate->probe_was_written)
        awc_observe(t, "kept", "GetResult sees what a struct awaiter wrote while subscribing.");
    else
        awc_observe(t, "lost",
                    "GetResult does not see what a struct awaiter wrote while subscribing.");
}

AWC_CASE(continuation_is_reused, .needs = AWC_BUILDER | AWC_ANY_AWAITER)
{
    struct_machine_only(t);
    awc_gate *first = awc_gate_pending(t);
    awc_gate *second = awc_gate_pending(t);
    awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(first), AWC_AWAIT(second), AWC_RETURN(1000)));

    awc_gate_fire(first);
    awc_gate_wait(second);

    if (first->identity == second->identity)
        awc_observe(t, "reused", "Every awaiter of a call is given the same continuation.");
    else
        awc_observe(t, "fresh", "Each suspension makes a new continuation.");
}
