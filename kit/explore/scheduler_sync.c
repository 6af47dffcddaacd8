/* Locks, sleeping and signals. */
#include "explore/scheduler_state.h"

enum {
    /* In one schedule, so that a loop which tries again has an end. */
    SPURIOUS_FAILURES = 1,
    EARLY_TIMEOUTS = 2,
    /* Until there have been this many, timed waits are not taken for a loop without end. */
    WAITS_OF_A_COUNTED_LOOP = 500,
    /* A wait of one second has less than that left by the time that it begins. */
    SHORTEST_GUARD_NS = 990000000,
};

awc_held_lock *awc_sched_find_lock(const void *lock)
{
    for (unsigned i = 0; i < awc_sched.lock_count; i++)
        if (awc_sched.locks[i].lock == lock)
            return &awc_sched.locks[i];
    return NULL;
}

unsigned awc_sched_lock_depth(const void *lock)
{
    const awc_held_lock *held = awc_sched_find_lock(lock);
    return held && held->owner == awc_sched.current ? held->depth : 0;
}

static awc_threads contenders(const void *lock)
{
    awc_threads found = 0;
    AWC_EACH_THREAD (number, awc_sched_everyone() & ~AWC_THREAD_BIT(awc_sched.current)) {
        const awc_access *pending = &awc_sched.pending[number];
        if (pending->effect == AWC_EFFECT_LOCK && pending->begin == (uintptr_t)lock)
            found |= AWC_THREAD_BIT(number);
    }
    return found;
}

static void take_lock(const void *lock, uintptr_t site)
{
    if (awc_sched.lock_count == AWC_MAX_HELD_LOCKS)
        awc_sched_give_up("it holds too many locks at once");
    awc_sched.locks[awc_sched.lock_count++] = (awc_held_lock){lock, awc_sched.current, 1, site};
    AWC_EACH_THREAD (number, contenders(lock)) {
        awc_logical_thread *thread = &awc_sched.threads[number];
        thread->state = AWC_THREAD_LOCKING;
        thread->object = lock;
        thread->patience = AWC_NEVER_GIVES_UP;
        awc_sched.runnable &= ~AWC_THREAD_BIT(number);
    }
    awc_sched_acquire(lock);
    if (awc_sched_traces_access())
        awc_sched_trace(site, "lock");
}

static bool nest(const void *lock, bool recursive)
{
    if (!recursive || !awc_sched_lock_depth(lock))
        return false;
    awc_sched_find_lock(lock)->depth++;
    return true;
}

void awc_sched_lock(const void *lock, bool recursive, uintptr_t site)
{
    if (nest(lock, recursive))
        return;
    awc_access access = awc_access_to(AWC_EFFECT_LOCK, lock, 1, site);
    if (awc_sched_find_lock(lock))
        awc_sched_block(access, AWC_THREAD_LOCKING, lock, AWC_NEVER_GIVES_UP);
    else
        awc_sched_step(access);
    take_lock(lock, site);
}

bool awc_sched_try_lock(const void *lock, bool recursive, uintptr_t site)
{
    if (nest(lock, recursive))
        return true;
    awc_sched_access(AWC_EFFECT_WRITE, lock, 1, site);
    if (!awc_sched_find_lock(lock)) {
        take_lock(lock, site);
        return true;
    }
    awc_sched_unchanged();
    if (awc_sched_traces_access())
        awc_sched_trace(site, "try to lock: taken");
    return false;
}

bool awc_sched_unlock(const void *lock, uintptr_t site)
{
    if (awc_sched_lock_depth(lock) > 1) {
        awc_sched_find_lock(lock)->depth--;
        return true;
    }
    awc_sched_step(awc_access_to(AWC_EFFECT_UNLOCK, lock, 1, site));
    awc_held_lock *held = awc_sched_find_lock(lock);
    if (!held)
        return false;
    *held = awc_sched.locks[--awc_sched.lock_count];
    awc_sched_release(lock);
    AWC_EACH_THREAD (number, contenders(lock))
        awc_sched_unblock(number);
    if (awc_sched_traces_access())
        awc_sched_trace(site, "unlock");
    return true;
}

