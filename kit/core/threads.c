/* A case's threads and waiting, over its env. */
#include "core/internal.h"

#include <pthread.h>
#include <string.h>

static awc_actor *start(awc_test *t, const awc_actor *actors, size_t count)
{
    awc_actor *kept =
        memcpy(awc_allocate(t, count * sizeof *actors), actors, count * sizeof *actors);
    /* Another thread can get in between any two steps. */
    awc_take_path(t, AWC_PATH_OTHER_THREAD | AWC_PATH_LATE_SUBSCRIBE |
                         AWC_PATH_RESUMED_IN_REGISTRATION);
    t->env->start(t, kept, count);
    return kept;
}

static bool note_wait(awc_test *t, bool succeeded)
{
    if (!succeeded)
        atomic_store_explicit(&t->gave_up, true, memory_order_relaxed);
    return succeeded;
}

void awc_race(awc_test *t, const awc_actor *actors, size_t count)
{
    if (awc_concluded(t))
        return;
    awc_actor *running = start(t, actors, count);
    for (size_t i = 0; i < count; i++) {
        if (!awc_join(t, &running[i]))
            awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                          "Deadlock: thread %zu is blocked for ever.", i + 1);
    }
}

awc_actor *awc_spawn(awc_test *t, awc_actor actor)
{
    return awc_concluded(t) ? NULL : start(t, &actor, 1);
}

bool awc_join(awc_test *t, awc_actor *actor)
{
    return actor && !awc_failed(t) && note_wait(t, t->env->join(t, actor));
}

void awc_raise(awc_test *t, awc_signal *signal)
{
    t->env->raise(t, signal);
}

bool awc_wait(awc_test *t, awc_signal *signal, unsigned count)
{
    return !awc_concluded(t) && note_wait(t, t->env->wait(t, signal, count));
}

void awc_settle(awc_test *t)
{
    if (!awc_concluded(t))
        t->env->settle(t);
}

int awc_thread(awc_test *t)
{
    return t->env->thread_number(t);
}

size_t awc_stack_left(void)
{
    static _Thread_local void *lowest;
    pthread_attr_t attributes;
    if (!lowest && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        size_t size = 0;
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
    }
    return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)lowest;
}
