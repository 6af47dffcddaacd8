#include "worker/plain_env.h"

#include "core/case.h"
#include "worker/pool.h"
#include "worker/waiting.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

typedef struct actor_thread {
    awc_test *test;
    awc_actor *actor;
    int number;
    pthread_t handle;
    awc_signal *go, done;
} actor_thread;

static atomic_int next_thread_number;
static _Thread_local int this_thread_number = -1;
static _Thread_local bool is_actor;

static int thread_number(awc_test *t)
{
    if (this_thread_number < 0) {
        this_thread_number = ++next_thread_number;
        t->slow_steps++;
    }
    return this_thread_number;
}

static void raise_signal(awc_test *t, awc_signal *signal)
{
    if (this_thread_number != 0 && !is_actor)
        t->observation->used_threads = true;
    atomic_fetch_add(&signal->count, 1);
    awc_announce_signal(signal);
}

static bool wait_for_signal(awc_test *t, awc_signal *signal, unsigned count)
{
    return thread_number(t) == 0 ? awc_wait_on_case_thread(t, signal, count)
                                 : awc_wait_on_other_thread(signal, count);
}

static void settle(awc_test *t)
{
    wait_for_signal(t, NULL, 0);
}

static void *run_actor(void *argument)
{
    actor_thread *thread = argument;
    this_thread_number = thread->number;
    is_actor = true;
    if (thread->test->subject->ops->enter_thread)
        thread->test->subject->ops->enter_thread();
    while (!awc_count(thread->go))
        sched_yield();
    thread->actor->run(thread->test, thread->actor->argument);
    raise_signal(thread->test, &thread->done);
    return NULL;
}

static void start(awc_test *t, awc_actor *actors, size_t count)
{
    awc_signal *go = AWC_NEW(t, awc_signal);
    for (size_t i = 0; i < count; i++) {
        actor_thread *thread = actors[i].thread = AWC_NEW(t, actor_thread);
        *thread = (actor_thread){t, &actors[i], ++next_thread_number, .go = go};
        if (pthread_create(&thread->handle, NULL, run_actor, thread) != 0)
            abort();
    }
    atomic_store(&go->count, 1);
}

static bool join(awc_test *t, awc_actor *actor)
{
    actor_thread *thread = actor->thread;
    if (!thread)
        return true;
    if (!wait_for_signal(t, &thread->done, 1))
        return false;
    actor->thread = NULL;
    pthread_join(thread->handle, NULL);
    return true;
}

static void queue(awc_test *t, awc_continuation work)
{
    (void)t;
    awc_pool_queue(work);
    awc_announce_change();
}

const awc_env awc_plain_env = {start,  join,  raise_signal, wait_for_signal,
                               settle, queue, thread_number};

void awc_plain_env_adopt_thread(void)
{
    this_thread_number = 0;
}
