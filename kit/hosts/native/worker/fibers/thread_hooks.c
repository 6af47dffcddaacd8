/* POSIX and C11 synchronisation, on the scheduler. glibc's C11 types are its POSIX ones, and both
 * return 0 for success. */
#include "hosts/native/worker/fibers/hooks.h"

#include <errno.h>
#include <pthread.h>
#include <threads.h>

static int mutex_type(const pthread_mutex_t *mutex)
{
    const int type_mask = 3; /* the higher bits are for robustness, priorities and elision */
    return mutex->__data.__kind & type_mask;
}

static void touch_object(const volatile void *object, uintptr_t site)
{
    awc_touch(object, 1, false, true, site);
}

static void lock_at(const void *lock, bool recursive, uintptr_t site)
{
    touch_object(lock, site);
    awc_sched_lock(lock, recursive, site);
    touch_object(lock, site);
}

static bool try_lock_at(const void *lock, bool recursive, uintptr_t site)
{
    bool taken = awc_sched_try_lock(lock, recursive, site);
    touch_object(lock, site);
    return taken;
}

/* The next owner may free the lock at once, so the unlock's own touch comes before it. */
static void unlock_at(const void *lock, uintptr_t site)
{
    touch_object(lock, site);
    if (!awc_sched_unlock(lock, site))
        awc_sched_fail(site, "Thread %d unlocked a lock that nobody held.", awc_sched_current());
}

static bool is_recursive(const pthread_mutex_t *mutex, uintptr_t site)
{
    touch_object(mutex, site);
    return mutex_type(mutex) == PTHREAD_MUTEX_RECURSIVE;
}

static int mutex_lock(pthread_mutex_t *mutex)
{
    uintptr_t site = AWC_SITE;
    bool recursive = is_recursive(mutex, site);
    if (mutex_type(mutex) == PTHREAD_MUTEX_ERRORCHECK && awc_sched_lock_depth(mutex))
        return EDEADLK;
    lock_at(mutex, recursive, site);
    return 0;
}

static int mutex_trylock(pthread_mutex_t *mutex)
{
    uintptr_t site = AWC_SITE;
    return try_lock_at(mutex, is_recursive(mutex, site), site) ? 0 : EBUSY;
}

static int c11_trylock(pthread_mutex_t *mutex)
{
    uintptr_t site = AWC_SITE;
    return try_lock_at(mutex, is_recursive(mutex, site), site) ? thrd_success : thrd_busy;
}

static int spin_lock(const void *lock)
{
    lock_at(lock, false, AWC_SITE);
    return 0;
}

static int spin_trylock(const void *lock)
{
    return try_lock_at(lock, false, AWC_SITE) ? 0 : EBUSY;
}

static int unlock(const void *lock)
{
    unlock_at(lock, AWC_SITE);
    return 0;
}

static bool wait_on_condition(const void *condition, const void *mutex, bool timed, uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, condition, 1, site);
    touch_object(condition, site);
    awc_sched_listen(condition);
    unlock_at(mutex, site);
    bool woken = awc_sched_sleep_until(timed ? awc_sched_now() + 1 : AWC_NO_DEADLINE, site);
    lock_at(mutex, false, site);
    return woken;
}

static int condition_wait(const void *condition, const void *mutex)
{
    wait_on_condition(condition, mutex, false, AWC_SITE);
    return 0;
}

static int condition_timedwait(const void *condition, const void *mutex)
{
    return wait_on_condition(condition, mutex, true, AWC_SITE) ? 0 : ETIMEDOUT;
}

static int c11_timedwait(const void *condition, const void *mutex)
{
    return wait_on_condition(condition, mutex, true, AWC_SITE) ? thrd_success : thrd_timedout;
}

static int notify(const void *condition, bool all, uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, condition, 1, site);
    touch_object(condition, site);
    if (awc_sched_traces_access())
        awc_sched_trace(site, all ? "broadcast" : "signal");
    awc_sched_wake(condition, all);
    return 0;
}

static int condition_signal(const void *condition)
{
    return notify(condition, false, AWC_SITE);
}

static int condition_broadcast(const void *condition)
{
    return notify(condition, true, AWC_SITE);
}

/* Semaphores, read-write locks and once flags keep their state in the object's first word, where
 * glibc does too. */

static void begin_change(int *state, uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, state, sizeof *state, site);
    awc_touch(state, sizeof *state, true, true, site);
}

static bool await_state(int *state, bool (*allows)(int state), bool blocks, uintptr_t site)
{
    for (begin_change(state, site); !allows(*state); begin_change(state, site)) {
        awc_sched_unchanged();
        if (!blocks)
            return false;
        awc_sched_listen(state);
        awc_sched_sleep(site);
    }
    awc_model_acquire(state);
    return true;
}

