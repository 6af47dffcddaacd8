#include "support.h"

AWC_CASE(one_registration_per_suspension, .needs = AWC_BUILDER | AWC_ANY_AWAITER)
{
    awc_probe *ready = awc_probe_ready(t);
    awc_probe *probe = awc_probe_pending(t);
    awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(ready), AWC_AWAIT(probe), AWC_RETURN(1000)));

    /* A probe itself notices a continuation too many. */
    awc_probe_wait(probe);
}

AWC_CASE(no_resume_before_signal, .needs = AWC_BUILDER)
{
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_probe_wait(call->probe);
    awc_settle(t);

    run_to_end(call);

    awc_expect(t, call->probe->reads == 1, "The awaiter's GetResult was called %u times, not once.",
               call->probe->reads);
}

AWC_CASE(plain_awaiter_works, .needs = AWC_BUILDER | AWC_ANY_AWAITER)
{
    awc_probe *probe = awc_probe_new(t, AWC_PROBE_PENDING, AWC_OP_AWAIT_PLAIN);
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_RETURN(1000)));

    awc_probe_fire(probe);

    awc_expect_ending(call);
}

static awc_subscription subscription_given_to(awc_test *t, awc_operation probe_kind)
{
    awc_probe *probe = awc_probe_new(t, AWC_PROBE_PENDING, probe_kind);
    awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_RETURN(1000)));
    awc_probe_wait(probe);
    return probe->subscription;
}

/* A C builder is handed the one function to subscribe with, so it has no choice to get wrong. */
AWC_CASE(critical_awaiter_gets_unsafe, .needs = AWC_BUILDER | AWC_ANY_AWAITER | AWC_DECLARATIONS,
         .variants = 2)
{
    awc_operation probe_kind = t->variant ? AWC_OP_AWAIT_OBJECT : AWC_OP_AWAIT_CRITICAL;

    awc_expect(t, subscription_given_to(t, probe_kind) == AWC_UNSAFE_ON_COMPLETED,
               "AwaitUnsafeOnCompleted subscribes through the awaiter's OnCompleted%s.",
               t->variant ? " when the awaiter is an object" : "");
}

AWC_CASE(dispatch_follows_static_type, .needs = AWC_BUILDER | AWC_ANY_AWAITER | AWC_DECLARATIONS)
{
    awc_expect(t, subscription_given_to(t, AWC_OP_AWAIT_DISGUISED) == AWC_ON_COMPLETED,
               "AwaitOnCompleted found that the awaiter is critical at run time, and subscribed "
               "through UnsafeOnCompleted.");
}

AWC_CASE(resume_inside_registration, .needs = AWC_BUILDER | AWC_ANY_AWAITER,
         .variants = 4 * PROBE_KINDS * 2)
{
    static const awc_probe_mode modes[4][2] = {
        {AWC_PROBE_INLINE, AWC_PROBE_READY},
        {AWC_PROBE_INLINE, AWC_PROBE_INLINE},
        {AWC_PROBE_INLINE, AWC_PROBE_PENDING},
        {AWC_PROBE_PENDING, AWC_PROBE_INLINE},
    };
    unsigned variant = t->variant;
    const awc_probe_mode *mode = modes[pick(&variant, 4)];
    unsigned probe_kind = pick(&variant, PROBE_KINDS);
    awc_probe *probes[] = {probe_of_kind(t, mode[0], probe_kind),
                           probe_of_kind(t, mode[1], probe_kind)};
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probes[0]), AWC_AWAIT(probes[1]),
                                                   AWC_END(readable_ending(t, variant))));

    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        if (mode[i] == AWC_PROBE_PENDING)
            awc_probe_fire(probes[i]);
    }

    awc_expect_ending(call);
}

AWC_CASE(resume_is_inline, .needs = AWC_BUILDER)
{
    if (resumes_inline(t, t->subject))
        awc_observe(t, "inline", "The method resumes inside the call of its continuation.");
    else
        awc_observe(t, "queued", "The continuation only schedules the method.");
}

AWC_CASE(methods_await_each_other, .needs = AWC_BUILDER | AWC_AWAITER,
         .variants = PATH_COUNT * PATH_COUNT)
{
    unsigned variant = t->variant;
    completion_path child_path = pick(&variant, PATH_COUNT);
    completion_path parent_path = pick(&variant, PATH_COUNT);
    awc_call *child = new_method(t, child_path, awc_returning(1000));
    awc_probe *probe = probe_for_path(t, parent_path);
    awc_call *parent =
        awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_AWAIT_TASK(child), AWC_RETURN(2000)));

    if (parent_path == SUSPENDED)
        awc_probe_fire(probe);
    finish_operation(child);

    /* The method itself judges what it gets from the child. */
    awc_expect_ending(parent);
}

/* Under a synchronization context, so that the method resumes on this thread and nothing races. */
static void await_yield_and_delay(awc_test *t)
{
    awc_sync *sync = awc_sync_new(t);
    awc_sync_install(t, sync);
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT_FOREIGN(AWC_FOREIGN_YIELD, NULL),
                                                   AWC_AWAIT_FOREIGN(AWC_FOREIGN_DELAY, NULL),
                                                   AWC_AWAIT_FOREIGN(AWC_FOREIGN_YIELD, NULL),
                                                   AWC_RETURN(1000)));
    awc_begin_await(call);
    awc_sync_install(t, NULL);

    pump_until(sync, awc_has(t, AWC_AWAITER) ? &call->task.delivered : &call->body.finished);

    awc_expect_ending(call);
}

enum {
    MIXED_AWAITS = 5
};

static void expect_awaits_in_turn(awc_test *t, awc_step *steps)
{
    steps[MIXED_AWAITS] = AWC_RETURN(1000);
    awc_call *call = awc_call_method(t, (awc_script){steps, MIXED_AWAITS + 1});

    for (unsigned i = 0; i < MIXED_AWAITS; i++)
        awc_probe_fire(steps[i].probe);

    awc_expect_ending(call);
}

AWC_CASE(mixed_awaiters, .needs = AWC_BUILDER | AWC_ANY_AWAITER, .variants = 6)
{
    static const awc_foreign platform[] = {AWC_FOREIGN_TASK, AWC_FOREIGN_VALUE_TASK,
                                           AWC_FOREIGN_TASK_NO_CONTEXT};
    bool with_platform = t->variant == 2 || t->variant == 3;
    bool with_objects = t->variant >= 4;
    if (with_platform && !awc_has(t, AWC_PLATFORM_TASKS))
        awc_skip(t, "its platform has no tasks of its own");
    if (with_objects && !awc_has(t, AWC_DECLARATIONS))
        awc_skip(t, "its awaiters are all of one kind");
    if (t->variant == 3) {
        await_yield_and_delay(t);
        return;
    }

    awc_step steps[MIXED_AWAITS + 1];
    awc_operation object = t->variant == 4 ? AWC_OP_AWAIT_OBJECT : AWC_OP_AWAIT_DISGUISED;
    for (unsigned i = 0; i < MIXED_AWAITS; i++) {
        if (with_platform && i % 2 == 0)
            steps[i] = AWC_AWAIT_FOREIGN(platform[i / 2], awc_probe_pending(t));
        else if (with_objects && i % 2 == 0)
            steps[i] = AWC_AWAIT(awc_probe_new(t, AWC_PROBE_PENDING, object));
        else
            steps[i] = AWC_AWAIT(probe_of_kind(t, AWC_PROBE_PENDING, (i + t->variant) % 2));
    }
    expect_awaits_in_turn(t, steps);
}
