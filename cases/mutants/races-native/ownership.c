/* Mistakes about who owns a job or a machine, and until when. */
#include "protocol.h"

/* The getter readies the job for a waiter, unless it has finished. */
static void task_that_resets(void *own, void *task)
{
    job *self = job_of(own);
    if (*state_of(self) != FINISHED)
        *state_of(self) = PENDING;
    job_task(own, task);
}
SWAPPING(getter_resets_state, .table.task = task_that_resets)

/* Whoever comes last frees it, but the dropper can decide that both are. */
static void drop_by_looking(void *task)
{
    job *self = job_at(task);
    if (*state_of(self) == FINISHED)
        self->references = 1;
    job_release(self);
}
SWAPPING(drop_under_completer, .table.drop = drop_by_looking)

static void drop_relaxed(void *task)
{
    job *self = job_at(task);
    if (atomic_fetch_sub_explicit(&self->references, 1, memory_order_relaxed) != 1)
        return;
    atomic_store_explicit(&self->references, 1, memory_order_relaxed);
    awc_value_release(&self->value);
    self->value.owned = NULL;
    job_release(self);
}
SWAPPING(relaxed_count, .table.drop = drop_relaxed)

/* The method finds its box through its thread. */
static _Thread_local bool has_suspended_here;

static void capture_thread(job *self)
{
    has_suspended_here = true;
    job_capture(self);
}

static void resume_at_home(void *self)
{
    if (has_suspended_here)
        job_resume(self);
}
SWAPPING(bound_to_thread, .capture = capture_thread, .resume = resume_at_home)
