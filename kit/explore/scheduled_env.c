#include "explore/explore.h"

typedef struct actor_thread {
    awc_test *test;
    awc_actor actor;
    int number;
} actor_thread;

static void run_actor(void *argument)
{
    actor_thread *thread = argument;
    thread->actor.run(thread->test, thread->actor.argument);
}

static void start(awc_test *t, awc_actor *actors, size_t count)
{
    awc_sched_set_in_order(false);
    for (size_t i = 0; i < count; i++) {
        actor_thread *thread = AWC_NEW(t, actor_thread);
        *thread = (actor_thread){.test = t, .actor = actors[i]};
        thread->number = awc_sched_spawn((awc_continuation){run_actor, thread}, false);
        actors[i].thread = thread;
    }
}

/* Thread 0 owns the subject's event loop, and runs it whenever nothing else can run. */
static bool pumps(const awc_test *t)
{
    return awc_sched_current() == 0 && t->subject->ops->pump;
}

static bool pump(awc_test *t)
{
    enum {
        TURNS_OF_A_TIMER = 1000,
        TURNS_PER_DOUBLING = 4,
        MOST_DOUBLINGS = 42,
    };
    unsigned *turns = t->env_data;
    if (awc_concluded(t) || !t->subject->ops->pump(t->subject))
        return false;
    if (++*turns == TURNS_OF_A_TIMER)
        awc_sched_give_up("its event loop waits for timers or I/O");
    /* A loop that stays busy may be watching the clock. */
    unsigned doublings = *turns / TURNS_PER_DOUBLING;
    awc_sched_pass_time_to(
        awc_sched_now() +
        (INT64_C(1) << (doublings < MOST_DOUBLINGS ? doublings : MOST_DOUBLINGS)));
    return true;
}

static bool await_end(awc_test *t, const actor_thread *thread)
{
    /* Coming back for each actor as it ends would only add schedules. */
    if (awc_sched_current() == 0)
        awc_sched_settle(AWC_GIVES_UP_FIRST);
    if (pumps(t)) {
        do {
            if (awc_sched_join(thread->number, AWC_GIVES_UP_FIRST))
                return true;
        } while (pump(t));
    }
    return awc_sched_join(thread->number, AWC_GIVES_UP_LATE);
}

static bool join(awc_test *t, awc_actor *actor)
{
    if (actor->thread && await_end(t, actor->thread))
        actor->thread = NULL;
    return !actor->thread;
}

static void raise_signal(awc_test *t, awc_signal *signal)
{
    *(unsigned *)t->env_data = 0; /* the event loop has got somewhere */
    awc_sched_raise(signal);
}

static bool wait_for_signal(awc_test *t, awc_signal *signal, unsigned count)
{
    if (pumps(t)) {
        do {
            if (awc_sched_await(signal, count, AWC_GIVES_UP_FIRST))
                return true;
        } while (pump(t));
    }
    return awc_sched_await(signal, count, AWC_GIVES_UP_LATE);
}

static void settle(awc_test *t)
{
    do
        awc_sched_settle(AWC_GIVES_UP_EARLY);
    while (pumps(t) && pump(t));
    if (awc_sched_current() == 0)
        awc_sched_set_in_order(true);
}

static void queue(awc_test *t, awc_continuation work)
{
    (void)t;
    awc_sched_spawn(work, false);
}

static int thread_number(awc_test *t)
{
    (void)t;
    return awc_sched_current();
}

const awc_env awc_scheduled_env = {
    .start = start,
    .join = join,
    .raise = raise_signal,
    .wait = wait_for_signal,
    .settle = settle,
    .queue = queue,
    .thread_number = thread_number,
    .is_scheduled = true,
};
