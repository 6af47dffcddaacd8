/* Races in a task's status, its clones, its later waiters and the async locals. */
#include "protocol.h"

static void clone_in_two_steps(void *task, void *copy)
{
    job *self = job_at(task);
    int references = self->references;
    self->references = references + 1;
    *(handle *)copy = *(handle *)task;
}
SOURCE_TYPE(clone_loses_count, .table.clone = clone_in_two_steps)

static awc_status stored_status(void *task)
{
    return *state_of(job_at(task)) == FINISHED ? job_status(task) : AWC_STATUS_PENDING;
}

static void notify_then_store_status(job *self)
{
    job_notify(self);
    *state_of(self) = FINISHED;
}
SOURCE_TYPE(status_lags_behind, .notify = notify_then_store_status, .table.status = stored_status)

static void announce_then_set_result(void *source, const awc_value *value)
{
    *state_of(source) = FINISHED;
    job_source_set_result(source, value);
}

static awc_status announced_status(void *task)
{
    return *state_of(job_at(task)) == FINISHED ? AWC_STATUS_SUCCEEDED : job_status(task);
}
SOURCE_TYPE(status_runs_ahead, .table.source_set_result = announce_then_set_result,
            .table.status = announced_status)

/* The path for the fifth waiter lets go of the lock, as if to allocate, and does not look again. */
static void add_waiter_and_grow(job *self, waiter next)
{
    pthread_mutex_lock(&job_lock);
    bool grows = !self->done && self->waiter_count == 4;
    if (!grows) {
        job_add_waiter(self, next);
    } else {
        pthread_mutex_unlock(&job_lock);
        pthread_mutex_lock(&job_lock);
        self->waiters[self->waiter_count++] = next;
    }
    pthread_mutex_unlock(&job_lock);
}
SUBSCRIPTIONS(growing, add_waiter_and_grow)
SOURCE_TYPE(finishes_while_list_grows, .table.on_completed = growing_on_completed,
            .table.unsafe_on_completed = growing_unsafe_on_completed)

static void capture_nothing(job *self)
{
}

AWAIT_METHOD(subscribe_then_capture)
{
    job *own = job_suspend(self, machine, type);
    own->references++;
    job_subscribe(own, awaiter, subscribe);
    pthread_mutex_lock(&job_lock);
    job_capture(own);
    pthread_mutex_unlock(&job_lock);
    job_release(own);
}
TASK_TYPE(captures_context_too_late, .capture = capture_nothing,
          BOTH_AWAITS(subscribe_then_capture))

/* Builds the new context in a buffer that all threads share. */
static void set_local_through_scratch(intptr_t value)
{
    static volatile atomic_intptr_t scratch;
    scratch = value;
    current_local = scratch;
}
SOURCE_TYPE(contexts_share_a_buffer, .table.local_set = set_local_through_scratch)
