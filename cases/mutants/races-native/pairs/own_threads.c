/* Designs whose continuations run on a thread of their own. Each has a twin, NAME_fixed. */
#include "../protocol.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct work {
    waiter next;
    struct work *older;
} work;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static work *_Atomic queue;
static atomic_uint arrivals; /* a futex */
static void (*await_work)(void);

static void wait_if(bool was_empty, bool looks_again);

/* Only its first waits are its own, or real threads would sometimes meet a defect by luck. */
static void *serve(void *unused)
{
    for (unsigned waits = 0;; waits++) {
        if (waits < 3)
            await_work();
        else
            wait_if(false, true);
        pthread_mutex_lock(&lock);
        work taken = *queue;
        free(queue);
        queue = taken.older;
        pthread_mutex_unlock(&lock);
        waiter_run(taken.next);
    }
    return unused;
}

static void start_pool(void (*wait)(void))
{
    await_work = wait;
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve, NULL) != 0)
        abort();
    pthread_detach(thread);
}

static void send_to_pool(waiter next, bool late)
{
    work *added = malloc(sizeof *added);
    pthread_mutex_lock(&lock);
    *added = (work){next, queue};
    queue = added;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
    arrivals++;
    syscall(SYS_futex, &arrivals, FUTEX_WAKE_PRIVATE, 1);
}

#define POOL(id, wait)                                                                             \
    static void id##_wait(void)                                                                    \
    {                                                                                              \
        wait;                                                                                      \
    }                                                                                              \
    static const char *id##_init(const awc_host *given)                                            \
    {                                                                                              \
        start_pool(id##_wait);                                                                     \
        return job_init(given);                                                                    \
    }                                                                                              \
    SWAPPING(id, .dispatch = send_to_pool, .table.init = id##_init)

static void wait_if(bool was_empty, bool looks_again)
{
    pthread_mutex_lock(&lock);
    if (was_empty || !queue)
        pthread_cond_wait(&changed, &lock);
    while (looks_again && !queue)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

POOL(looks_before_locking, wait_if(!queue, true))
POOL(looks_before_locking_fixed, wait_if(false, true))
POOL(wait_without_loop, wait_if(false, false))
POOL(wait_without_loop_fixed, wait_if(false, true))

static void wait_on_futex(bool counts_first)
{
    for (unsigned seen = arrivals; !queue; seen = arrivals)
        syscall(SYS_futex, &arrivals, FUTEX_WAIT_PRIVATE, counts_first ? seen : arrivals, NULL);
}

POOL(futex_expects_the_latest, wait_on_futex(false))
POOL(futex_expects_the_latest_fixed, wait_on_futex(true))

/* It waits a moment for more work, and after that for as long as it takes. */
static void wait_in_two_stages(bool looks_again)
{
    struct timespec limit;
    clock_gettime(CLOCK_MONOTONIC, &limit);
    limit.tv_nsec += 900000000;
    limit.tv_sec += limit.tv_nsec / 1000000000;
    limit.tv_nsec %= 1000000000;
    pthread_mutex_lock(&lock);
    bool is_idle =
        !queue && pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &limit) == ETIMEDOUT;
    if (is_idle && !looks_again)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    wait_if(false, true);
}

POOL(timeout_means_idle, wait_in_two_stages(false))
POOL(timeout_means_idle_fixed, wait_in_two_stages(true))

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
PROTOCOL(registers_one_thread_fixed, notify_if_registered, swap_is_completed, swap_add_waiter,
         .table.init_thread = register_thread)
