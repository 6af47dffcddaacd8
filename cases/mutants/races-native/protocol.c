#include "protocol.h"

awc_error *read_outcome(void *task, awc_value *value)
{
    job *self = job_at(task);
    self->observed = true;
    *value = awc_value_copy(&self->value);
    awc_error *error = awc_error_retain(self->error);
    job_release(self);
    return error;
}

void swap_notify(job *self)
{
    if (atomic_exchange_explicit(state_of(self), FINISHED, memory_order_acq_rel) == WAITING)
        run_waiter(self);
}

bool swap_is_completed(void *task)
{
    return atomic_load_explicit(state_of(job_at(task)), memory_order_acquire) == FINISHED;
}

void swap_add_waiter(job *self, waiter next)
{
    intptr_t expected = PENDING;
    self->waiters[0] = next;
    if (!atomic_compare_exchange_strong_explicit(state_of(self), &expected, WAITING,
                                                 memory_order_acq_rel, memory_order_acquire))
        run_late(self, next);
}

/* `next` is left alone: in a lock-free pool another thread may still be reading it. */
job *cleaned_job(job *self)
{
    return memset(self, 0, offsetof(job, next));
}
