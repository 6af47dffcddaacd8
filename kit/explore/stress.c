/* The case's own env, with a starting line for the actors. */
#include "explore/explore.h"

#include "core/internal.h"

#include <sched.h>
#include <stdio.h>

enum {
    LONGEST_HEAD_START = 512, /* turns of an empty loop */
    SPINS_BEFORE_YIELDING = 2000,
};

typedef struct runner {
    awc_actor actor;
    atomic_size_t *missing; /* how many have yet to reach the line */
    unsigned handicap;
} runner;

static const awc_env *real_env;
static const awc_stress *options;
static atomic_uint draws;

static void run_from_line(awc_test *t, void *argument)
{
    runner *self = argument;
    atomic_fetch_sub_explicit(self->missing, 1, memory_order_relaxed);
    for (unsigned spins = 0; atomic_load_explicit(self->missing, memory_order_relaxed); spins++)
        if (spins > SPINS_BEFORE_YIELDING)
            sched_yield();
    for (volatile unsigned turn = 0; turn < self->handicap; turn++) {
    }
    if (options->acquire)
        options->acquire(self);
    self->actor.run(t, self->actor.argument);
    if (options->release)
        options->release(self);
}

static void start(awc_test *t, awc_actor *actors, size_t count)
{
    const unsigned scatter = 2654435761U;
    atomic_size_t *missing = AWC_NEW(t, atomic_size_t);
    atomic_init(missing, count);
    for (size_t i = 0; i < count; i++) {
        runner *entry = AWC_NEW(t, runner);
        unsigned draw = atomic_fetch_add_explicit(&draws, 1, memory_order_relaxed) * scatter;
        *entry = (runner){actors[i], missing, (draw >> 16) % LONGEST_HEAD_START};
        actors[i] = AWC_ACTOR(run_from_line, entry);
        if (options->release)
            options->release(entry);
    }
    real_env->start(t, actors, count);
}

static bool join(awc_test *t, awc_actor *actor)
{
    bool ended = real_env->join(t, actor);
    if (ended && options->acquire)
        options->acquire(actor->argument);
    return ended;
}

static void raise_signal(awc_test *t, awc_signal *signal)
{
    if (options->release)
        options->release(signal);
    real_env->raise(t, signal);
}

static bool wait_for_signal(awc_test *t, awc_signal *signal, unsigned count)
{
    bool raised = real_env->wait(t, signal, count);
    if (raised && options->acquire)
        options->acquire(signal);
    return raised;
}

static void run_queued(void *argument)
{
    const awc_continuation *work = argument;
    options->acquire(work);
    work->run(work->argument);
    options->release(&real_env);
}

static void queue(awc_test *t, awc_continuation work)
{
    awc_continuation *kept = AWC_NEW(t, awc_continuation);
    *kept = work;
    options->release(kept);
    real_env->queue(t, (awc_continuation){run_queued, kept});
}

static void settle(awc_test *t)
{
    real_env->settle(t);
    options->acquire(&real_env);
}

void awc_stress_case(awc_test *t, const awc_stress *stress, const char *reason)
{
    static awc_env env;
    real_env = t->env;
    options = stress;
    env = *real_env;
    env.start = start;
    env.join = join;
    env.raise = raise_signal;
    env.wait = wait_for_signal;
    if (stress->release) {
        env.queue = queue;
        env.settle = settle;
    }

    awc_observation *observation = t->observation;
    unsigned rounds = 0;
    t->env = &env;
    while (rounds < stress->rounds && observation->conclusion <= AWC_HELD) {
        atomic_store(&observation->event_count, 0);
        awc_test_run(t);
        if (stress->judge)
            stress->judge(t);
        awc_beat(t);
        rounds++;
    }
    t->env = real_env;

    if (observation->conclusion != AWC_HELD)
        return;
    observation->evidence = (awc_evidence){.coverage = AWC_SAMPLED, .schedules = rounds};
    snprintf(observation->evidence.note, sizeof observation->evidence.note,
             "on real threads, because %s", reason);
}