void awc_sched_listen(const void *object)
{
    awc_sched_self()->listens_to = object;
}

void awc_sched_sleep(uintptr_t site)
{
    awc_time_sleep_until(AWC_NO_DEADLINE, site);
}

static bool is_racing(void)
{
    return awc_sched_may_race() && !awc_sched.in_order;
}

bool awc_sched_fails_spuriously(void)
{
    if (!is_racing() || awc_sched.spurious_failures == SPURIOUS_FAILURES)
        return false;
    bool fails = awc_search_choose(awc_sched.search, 2);
    awc_sched.spurious_failures += fails;
    return fails;
}

/* A thread that times out at once, and is then left waiting for its turn, stands for every moment
 * at which it could have timed out. */
bool awc_sched_sleep_or_time_out(int64_t deadline, uintptr_t site)
{
    awc_logical_thread *self = awc_sched_self();
    if (deadline != AWC_NO_DEADLINE && awc_sched.threads[0].state != AWC_THREAD_SETTLING &&
        awc_sched.timed_waits++ < WAITS_OF_A_COUNTED_LOOP)
        awc_time_note_progress();
    if (!self->listens_to || !is_racing())
        return awc_time_sleep_until(deadline, site);
    if (deadline - awc_sched_now() >= SHORTEST_GUARD_NS ||
        awc_sched.early_timeouts == EARLY_TIMEOUTS)
        return awc_sched_sleep_until(deadline, site);
    if (!awc_search_choose(awc_sched.search, 2))
        return awc_time_sleep_until(deadline, site);
    awc_sched.early_timeouts++;
    self->listens_to = NULL;
    awc_sched_pass_time_to(deadline);
    return false;
}

unsigned awc_sched_wake(const void *object, bool all)
{
    awc_threads listeners = 0;
    AWC_EACH_THREAD (number, awc_sched_everyone())
        if (awc_sched.threads[number].listens_to == object)
            listeners |= AWC_THREAD_BIT(number);
    if (!all) {
        unsigned skipped =
            awc_search_choose(awc_sched.search, (unsigned)__builtin_popcount(listeners));
        while (skipped--)
            listeners &= listeners - 1;
        listeners &= -listeners;
    }
    awc_sched_end_step();
    AWC_EACH_THREAD (number, listeners) {
        awc_sched.threads[number].listens_to = NULL;
        if (awc_sched.threads[number].state == AWC_THREAD_SLEEPING)
            awc_sched_enable(number);
    }
    return (unsigned)__builtin_popcount(listeners);
}

void awc_sched_raise(awc_signal *signal)
{
    awc_sched_step(awc_access_to(AWC_EFFECT_WRITE, signal, sizeof *signal, 0));
    awc_sched_release(signal);
    awc_time_note_progress();
    awc_sched.steps_since_signal = 0;
    unsigned count = atomic_fetch_add_explicit(&signal->count, 1, memory_order_release) + 1;
    AWC_EACH_THREAD (number, awc_sched_everyone() & ~awc_sched.runnable) {
        const awc_logical_thread *thread = &awc_sched.threads[number];
        if (thread->state == AWC_THREAD_AWAITING && thread->object == signal &&
            thread->count <= count)
            awc_sched_unblock(number);
    }
}

bool awc_sched_await(awc_signal *signal, unsigned count, awc_patience patience)
{
    awc_access access = awc_access_to(AWC_EFFECT_AWAITED, signal, sizeof *signal, 0);
    awc_sched_self()->count = count;
    if (atomic_load_explicit(&signal->count, memory_order_acquire) >= count)
        awc_sched_step(access);
    else if (!awc_sched_block(access, AWC_THREAD_AWAITING, signal, patience))
        return false;
    /* It did not need the latest raise, so it could have come before that. */
    if (atomic_load_explicit(&signal->count, memory_order_acquire) > count)
        awc_sched_unchanged();
    awc_sched_acquire(signal);
    return true;
}
