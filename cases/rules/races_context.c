/* Races in which each thread has async-local values of its own. */
#include "race_steps.h"

/* One thread's part. */
typedef struct party {
    awc_call *call;
    int64_t value;
    action_fn *action;
    void *argument;
    struct play *play;
} party;

typedef struct play {
    party parties[2];
    _Atomic(const char *) mistake;
} play;

typedef struct sighting {
    play *play;
    int64_t expected;
    const char *who;
} sighting;

static void look(awc_test *t, void *argument)
{
    const sighting *self = argument;
    int64_t seen = awc_context_get(t);
    if (seen != self->expected)
        self->play->mistake = awc_text(t, "%s had %s.", self->who, whose_value(seen));
}

static sighting *expecting(awc_test *t, play *whole, int64_t value, const char *who)
{
    sighting *made = AWC_NEW(t, sighting);
    *made = (sighting){whole, value, who};
    return made;
}

static void act(awc_test *t, void *argument)
{
    party *self = argument;
    awc_context_set(t, self->value);
    self->action(t, self->argument);
    look(t, &(sighting){self->play, self->value, "A thread that had only used the task"});
    awc_context_set(t, 0);
}

/* Two methods that were called with one context go on, and each changes it. */
static void share_a_context(awc_test *t, play *whole)
{
    awc_context_set(t, CALLER_VALUE);
    for (int64_t i = 0; i < 2; i++) {
        awc_probe *probe = awc_probe_pending(t);
        int64_t own = BODY_VALUE + i;
        awc_call *call = awc_call_method(
            t,
            AWC_SCRIPT(AWC_AWAIT(probe),
                       AWC_DO(look, expecting(t, whole, CALLER_VALUE, "After its await, a method")),
                       AWC_SET_CONTEXT(own),
                       AWC_DO(look, expecting(t, whole, own, "Right after setting one, a method")),
                       AWC_RETURN(1000 + i)));
        call->probe = probe;
        awc_settle(t);
        if (is_cold(call))
            awc_begin_await(call);
        whole->parties[i] = (party){call, RESUMER_VALUE + i, finish_call, call, whole};
    }
    awc_settle(t);
    awc_context_set(t, 0);
}

static void resume_during_call(awc_test *t, play *whole)
{
    awc_probe *probe = awc_probe_pending(t);
    awc_call *call = awc_call_new(
        t, AWC_SCRIPT(AWC_SET_CONTEXT(BODY_VALUE), AWC_AWAIT(probe),
                      AWC_DO(look, expecting(t, whole, BODY_VALUE, "After its await, the method")),
                      AWC_RETURN(1000)));
    call->probe = probe;
    whole->parties[0] = (party){call, CALLER_VALUE, start_call, call, whole};
    whole->parties[1] = (party){call, RESUMER_VALUE, finish_call, call, whole};
}

static void look_and_deliver(awc_test *t, void *argument)
{
    party *self = argument;
    look(t, &(sighting){self->play, self->value, "A continuation given to OnCompleted"});
    read_and_deliver(t, self->call);
}

static void subscribe(awc_test *t, void *argument)
{
    (void)t;
    awc_subscribe(((party *)argument)->call, AWC_ON_COMPLETED, look_and_deliver, argument);
}

static void finish_during_subscription(awc_test *t, play *whole)
{
    awc_call *call = operation_at_rest(t, awc_returning(1000));
    if (is_cold(call))
        awc_skip(t, "its methods start only when they are awaited");
    awc_is_completed(call);
    whole->parties[0] = (party){call, SUBSCRIBER_VALUE, subscribe, &whole->parties[0], whole};
    whole->parties[1] = (party){call, RESUMER_VALUE, finish_call, call, whole};
}

static const struct {
    uint32_t needs;
    void (*prepare)(awc_test *t, play *whole);
} plays[] = {
    {AWC_BUILDER, share_a_context},
    {AWC_BUILDER, resume_during_call},
    {AWC_AWAITER | AWC_CONTROLLED, finish_during_subscription},
};

typedef enum order {
    IN_TURN,
    REVERSED,
    AT_ONCE,
} order;

/* Returns what was wrong with the async-local values, or NULL. */
static const char *run_play(awc_test *t, order how)
{
    play *whole = AWC_NEW(t, play);
    plays[t->variant].prepare(t, whole);
    party *parties = whole->parties;
    if (how == AT_ONCE)
        AWC_RACE(t, AWC_ACTOR(act, &parties[0]), AWC_ACTOR(act, &parties[1]));
    for (unsigned i = 0; i < 2 && how != AT_ONCE; i++) {
        act(t, &parties[how == REVERSED ? 1 - i : i]);
        awc_settle(t);
    }
    awc_settle(t);
    awc_call *call = parties[0].call;
    if (parties[0].action == subscribe) {
        awc_wait(t, &call->task.delivered, 1);
        awc_expect_outcome(call, call->task.outcome);
    } else {
        awc_expect_ending(call);
        awc_expect_ending(parties[1].call);
    }
    return whole->mistake;
}

AWC_CASE(async_locals_race, .needs = AWC_CONTEXT, .variants = COUNT_OF(plays), .work_divisor = 16)
{
    struct_machine_only(t);
    uint32_t needs = plays[t->variant].needs;
    if (!awc_has(t, needs) || (needs & AWC_BUILDER && t->form == AWC_FORM_SOURCE))
        awc_skip(t, "it has neither a method nor a task that the kit finishes");
    if (awc_concluded(t))
        return;

    const char *mistake = run_play(t, AT_ONCE);

    if (!mistake || t->timer_raced)
        return;
    bool can_reverse = plays[t->variant].prepare == finish_during_subscription;
    if (!run_play(t, IN_TURN) && !(can_reverse && run_play(t, REVERSED)))
        awc_fail(t, "%s On one thread that does not happen.", mistake);
    else if (!awc_has(t, AWC_COUNTED))
        awc_skip(t, "its async-local values do not flow on one thread either");
}
