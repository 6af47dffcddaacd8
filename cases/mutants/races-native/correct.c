/* Designs that no checker may accuse. */
#include "protocol.h"

#include <sched.h>
#include <semaphore.h>

PROTOCOL(compare_and_swap, swap_notify, swap_is_completed, swap_add_waiter)
PROTOCOL_OF(SOURCE_TYPE, swapping_source, swap_notify, swap_is_completed, swap_add_waiter, )
TASK_TYPE(one_mutex, )
VOID_TYPE(fire_and_forget, .table.sync_context_swap = NULL)

/* Any lock around a flag and a waiter. */
#define LOCKED(id, lock, unlock, lock_to_read)                                                     \
    static void id##_notify(job *self)                                                             \
    {                                                                                              \
        lock;                                                                                      \
        bool waits = self->note == WAITING;                                                        \
        self->note = FINISHED;                                                                     \
        unlock;                                                                                    \
        if (waits)                                                                                 \
            run_waiter(self);                                                                      \
    }                                                                                              \
    static bool id##_is_completed(void *task)                                                      \
    {                                                                                              \
        job *self = job_at(task);                                                                  \
        lock_to_read;                                                                              \
        bool finished = self->note == FINISHED;                                                    \
        unlock;                                                                                    \
        return finished;                                                                           \
    }                                                                                              \
    static void id##_add_waiter(job *self, waiter next)                                            \
    {                                                                                              \
        lock;                                                                                      \
        bool late = self->note == FINISHED;                                                        \
        self->waiters[0] = next;                                                                   \
        self->note = late ? FINISHED : WAITING;                                                    \
        unlock;                                                                                    \
        if (late)                                                                                  \
            run_late(self, next);                                                                  \
    }                                                                                              \
    PROTOCOL(id, id##_notify, id##_is_completed, id##_add_waiter)

static void spin(atomic_bool *taken)
{
    for (unsigned turns = 0; atomic_exchange_explicit(taken, true, memory_order_acquire); turns++)
        if (turns > 50)
            sched_yield();
}
LOCKED(spin_lock, spin(&self->done),
       atomic_store_explicit(&self->done, false, memory_order_release), spin(&self->done))

static pthread_rwlock_t shared_lock = PTHREAD_RWLOCK_INITIALIZER;
LOCKED(read_write_lock, pthread_rwlock_wrlock(&shared_lock), pthread_rwlock_unlock(&shared_lock),
       pthread_rwlock_rdlock(&shared_lock))

static sem_t permit;
static void make_permit(void)
{
    sem_init(&permit, 0, 1);
}
static void take_permit(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_permit);
    sem_wait(&permit);
}
LOCKED(semaphore, take_permit(), sem_post(&permit), take_permit())

static pthread_mutex_t turnstile = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t vacated = PTHREAD_COND_INITIALIZER;
static void set_occupied(job *self, bool occupied)
{
    pthread_mutex_lock(&turnstile);
    while (occupied && self->waiter_count)
        pthread_cond_wait(&vacated, &turnstile);
    self->waiter_count = occupied;
    if (!occupied)
        pthread_cond_broadcast(&vacated);
    pthread_mutex_unlock(&turnstile);
}
LOCKED(condition_variable, set_occupied(self, true), set_occupied(self, false),
       set_occupied(self, true))

/* Relaxed operations, ordered by fences alone. */
static void fenced_notify(job *self)
{
    atomic_thread_fence(memory_order_release);
    intptr_t before = atomic_exchange_explicit(state_of(self), FINISHED, memory_order_relaxed);
    atomic_thread_fence(memory_order_acquire);
    if (before == WAITING)
        run_waiter(self);
}

static bool fenced_is_completed(void *task)
{
    intptr_t state = atomic_load_explicit(state_of(job_at(task)), memory_order_relaxed);
    atomic_thread_fence(memory_order_acquire);
    return state == FINISHED;
}

static void fenced_add_waiter(job *self, waiter next)
{
    intptr_t expected = PENDING;
    self->waiters[0] = next;
    atomic_thread_fence(memory_order_release);
    if (atomic_compare_exchange_strong_explicit(state_of(self), &expected, WAITING,
                                                memory_order_relaxed, memory_order_relaxed))
        return;
    atomic_thread_fence(memory_order_acquire);
    run_late(self, next);
}
PROTOCOL(fences, fenced_notify, fenced_is_completed, fenced_add_waiter)

