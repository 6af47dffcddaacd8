/* Replaces the way in which a job's completion meets its one waiter. */
#ifndef AWC_MUTANTS_PROTOCOL_H
#define AWC_MUTANTS_PROTOCOL_H

#include "../native/job.h"

enum {
    PENDING,
    WAITING,
    FINISHED,
};

/* A protocol's own atomic, which starts as PENDING. */
static inline atomic_intptr_t *state_of(job *self)
{
    return (atomic_intptr_t *)&self->note;
}

static inline void run_waiter(job *self)
{
    self->design->dispatch(self->waiters[0], false);
}

static inline void run_late(job *self, waiter next)
{
    self->design->dispatch(next, true);
}

/* Takes no lock, so that only the protocol orders it after the completion. */
awc_error *read_outcome(void *task, awc_value *value);

/* The correct protocol of one exchange and one compare-and-swap. */
void swap_notify(job *self);
bool swap_is_completed(void *task);
void swap_add_waiter(job *self, waiter next);

#define SUBSCRIPTIONS(id, add_waiter)                                                              \
    static void id##_on_completed(void *task, awc_continuation continuation)                       \
    {                                                                                              \
        add_waiter(job_at(task), (waiter){continuation, current_sync, true, current_local});       \
    }                                                                                              \
    static void id##_unsafe_on_completed(void *task, awc_continuation continuation)                \
    {                                                                                              \
        add_waiter(job_at(task), (waiter){continuation, current_sync});                            \
    }

#define PROTOCOL_OF(kind, id, notify_, is_completed_, add_waiter, ...)                             \
    SUBSCRIPTIONS(id, add_waiter)                                                                  \
    kind(id, .notify = (notify_), .table.is_completed = (is_completed_),                           \
         .table.on_completed = id##_on_completed,                                                  \
         .table.unsafe_on_completed = id##_unsafe_on_completed, .table.get_result = read_outcome,  \
         .table.clone = NULL, .table.status = NULL, __VA_ARGS__)

/* A task type with these three functions; further arguments replace other members. */
#define PROTOCOL(...) PROTOCOL_OF(TASK_TYPE, __VA_ARGS__, )
/* One with the correct protocol. */
#define SWAPPING(id, ...) PROTOCOL(id, swap_notify, swap_is_completed, swap_add_waiter, __VA_ARGS__)

/* For a block that has come back to a pool. */
job *cleaned_job(job *self);

#endif
