/* The threads that the plugin and its libraries start. In a schedule each is a daemon, since a
 * pool's workers sleep for ever, and has storage that no other thread of the schedule has used.
 *
 * A thread that a constructor starts is held back before its first instruction. It then lends its
 * storage to a fiber that does its work in each schedule, or is let go for a run on real threads.
 */
#include "hosts/native/worker/fibers/hooks.h"

#include "worker/futex.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <threads.h>

enum {
    MAX_OWN_THREADS = 64
};

typedef struct own_thread {
    awc_storage storage;
    void *(*routine)(void *argument);
    void *argument, *result;
    uintptr_t site;
    int number;
    bool has_ended;
    void *exit_point[5]; /* of __builtin_setjmp, which no sanitizer intercepts */
} own_thread;

static own_thread threads[MAX_OWN_THREADS];
static unsigned thread_count, held_count;
static atomic_bool has_real_threads;

enum {
    LET_GO,
    LOADING,
    HELD
};
static atomic_uint held_state;

static void *wait_to_be_let_go(void *argument)
{
    own_thread *self = argument;
    /* A constructor that is still running after this long is waiting for the thread. */
    awc_futex_wait(&held_state, LOADING, &(struct timespec){.tv_sec = 1});
    if (held_state == LOADING)
        awc_fibers_let_threads_go();
    awc_storage_lend(&self->storage);
    while (held_state == HELD)
        awc_futex_wait(&held_state, HELD, NULL);
    return self->routine(self->argument);
}

void awc_hold_back_new_threads(bool holds)
{
    if (holds)
        held_state = LOADING;
    else
        atomic_compare_exchange_strong(&held_state, &(unsigned){LOADING}, HELD);
    awc_futex_wake(&held_state, INT_MAX);
}

void awc_fibers_let_threads_go(void)
{
    has_real_threads |= held_count > 0;
    held_state = LET_GO;
    awc_futex_wake(&held_state, INT_MAX);
}

bool awc_fibers_have_real_threads(void)
{
    return has_real_threads;
}

static int create_for_real(pthread_t *handle, const pthread_attr_t *attributes,
                           void *(*routine)(void *), void *argument)
{
    if (held_state != LOADING || held_count == MAX_OWN_THREADS) {
        has_real_threads = true;
        return pthread_create(handle, attributes, routine, argument);
    }
    own_thread *held = &threads[held_count];
    *held = (own_thread){.routine = routine, .argument = argument, .site = AWC_UNKNOWN_SITE};
    int error = pthread_create(handle, attributes, wait_to_be_let_go, held);
    held_count += !error;
    return error;
}

static void run(void *argument)
{
    own_thread *self = argument;
    awc_fibers.last_site = self->site;
    if (awc_code_at((uintptr_t)self->routine) == AWC_CODE_LIBRARY)
        awc_follow_libraries();
    if (!__builtin_setjmp(self->exit_point))
        self->result = self->routine(self->argument);
    awc_destroy_thread_values();
    awc_model_release(self);
    self->has_ended = true;
}

static void spawn(own_thread *thread)
{
    thread->has_ended = false;
    thread->result = NULL;
    thread->number = awc_spawn_with_storage((awc_continuation){run, thread}, &thread->storage);
}

void awc_start_held_threads(void)
{
    for (thread_count = 0; thread_count < held_count; thread_count++) {
        awc_storage_await(&threads[thread_count].storage);
        spawn(&threads[thread_count]);
    }
}

unsigned awc_own_thread_count(void)
{
    return thread_count;
}

static int create_in_schedule(pthread_t *handle, void *(*routine)(void *), void *argument,
                              uintptr_t site)
{
    awc_plain_access(handle, sizeof *handle, true, site);
    if (thread_count == MAX_OWN_THREADS)
        awc_sched_give_up("one schedule needs too many threads");
    own_thread *thread = &threads[thread_count++];
    thread->routine = routine;
    thread->argument = argument;
    thread->site = site;
    spawn(thread);
    *handle = thread->storage.handle;
    if (!awc_sched_is_in_order())
        awc_sched_trace(site, "start thread %d", thread->number);
    return 0;
}

static int create(pthread_t *handle, const pthread_attr_t *attributes, void *(*routine)(void *),
                  void *argument)
{
    return awc_fibers.active ? create_in_schedule(handle, routine, argument, AWC_SITE)
                             : create_for_real(handle, attributes, routine, argument);
}

/* glibc's thrd_t is a pthread_t, and both processors return an int where they do a pointer. */
static int c11_create(pthread_t *handle, void *(*routine)(void *), void *argument)
{
    int error = awc_fibers.active ? create_in_schedule(handle, routine, argument, AWC_SITE)
                                  : create_for_real(handle, NULL, routine, argument);
    return error ? thrd_error : thrd_success;
}

static own_thread *find(pthread_t handle, const char *use)
{
    for (own_thread *thread = threads; thread < threads + thread_count; thread++)
        if (pthread_equal(thread->storage.handle, handle))
            return thread;
    awc_sched_give_up(use);
}

static int join_at(pthread_t handle, void *result, size_t size, uintptr_t site)
{
    if (pthread_equal(handle, pthread_self()))
        return EDEADLK;
    own_thread *thread = find(handle, "it joins a thread that it did not start");
    /* If its number has gone to another, it has ended before all that could still happen. */
    if (awc_storage_of(thread->number) == &thread->storage)
        awc_sched_join_daemon(thread->number, site);
    awc_model_acquire(thread);
    if (result) {
        awc_plain_access(result, size, true, site);
        memcpy(result, &thread->result, size);
    }
    return 0;
}

static int join(pthread_t handle, void **result)
{
    return join_at(handle, result, sizeof *result, AWC_SITE);
}

static int c11_join(pthread_t handle, int *result)
{
    return join_at(handle, result, sizeof *result, AWC_SITE) ? thrd_error : thrd_success;
}

static int detach(void)
{
    return 0;
}

static void exit_thread(void *result)
{
    if (awc_plugin_image.has_cxx_runtime)
        awc_sched_give_up("it calls pthread_exit from C++, which would have to run destructors");
    own_thread *self = find(pthread_self(), "it ends a thread that it did not start");
    self->result = result;
    __builtin_longjmp(self->exit_point, 1);
}

void awc_each_own_threads_range(awc_range_visitor *visit)
{
    for (const own_thread *thread = threads; thread < threads + thread_count; thread++) {
        if (thread->has_ended)
            continue;
        visit((const char *)&thread->argument, sizeof thread->argument);
        awc_visit_stack(thread->number, visit);
    }
}

#define STARTING_HOOK(name, function)                                                              \
    AWC_HOOK_WITH(AWC_HOOK_STAYS | AWC_HOOK_MAKES_RESOURCE, name, function)

const awc_hook awc_thread_hooks[] = {
    STARTING_HOOK("pthread_create", create),
    STARTING_HOOK("thrd_create", c11_create),
    AWC_HOOK("pthread_join", join),
    AWC_HOOK("thrd_join", c11_join),
    AWC_HOOK("pthread_detach", detach),
    AWC_HOOK("thrd_detach", detach),
    AWC_HOOK("pthread_exit", exit_thread),
    AWC_HOOK("thrd_exit", exit_thread),
    {NULL},
};
