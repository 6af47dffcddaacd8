#include "history_plans.h"

#define SIZES_AND_RACES_OF(name, subject_role)                                                     \
    static unsigned name##_sizes(const awc_subject *subject)                                       \
    {                                                                                              \
        return subject->role == (subject_role) ? count_sizes(subject) : 0;                         \
    }                                                                                              \
    static unsigned name##_races(const awc_subject *subject)                                       \
    {                                                                                              \
        return subject->role == (subject_role) ? count_races(subject, PLAIN) : 0;                  \
    }

SIZES_AND_RACES_OF(event, AWC_ROLE_EVENT)
SIZES_AND_RACES_OF(semaphore, AWC_ROLE_SEMAPHORE)
SIZES_AND_RACES_OF(queue, AWC_ROLE_QUEUE)

#define NO_EVENT .inapplicable = "it is not an event"
#define NO_SEMAPHORE .inapplicable = "it is not a lock or a semaphore"
#define NO_QUEUE .inapplicable = "it is not a queue"
#define NONE_OF_THEM .inapplicable = "it is not an event, a semaphore or a queue"

AWC_CASE(set_releases_waiters, .count_variants = event_sizes, NO_EVENT, .prefers_scheduler = true)
{
    judge_sequences(t, PLAIN);
}

AWC_CASE(permits_are_conserved, .count_variants = semaphore_sizes, NO_SEMAPHORE,
         .prefers_scheduler = true)
{
    judge_sequences(t, PLAIN);
}

AWC_CASE(items_arrive_once, .count_variants = queue_sizes, NO_QUEUE, .prefers_scheduler = true)
{
    judge_sequences(t, PLAIN);
}

AWC_CASE(continuation_may_reenter, .count_variants = count_sizes, NONE_OF_THEM,
         .prefers_scheduler = true)
{
    judge_reentries(t);
}

AWC_CASE(event_races, .count_variants = event_races, NO_EVENT, .work_divisor = HISTORY_DIVISOR)
{
    judge_race(t, PLAIN);
}

AWC_CASE(semaphore_races, .count_variants = semaphore_races, NO_SEMAPHORE,
         .work_divisor = HISTORY_DIVISOR)
{
    judge_race(t, PLAIN);
}

AWC_CASE(queue_races, .count_variants = queue_races, NO_QUEUE, .work_divisor = HISTORY_DIVISOR)
{
    judge_race(t, PLAIN);
}

static unsigned if_plain_event(const awc_subject *subject)
{
    return event_sizes(subject) && nth_size(subject, 0) == 0;
}

AWC_CASE(event_reset, .count_variants = if_plain_event, .inapplicable = "it is not a plain event",
         .prefers_scheduler = true)
{
    history *waited = history_run(t, &(history_plan){.sequence = "wsw"});

    if (has_succeeded(&waited->operations[2]))
        awc_observe(t, "manual", "The event stays set until it is reset.");
    else
        awc_observe(t, "automatic", "A set releases one waiter, and is used up by that.");
}

static unsigned if_waiters_take_turns(const awc_subject *subject)
{
    return semaphore_sizes(subject) || queue_sizes(subject);
}

AWC_CASE(waiter_order, .count_variants = if_waiters_take_turns,
         .inapplicable = "it is not a semaphore or a queue", .prefers_scheduler = true)
{
    if (has_one_caller(t, WAIT))
        awc_skip(t, "it has one reader");
    history_plan plan = {nth_size(t->subject, 0), "wwwwsss"};

    history *served = history_run(t, &plan);

    bool in_order = true;
    for (int i = 1; i < 4; i++)
        in_order &= served->operations[i - 1].ending_stage <= served->operations[i].ending_stage;
    if (in_order)
        awc_observe(t, "first-come", "Waiters are served in the order in which they came.");
    else
        awc_observe(t, "other", "A waiter may be served before one that came earlier.");
}

enum {
    WAITERS = 3000,
    /* Room for a few hundred nested waiters. .NET's own guard acts at 128 KiB. */
    HAND_OVER_STACK = 256 << 10,
};

typedef struct line_of_waiters {
    awc_call *lock;
    awc_signal served;
    atomic_bool ran_out_of_stack;
} line_of_waiters;

static void release_at_once(awc_call *wait, void *data)
{
    line_of_waiters *line = data;
    awc_test *t = wait->test;
    if (awc_stack_left() < DANGER_ZONE) {
        line->ran_out_of_stack = true;
        return;
    }
    awc_raise(t, &line->served);
    AWC_INVOKE(t, AWC_RELEASE, line->lock, wait);
}

static void release_first(awc_test *t, void *holder)
{
    AWC_INVOKE(t, AWC_RELEASE, ((awc_call *)holder)->invocation->instance, holder);
}

static unsigned if_semaphore(const awc_subject *subject)
{
    return semaphore_sizes(subject) > 0;
}

AWC_CASE(hand_over_uses_flat_stack, .count_variants = if_semaphore, NO_SEMAPHORE, .heavy = true)
{
    awc_begin_measuring(t);
    t->in_long_loop = true;
    history *held = history_run(t, &(history_plan){1, "w"});
    line_of_waiters *line = AWC_NEW(t, line_of_waiters);
    line->lock = held->instance;
    for (int i = 0; i < WAITERS; i++)
        AWC_INVOKE(t, AWC_WAIT, line->lock, .then = release_at_once, .data = line);

    run_with_stack(t, HAND_OVER_STACK, release_first, held->operations[0].call);

    bool all_served = awc_wait(t, &line->served, WAITERS);
    if (line->ran_out_of_stack) {
        awc_fail_with(t, AWC_BREACH_EXPECTATION, AWC_SYMPTOM_CRASH,
                      "Each release ran the next waiter inside itself, so a long line of waiters "
                      "overflows the stack.");
    }
    awc_expect(t, all_served, "Of %d waiters that each released at once, only %u got a permit.",
               WAITERS, awc_count(&line->served));
}