/* Each side raises its flag and then looks at the other's, which takes a seq_cst fence between. */
static void dekker_notify(job *self)
{
    atomic_store_explicit(&self->done, true, memory_order_release);
    atomic_thread_fence(memory_order_seq_cst);
    if (atomic_load_explicit(state_of(self), memory_order_relaxed) == WAITING &&
        atomic_exchange(state_of(self), FINISHED) == WAITING)
        run_waiter(self);
}

static void dekker_add_waiter(job *self, waiter next)
{
    self->references++;
    self->waiters[0] = next;
    atomic_store_explicit(state_of(self), WAITING, memory_order_release);
    atomic_thread_fence(memory_order_seq_cst);
    if (atomic_load_explicit(&self->done, memory_order_acquire) &&
        atomic_exchange(state_of(self), FINISHED) == WAITING)
        run_late(self, next);
    job_release(self);
}
PROTOCOL(fenced_flags, dekker_notify, job_is_completed, dekker_add_waiter)

/* Each block checks that it is in the pool of the thread that it was given to. */
static _Thread_local __attribute__((tls_model("initial-exec"))) job *spare;

static job *take_spare(void)
{
    job *self = spare;
    spare = NULL;
    if (self && self->machine != &spare)
        abort();
    return self ? cleaned_job(self) : job_allocate();
}

static void keep_spare(job *self)
{
    free(spare);
    spare = self;
    self->machine = &spare;
}

static bool pooling = true;
static void set_pooling(bool enabled)
{
    pooling = enabled;
}

static void keep_spare_if_pooling(job *self)
{
    (pooling ? keep_spare : job_recycle)(self);
}
SWAPPING(thread_local_pool, .allocate = take_spare, .recycle = keep_spare_if_pooling,
         .table.set_pooling = set_pooling)

/* A lock-free stack whose head carries a version. A constructor gives it its memory. */
enum {
    VERSION_SHIFT = 48
};
static atomic_uintptr_t *versioned_head;

__attribute__((constructor)) static void make_head(void)
{
    versioned_head = calloc(1, sizeof *versioned_head);
}

static uintptr_t next_head(uintptr_t head, job *top)
{
    return ((head >> VERSION_SHIFT) + 1) << VERSION_SHIFT | (uintptr_t)top;
}

static job *top_of(uintptr_t head)
{
    return (job *)(head & (((uintptr_t)1 << VERSION_SHIFT) - 1));
}

static job *versioned_pop(void)
{
    for (uintptr_t head = *versioned_head; top_of(head);) {
        job *below = __atomic_load_n(&top_of(head)->next, __ATOMIC_RELAXED);
        if (atomic_compare_exchange_weak(versioned_head, &head, next_head(head, below)))
            return cleaned_job(top_of(head));
    }
    return job_allocate();
}

static void versioned_push(job *self)
{
    uintptr_t head = *versioned_head;
    do
        __atomic_store_n(&self->next, top_of(head), __ATOMIC_RELAXED);
    while (!atomic_compare_exchange_weak(versioned_head, &head, next_head(head, self)));
}
SWAPPING(versioned_pool, .allocate = versioned_pop, .recycle = versioned_push)

static void start_on_pool(void *self, void *machine, const awc_machine *type)
{
    host->queue((awc_continuation){job_resume, job_suspend(self, machine, type)});
}
SWAPPING(pool_start, .table.start = start_on_pool)

static void start_later(void *self, void *machine, const awc_machine *type)
{
    job_suspend(self, machine, type);
}

static void add_waiter_and_start(job *self, waiter next)
{
    bool started = atomic_exchange(&self->done, true);
    swap_add_waiter(self, next);
    if (!started)
        job_resume(self);
}

static void drop_cold(void *task)
{
    job *self = job_at(task);
    if (!atomic_exchange(&self->done, true))
        job_resume(self);
    job_release(self);
}
PROTOCOL(cold_start, swap_notify, swap_is_completed, add_waiter_and_start,
         .table.start = start_later, .table.drop = drop_cold)

/* Not flowing the context is a deviation, and no race. */
static void capture_nothing(job *self)
{
}
SWAPPING(flows_no_context, .capture = capture_nothing)
