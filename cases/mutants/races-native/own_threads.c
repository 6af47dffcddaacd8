/* Designs whose continuations run on threads of their own. Each has a twin, NAME_mended. */
#include "protocol.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static void start_detached(void *(*routine)(void *), void *argument)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, routine, argument) != 0)
        abort();
    pthread_detach(thread);
}

static uint32_t *futex_of(job *self)
{
    return (uint32_t *)state_of(self);
}

static void wake_watchers(job *self)
{
    pthread_mutex_lock(&lock);
    __atomic_store_n(futex_of(self), FINISHED, __ATOMIC_SEQ_CST);
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    syscall(SYS_futex, futex_of(self), FUTEX_WAKE_PRIVATE, 1);
}

static uint32_t state(job *self)
{
    return __atomic_load_n(futex_of(self), __ATOMIC_SEQ_CST);
}

static bool has_finished(void *task)
{
    return state(job_at(task)) == FINISHED;
}

/* Each waiter gets a thread, which runs `wait` and then the continuation. */
#define WATCHED(id, wait)                                                                          \
    static void *id##_watch(void *argument)                                                        \
    {                                                                                              \
        job *self = argument;                                                                      \
        wait;                                                                                      \
        waiter_run(self->waiters[0]);                                                              \
        return NULL;                                                                               \
    }                                                                                              \
    static void id##_add_waiter(job *self, waiter next)                                            \
    {                                                                                              \
        self->waiters[0] = next;                                                                   \
        start_detached(id##_watch, self);                                                          \
    }                                                                                              \
    PROTOCOL(id, wake_watchers, has_finished, id##_add_waiter)

static void wait_on_condition(job *self, bool looks_again)
{
    pthread_mutex_lock(&lock);
    for (bool looks = true; looks && state(self) != FINISHED; looks = looks_again)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

WATCHED(wait_without_loop, wait_on_condition(self, false))
WATCHED(wait_without_loop_mended, wait_on_condition(self, true))

static void wait_on_futex(job *self, bool reads_twice)
{
    while (state(self) != FINISHED)
        syscall(SYS_futex, futex_of(self), FUTEX_WAIT_PRIVATE, reads_twice ? state(self) : PENDING,
                NULL);
}

WATCHED(futex_expects_the_latest, wait_on_futex(self, true))
WATCHED(futex_expects_the_latest_mended, wait_on_futex(self, false))

/* After a short wait it steps out, as if to log that the task is slow, and then waits for good. */
static void wait_in_two_stages(job *self, bool looks_again)
{
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_nsec += 20000000;
    limit.tv_sec += limit.tv_nsec / 1000000000;
    limit.tv_nsec %= 1000000000;
    pthread_mutex_lock(&lock);
    bool is_slow = false;
    while (!is_slow && state(self) != FINISHED)
        is_slow = pthread_cond_timedwait(&changed, &lock, &limit) == ETIMEDOUT;
    if (is_slow && !looks_again)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    wait_on_condition(self, true);
}

WATCHED(timeout_means_pending, wait_in_two_stages(self, false))
WATCHED(timeout_means_pending_mended, wait_in_two_stages(self, true))

/* A pool of one thread, which is there before any case. */

typedef struct work {
    waiter next;
    struct work *older;
} work;

static work *_Atomic queue;
static bool looks_under_lock;

static void *serve(void *unused)
{
    for (;;) {
        bool was_empty = !looks_under_lock && !queue;
        pthread_mutex_lock(&lock);
        if (was_empty)
            pthread_cond_wait(&changed, &lock);
        while (!queue)
            pthread_cond_wait(&changed, &lock);
        work taken = *queue;
        free(queue);
        queue = taken.older;
        pthread_mutex_unlock(&lock);
        waiter_run(taken.next);
    }
    return unused;
}

static void send_to_pool(waiter next, bool late)
{
    work *added = malloc(sizeof *added);
    pthread_mutex_lock(&lock);
    *added = (work){next, queue};
    queue = added;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
}

#ifdef FROM_CONSTRUCTOR
__attribute__((constructor)) static void start_early(void)
{
    looks_under_lock = FROM_CONSTRUCTOR;
    start_detached(serve, NULL);
}
SWAPPING(pool_from_constructor, .dispatch = send_to_pool)
#endif

static const char *start_pool(const awc_host *given)
{
    start_detached(serve, NULL);
    return job_init(given);
}

static const char *start_careful_pool(const awc_host *given)
{
    looks_under_lock = true;
    return start_pool(given);
}

SWAPPING(pool_looks_before_locking, .dispatch = send_to_pool, .table.init = start_pool)
SWAPPING(pool_looks_before_locking_mended, .dispatch = send_to_pool,
         .table.init = start_careful_pool)

/* Every thread that finishes a job has to be registered, as with a garbage collector. */

static _Thread_local unsigned registrations;

static void register_thread(void)
{
    registrations++;
}

static void notify_if_registered(job *self)
{
    if (registrations != 1)
        abort();
    swap_notify(self);
}

static const char *register_first_thread(const awc_host *given)
{
    register_thread();
    return job_init(given);
}

PROTOCOL(registers_one_thread, notify_if_registered, swap_is_completed, swap_add_waiter,
         .table.init = register_first_thread)
PROTOCOL(registers_one_thread_mended, notify_if_registered, swap_is_completed, swap_add_waiter,
         .table.init_thread = register_thread)
