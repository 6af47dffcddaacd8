/* Designs that rely on more than C11 promises. Each has a twin, NAME_fixed. */
#include "../protocol.h"

static bool swap_once(job *self)
{
    return atomic_compare_exchange_weak(state_of(self), &(intptr_t){PENDING}, WAITING);
}

static bool swap_until_decided(job *self)
{
    intptr_t seen = PENDING;
    while (!atomic_compare_exchange_weak(state_of(self), &seen, WAITING))
        if (seen != PENDING)
            return false;
    return true;
}

#define SWAPS_BY(id, swap)                                                                         \
    static void id##_add_waiter(job *self, waiter next)                                            \
    {                                                                                              \
        self->waiters[0] = next;                                                                   \
        if (!swap(self))                                                                           \
            run_late(self, next);                                                                  \
    }                                                                                              \
    PROTOCOL(id, swap_notify, swap_is_completed, id##_add_waiter)

SWAPS_BY(weak_swap_without_loop, swap_once)
SWAPS_BY(weak_swap_without_loop_fixed, swap_until_decided)

/* Each side raises its flag and then looks at the other's. Whoever sees both takes the waiter. */
static void take_waiter(job *self, bool late)
{
    if (atomic_exchange(state_of(self), FINISHED) == WAITING)
        self->design->dispatch(self->waiters[0], late);
}

static bool is_done(void *task)
{
    return atomic_load(&job_at(task)->done);
}

/* The other side may finish the task at once, so the job is kept until this is done with it. */
static void raise_waiting(job *self, waiter next)
{
    self->references++;
    self->waiters[0] = next;
    atomic_store(state_of(self), WAITING);
    if (atomic_load(&self->done))
        take_waiter(self, true);
    job_release(self);
}

#define FINISHES_WITH(id, order)                                                                   \
    static void id##_notify(job *self)                                                             \
    {                                                                                              \
        atomic_store_explicit(&self->done, true, order);                                           \
        if (atomic_load(state_of(self)) == WAITING)                                                \
            take_waiter(self, false);                                                              \
    }                                                                                              \
    PROTOCOL(id, id##_notify, is_done, raise_waiting)

FINISHES_WITH(load_passes_release, memory_order_release)
FINISHES_WITH(load_passes_release_fixed, memory_order_seq_cst)
