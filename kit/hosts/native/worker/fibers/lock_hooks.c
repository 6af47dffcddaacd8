/* POSIX and C11 synchronisation, on the scheduler. glibc's C11 types are its POSIX ones, and both
 * return 0 for success. */
#include "hosts/native/worker/fibers/hooks.h"

#include <errno.h>
#include <pthread.h>
#include <threads.h>

static bool has_timed_locks;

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
    if (has_timed_locks)
        awc_sched_wake(lock, true);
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

static bool try_lock_mutex(pthread_mutex_t *mutex, uintptr_t site)
{
    return try_lock_at(mutex, is_recursive(mutex, site), site);
}

static int mutex_trylock(pthread_mutex_t *mutex)
{
    return try_lock_mutex(mutex, AWC_SITE) ? 0 : EBUSY;
}

static int c11_trylock(pthread_mutex_t *mutex)
{
    return try_lock_mutex(mutex, AWC_SITE) ? thrd_success : thrd_busy;
}

static bool lock_by(pthread_mutex_t *mutex, int64_t deadline, uintptr_t site)
{
    has_timed_locks = true;
    while (!try_lock_mutex(mutex, site)) {
        awc_sched_listen(mutex);
        if (!awc_sleep_until(deadline, site))
            return false;
    }
    return true;
}

static int mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *limit)
{
    return lock_by(mutex, awc_deadline_at(clock, limit), AWC_SITE) ? 0 : ETIMEDOUT;
}

static int mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *limit)
{
    return lock_by(mutex, awc_deadline_at(CLOCK_REALTIME, limit), AWC_SITE) ? 0 : ETIMEDOUT;
}

static int c11_timedlock(pthread_mutex_t *mutex, const struct timespec *limit)
{
    return lock_by(mutex, awc_deadline_at(CLOCK_REALTIME, limit), AWC_SITE) ? thrd_success
                                                                            : thrd_timedout;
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

/* A mutex that knows its owner refuses any other thread. */
static int mutex_unlock(const pthread_mutex_t *mutex)
{
    uintptr_t site = AWC_SITE;
    bool knows_owner = is_recursive(mutex, site) || mutex_type(mutex) == PTHREAD_MUTEX_ERRORCHECK;
    if (knows_owner && !awc_sched_lock_depth(mutex))
        return EPERM;
    unlock_at(mutex, site);
    return 0;
}

/* It is a plain write, so that a use which is not ordered before it is a data race. */
static int destroy(const void *object)
{
    awc_plain_access(object, 1, true, AWC_SITE);
    return 0;
}

static int unlock(const void *lock)
{
    unlock_at(lock, AWC_SITE);
    return 0;
}

static bool wait_on_condition(const void *condition, const void *mutex, int64_t deadline,
                              uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, condition, 1, site);
    touch_object(condition, site);
    if (!awc_wakes_spuriously(site))
        awc_sched_listen(condition);
    unlock_at(mutex, site);
    bool woken = awc_sleep_until(deadline, site);
    lock_at(mutex, false, site);
    return woken;
}

static int condition_wait(const void *condition, const void *mutex)
{
    wait_on_condition(condition, mutex, AWC_NO_DEADLINE, AWC_SITE);
    return 0;
}

static int condition_clockwait(const void *condition, const void *mutex, clockid_t clock,
                               const struct timespec *limit)
{
    return wait_on_condition(condition, mutex, awc_deadline_at(clock, limit), AWC_SITE) ? 0
                                                                                        : ETIMEDOUT;
}

static int condition_timedwait(const pthread_cond_t *condition, const void *mutex,
                               const struct timespec *limit)
{
    const unsigned monotonic_flag = 2;
    clockid_t clock = condition->__data.__wrefs & monotonic_flag ? CLOCK_MONOTONIC : CLOCK_REALTIME;
    return wait_on_condition(condition, mutex, awc_deadline_at(clock, limit), AWC_SITE) ? 0
                                                                                        : ETIMEDOUT;
}