static void announce(int *state, const void *released)
{
    awc_model_release(released);
    awc_sched_wake(state, true);
}

static bool is_positive(int state)
{
    return state > 0;
}

static bool is_zero(int state)
{
    return state == 0;
}

static bool is_not_negative(int state)
{
    return state >= 0;
}

static int take_semaphore(int *count, bool blocks, uintptr_t site)
{
    if (!await_state(count, is_positive, blocks, site)) {
        errno = EAGAIN;
        return -1;
    }
    --*count;
    return 0;
}

static int semaphore_wait(int *count)
{
    return take_semaphore(count, true, AWC_SITE);
}

static int semaphore_trywait(int *count)
{
    return take_semaphore(count, false, AWC_SITE);
}

static int semaphore_post(int *count)
{
    begin_change(count, AWC_SITE);
    ++*count;
    announce(count, count);
    return 0;
}

/* -1 for a writer, or the number of readers. Readers are not ordered among themselves, so they
 * release the next word. */
static int read_lock(int *holders)
{
    await_state(holders, is_not_negative, true, AWC_SITE);
    ++*holders;
    return 0;
}

static int write_lock(int *holders)
{
    await_state(holders, is_zero, true, AWC_SITE);
    awc_model_acquire(holders + 1);
    *holders = -1;
    return 0;
}

static int read_write_unlock(int *holders)
{
    begin_change(holders, AWC_SITE);
    bool was_writer = *holders < 0;
    *holders += was_writer ? 1 : -1;
    announce(holders, was_writer ? holders : holders + 1);
    return 0;
}

static int once(int *state, void (*initialise)(void))
{
    enum {
        RUNNING = -1,
        DONE = 2 /* as glibc has it */
    };
    uintptr_t site = AWC_SITE;
    await_state(state, is_not_negative, true, site);
    if (*state == DONE) {
        awc_sched_unchanged();
        return 0;
    }
    *state = RUNNING;
    initialise();
    begin_change(state, site);
    *state = DONE;
    announce(state, state);
    return 0;
}

static int yield(void)
{
    awc_sched_yield(AWC_SITE);
    return 0;
}

static void hooked_abort(void)
{
    uintptr_t site = AWC_SITE;
    awc_sched_trace(site, "abort");
    awc_sched_fail(site, "Thread %d called abort.", awc_sched_current());
}

static void assertion_failed(const char *condition)
{
    uintptr_t site = AWC_SITE;
    awc_sched_trace(site, "an assertion fails");
    awc_sched_fail(site, "An assertion failed on thread %d: %s.", awc_sched_current(), condition);
}

const awc_hook awc_thread_hooks[] = {
    AWC_HOOK("pthread_mutex_lock", mutex_lock),
    AWC_HOOK("pthread_mutex_trylock", mutex_trylock),
    AWC_HOOK("pthread_mutex_unlock", unlock),
    AWC_HOOK("pthread_spin_lock", spin_lock),
    AWC_HOOK("pthread_spin_trylock", spin_trylock),
    AWC_HOOK("pthread_spin_unlock", unlock),
    AWC_HOOK("pthread_cond_wait", condition_wait),
    AWC_HOOK("pthread_cond_timedwait", condition_timedwait),
    AWC_HOOK("pthread_cond_signal", condition_signal),
    AWC_HOOK("pthread_cond_broadcast", condition_broadcast),
    AWC_HOOK("pthread_rwlock_rdlock", read_lock),
    AWC_HOOK("pthread_rwlock_wrlock", write_lock),
    AWC_HOOK("pthread_rwlock_unlock", read_write_unlock),
    AWC_HOOK("pthread_once", once),
    AWC_HOOK("sem_wait", semaphore_wait),
    AWC_HOOK("sem_trywait", semaphore_trywait),
    AWC_HOOK("sem_post", semaphore_post),
    AWC_HOOK("mtx_lock", mutex_lock),
    AWC_HOOK("mtx_trylock", c11_trylock),
    AWC_HOOK("mtx_unlock", unlock),
    AWC_HOOK("cnd_wait", condition_wait),
    AWC_HOOK("cnd_timedwait", c11_timedwait),
    AWC_HOOK("cnd_signal", condition_signal),
    AWC_HOOK("cnd_broadcast", condition_broadcast),
    AWC_HOOK("call_once", once),
    AWC_HOOK("sched_yield", yield),
    AWC_HOOK("thrd_yield", yield),
    AWC_HOOK("thrd_sleep", yield),
    AWC_HOOK("nanosleep", yield),
    AWC_HOOK("usleep", yield),
    AWC_HOOK("abort", hooked_abort),
    AWC_HOOK("__assert_fail", assertion_failed),
    {NULL},
};
