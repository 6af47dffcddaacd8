/* Races in pools. */
#include "protocol.h"

static job *_Atomic head;

static job *below(job *self)
{
    return __atomic_load_n(&self->next, __ATOMIC_SEQ_CST);
}

static void push(job *self)
{
    job *top = head;
    do
        __atomic_store_n(&self->next, top, __ATOMIC_SEQ_CST);
    while (!atomic_compare_exchange_weak(&head, &top, self));
}

static job *pop_without_version(void)
{
    for (job *top = head; top;)
        if (atomic_compare_exchange_weak(&head, &top, below(top)))
            return cleaned_job(top);
    return job_allocate();
}
SWAPPING(aba_in_pool, .allocate = pop_without_version, .recycle = push)

static job *pop_in_two_steps(void)
{
    job *top = head;
    if (!top)
        return job_allocate();
    head = below(top);
    return cleaned_job(top);
}
SWAPPING(unguarded_pool, .allocate = pop_in_two_steps, .recycle = push)

/* Two scratch slots are enough for two threads. */
static job *allocate_through_scratch(void)
{
    static atomic_int inside;
    if (inside++ == 2)
        abort();
    job *self = job_allocate();
    inside--;
    return self;
}
SWAPPING(room_for_two_threads, .allocate = allocate_through_scratch)

/* The reader recycles the job as soon as it is complete, while the completer has yet to look for a
 * waiter, and may find the next call's. */
static job *take_clean(void)
{
    job *self = pool_allocate();
    self->note = PENDING;
    return self;
}

static void publish_then_look(void *own, const awc_value *value)
{
    job *self = job_of(own);
    self->value = *value;
    job_unbox(self);
    bool was_dropped = --self->references == 0;
    self->done = true;
    if (atomic_exchange(state_of(self), FINISHED) == WAITING)
        run_waiter(self);
    if (was_dropped) {
        self->references = 1;
        job_release(self);
    }
}

static bool either_says_complete(void *task)
{
    return job_at(task)->done || swap_is_completed(task);
}
PROTOCOL(recycle_under_completer, swap_notify, either_says_complete, swap_add_waiter,
         .table.set_result = publish_then_look, .allocate = take_clean, .recycle = pool_recycle)