static int c11_timedwait(const void *condition, const void *mutex, const struct timespec *limit)
{
    return wait_on_condition(condition, mutex, awc_deadline_at(CLOCK_REALTIME, limit), AWC_SITE)
               ? thrd_success
               : thrd_timedout;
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

#define AT_ONCE INT64_MIN

static bool await_state(int *state, bool (*allows)(int state), int64_t deadline, uintptr_t site)
{
    for (begin_change(state, site); !allows(*state); begin_change(state, site)) {
        awc_sched_unchanged();
        if (deadline == AT_ONCE)
            return false;
        awc_sched_listen(state);
        if (!awc_sleep_until(deadline, site))
            return false;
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

static int take_semaphore(int *count, int64_t deadline, uintptr_t site)
{
    if (!await_state(count, is_positive, deadline, site)) {
        errno = deadline == AT_ONCE ? EAGAIN : ETIMEDOUT;
        return -1;
    }
    --*count;
    return 0;
}

static int semaphore_wait(int *count)
{
    return take_semaphore(count, AWC_NO_DEADLINE, AWC_SITE);
}

static int semaphore_trywait(int *count)
{
    return take_semaphore(count, AT_ONCE, AWC_SITE);
}

static int semaphore_timedwait(int *count, const struct timespec *limit)
{
    return take_semaphore(count, awc_deadline_at(CLOCK_REALTIME, limit), AWC_SITE);
}

static int semaphore_clockwait(int *count, clockid_t clock, const struct timespec *limit)
{
    return take_semaphore(count, awc_deadline_at(clock, limit), AWC_SITE);
}

static int semaphore_value(const int *count, int *value)
{
    uintptr_t site = AWC_SITE;
    awc_plain_access(value, sizeof *value, true, site);
    awc_sched_access(AWC_EFFECT_READ, count, sizeof *count, site);
    touch_object(count, site);
    *value = *count;
    return 0;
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
static int take_to_read(int *holders, int64_t deadline, uintptr_t site)
{
    if (!await_state(holders, is_not_negative, deadline, site))
        return deadline == AT_ONCE ? EBUSY : ETIMEDOUT;
    ++*holders;
    return 0;
}

static int take_to_write(int *holders, int64_t deadline, uintptr_t site)
{
    if (!await_state(holders, is_zero, deadline, site))
        return deadline == AT_ONCE ? EBUSY : ETIMEDOUT;
    awc_model_acquire(holders + 1);
    *holders = -1;
    return 0;
}

#define DEFINE_WAYS_TO_LOCK(use)                                                                   \
    static int use##_lock(int *holders)                                                            \
    {                                                                                              \
        return take_to_##use(holders, AWC_NO_DEADLINE, AWC_SITE);                                  \
    }                                                                                              \
    static int try_##use##_lock(int *holders)                                                      \
    {                                                                                              \
        return take_to_##use(holders, AT_ONCE, AWC_SITE);                                          \
    }                                                                                              \
    static int timed_##use##_lock(int *holders, const struct timespec *limit)                      \
    {                                                                                              \
        return take_to_##use(holders, awc_deadline_at(CLOCK_REALTIME, limit), AWC_SITE);           \
    }                                                                                              \
    static int clock_##use##_lock(int *holders, clockid_t clock, const struct timespec *limit)     \
    {                                                                                              \
        return take_to_##use(holders, awc_deadline_at(clock, limit), AWC_SITE);                    \
    }
DEFINE_WAYS_TO_LOCK(read)
DEFINE_WAYS_TO_LOCK(write)

static int read_write_unlock(int *holders)
{
    begin_change(holders, AWC_SITE);
    bool was_writer = *holders < 0;
    *holders += was_writer ? 1 : -1;
    announce(holders, was_writer ? holders : holders + 1);
    return 0;
}

enum {
    ONCE_RUNNING = -1,
    ONCE_DONE = 2 /* as glibc has it */
};

typedef struct once_attempt {
    int *state;
    int outcome;
    uintptr_t site;
    awc_code_kind caller;
} once_attempt;

/* An exception leaves through this too, since the file is compiled with -fexceptions. */
static void end_attempt(const once_attempt *attempt)
{
    awc_fibers.caller = attempt->caller;
    begin_change(attempt->state, attempt->site);
    *attempt->state = attempt->outcome;
    announce(attempt->state, attempt->state);
}

static int once(int *state, void (*initialise)(void))
{
    uintptr_t site = AWC_SITE;
    await_state(state, is_not_negative, AWC_NO_DEADLINE, site);
    if (*state == ONCE_DONE) {
        awc_sched_unchanged();
        return 0;
    }
    *state = ONCE_RUNNING;
    __attribute__((cleanup(end_attempt)))
    once_attempt attempt = {state, 0, site, awc_fibers.caller};
    initialise();
    attempt.outcome = ONCE_DONE;
    return 0;
}

/* As glibc lays it out. */
typedef struct barrier {
    int arrived, round, count;
} barrier;

static int barrier_wait(barrier *self)
{
    uintptr_t site = AWC_SITE;
    awc_sched_access(AWC_EFFECT_WRITE, self, sizeof *self, site);
    awc_touch(self, sizeof *self, true, true, site);
    /* A thread that is quick to the next round must not be ordered before the slow ones. */
    const char *round = (const char *)self + self->round % 2;
    awc_model_release(round);
    bool is_last = ++self->arrived == self->count;
    if (is_last) {
        *self = (barrier){0, self->round + 1, self->count};
        awc_sched_wake(self, true);
    } else {
        awc_sched_listen(self);
        awc_sched_sleep(site);
    }
    awc_model_acquire(round);
    return is_last ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

const awc_hook awc_lock_hooks[] = {
    AWC_HOOK("pthread_mutex_lock", mutex_lock),
    AWC_HOOK("pthread_mutex_trylock", mutex_trylock),
    AWC_HOOK("pthread_mutex_timedlock", mutex_timedlock),
    AWC_HOOK("pthread_mutex_clocklock", mutex_clocklock),
    AWC_HOOK("pthread_mutex_unlock", mutex_unlock),
    AWC_HOOK("pthread_mutex_destroy", destroy),
    AWC_HOOK("pthread_cond_destroy", destroy),
    AWC_HOOK("pthread_spin_destroy", destroy),
    AWC_HOOK("pthread_rwlock_destroy", destroy),
    AWC_HOOK("pthread_spin_lock", spin_lock),
    AWC_HOOK("pthread_spin_trylock", spin_trylock),
    AWC_HOOK("pthread_spin_unlock", unlock),
    AWC_HOOK("pthread_cond_wait", condition_wait),
    AWC_HOOK("pthread_cond_timedwait", condition_timedwait),
    AWC_HOOK("pthread_cond_clockwait", condition_clockwait),
    AWC_HOOK("pthread_cond_signal", condition_signal),
    AWC_HOOK("pthread_cond_broadcast", condition_broadcast),
    AWC_HOOK("pthread_rwlock_rdlock", read_lock),
    AWC_HOOK("pthread_rwlock_tryrdlock", try_read_lock),
    AWC_HOOK("pthread_rwlock_timedrdlock", timed_read_lock),
    AWC_HOOK("pthread_rwlock_clockrdlock", clock_read_lock),
    AWC_HOOK("pthread_rwlock_wrlock", write_lock),
    AWC_HOOK("pthread_rwlock_trywrlock", try_write_lock),
    AWC_HOOK("pthread_rwlock_timedwrlock", timed_write_lock),
    AWC_HOOK("pthread_rwlock_clockwrlock", clock_write_lock),
    AWC_HOOK("pthread_rwlock_unlock", read_write_unlock),
    AWC_HOOK("pthread_once", once),
    AWC_HOOK("pthread_barrier_wait", barrier_wait),
    AWC_HOOK("sem_wait", semaphore_wait),
    AWC_HOOK("sem_trywait", semaphore_trywait),
    AWC_HOOK("sem_timedwait", semaphore_timedwait),
    AWC_HOOK("sem_clockwait", semaphore_clockwait),
    AWC_HOOK("sem_post", semaphore_post),
    AWC_HOOK("sem_getvalue", semaphore_value),
    AWC_HOOK("mtx_lock", mutex_lock),
    AWC_HOOK("mtx_trylock", c11_trylock),
    AWC_HOOK("mtx_timedlock", c11_timedlock),
    AWC_HOOK("mtx_unlock", unlock),
    AWC_HOOK("mtx_destroy", destroy),
    AWC_HOOK("cnd_destroy", destroy),
    AWC_HOOK("cnd_wait", condition_wait),
    AWC_HOOK("cnd_timedwait", c11_timedwait),
    AWC_HOOK("cnd_signal", condition_signal),
    AWC_HOOK("cnd_broadcast", condition_broadcast),
    AWC_HOOK("call_once", once),
    {NULL},
};
