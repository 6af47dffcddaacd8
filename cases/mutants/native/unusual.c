/* Correct builders that make other choices, and so show the other values of the traits. */
#include "blocking_read.h"

#include <sched.h>

TASK_TYPE(ordinary, )
TASK_TYPE(valueless, .table.valueless = true, .table.generic_twin = &ordinary.table)
SOURCE_TYPE(completion_source, )

TASK_TYPE(bare_minimum, .table.unsafe_on_completed = NULL, .table.clone = NULL,
          .table.status = NULL, .table.local_get = NULL, .table.local_set = NULL,
          .table.sync_context_swap = NULL)

static void start_cold(void *self, void *machine, const awc_machine *type)
{
    job *own = job_suspend(self, machine, type);
    own->note = true;
}

/* True for the one caller who has to start the method. */
static bool claim_start(job *self)
{
    return __atomic_exchange_n(&self->note, false, __ATOMIC_ACQ_REL);
}

/* A method that nobody can start any more gives up its reference too. */
static void drop_cold(void *task)
{
    job *self = job_at(task);
    if (self->references == 2 && claim_start(self)) {
        job_unbox(self);
        job_release(self);
    }
    job_drop(task);
}

static void subscribe_and_wake(void *task, awc_continuation continuation)
{
    job *self = job_at(task);
    bool starts = claim_start(self);
    job_on_completed(task, continuation);
    if (starts)
        job_resume(self);
}
TASK_TYPE(cold_until_subscribed, .table.start = start_cold, BOTH_SUBSCRIPTIONS(subscribe_and_wake),
          .table.drop = drop_cold)

static bool wake_and_poll(void *task)
{
    if (claim_start(job_at(task)))
        job_resume(job_at(task));
    return job_is_completed(task);
}
TASK_TYPE(cold_until_polled, .table.start = start_cold, .table.is_completed = wake_and_poll,
          .table.drop = drop_cold)

static void queue_resume(void *self)
{
    host->queue((awc_continuation){job_resume, self});
}
TASK_TYPE(queues_resumes, .resume = queue_resume)

static void start_on_pool(void *self, void *machine, const awc_machine *type)
{
    queue_resume(job_suspend(self, machine, type));
}
TASK_TYPE(starts_on_pool, .table.start = start_on_pool)

static void dispatch_queued(waiter next, bool late)
{
    waiter_queue(next);
}
TASK_TYPE(queues_continuations, .dispatch = dispatch_queued)
TASK_TYPE(valueless_differs_from_twin, .table.valueless = true,
          .table.generic_twin = &ordinary.table, .dispatch = dispatch_queued)

static void dispatch_queued_anywhere(waiter next, bool late)
{
    next.sync = NULL;
    waiter_queue(next);
}
TASK_TYPE(continues_on_pool, .dispatch = dispatch_queued_anywhere)

static void dispatch_like_task(waiter next, bool late)
{
    static _Thread_local unsigned depth;
    if (late || depth >= 64 || (next.sync && next.sync != current_sync)) {
        waiter_queue(next);
        return;
    }
    depth++;
    waiter_run(next);
    depth--;
}
TASK_TYPE(guards_its_stack, .dispatch = dispatch_like_task)

/* With its job made at once, every copy of the builder is a pointer, as a class builder is. */
static void start_with_job(void *self, void *machine, const awc_machine *type)
{
    job_of(self);
    job_start(self, machine, type);
}

static void accept_state_machine(void *self, void *boxed)
{
}

static void box_and_tell(job *self, void *machine, const awc_machine *type)
{
    bool first = !self->machine;
    job_box(self, machine, type);
    if (first)
        type->set_state_machine(self->machine, self->machine);
}
TASK_TYPE(heap_builder, .table.start = start_with_job, .box = box_and_tell,
          .table.set_state_machine = accept_state_machine)

static void resume_from_end(void *end)
{
    job_resume((job *)end - 1);
}

AWAIT_METHOD(await_alternating)
{
    job *own = job_suspend(self, machine, type);
    subscribe(awaiter, own->suspensions % 2 ? (awc_continuation){job_resume, own}
                                            : (awc_continuation){resume_from_end, own + 1});
}
TASK_TYPE(alternates_continuations, BOTH_AWAITS(await_alternating))

/* Finds the machine's own copy of the awaiter, and subscribes through that. */
AWAIT_METHOD(await_in_place)
{
    job *own = job_suspend(self, machine, type);
    bool foreign = subscribe != job_unsafe_on_completed;
    void *saved = foreign ? memmem(own->machine, type->size, awaiter, sizeof(void *)) : NULL;
    job_subscribe(own, saved ? saved : awaiter, subscribe);
}
TASK_TYPE(subscribes_in_place, BOTH_AWAITS(await_in_place))

static atomic_flag spin_lock = ATOMIC_FLAG_INIT;

static void acquire(void)
{
    while (atomic_flag_test_and_set(&spin_lock))
        sched_yield();
}

static void notify_with_spin_lock(job *self)
{
    acquire();
    self->done = true;
    atomic_flag_clear(&spin_lock);
    job_notify(self);
}

static bool poll_with_spin_lock(void *task)
{
    acquire();
    bool done = job_is_completed(task);
    atomic_flag_clear(&spin_lock);
    return done;
}
TASK_TYPE(uses_spin_lock, .notify = notify_with_spin_lock,
          .table.is_completed = poll_with_spin_lock)

/* One look at the completion, one continuation and one read, with errors for more. */
static bool poll_once(void *task)
{
    job *self = job_at(task);
    bool fresh = self->done && !self->note && !self->waiter_count;
    self->note |= fresh;
    return fresh;
}

static void subscribe_replacing(void *task, awc_continuation continuation)
{
    job_at(task)->waiter_count = 0;
    job_on_completed(task, continuation);
}

static awc_error *read_without_looking(void *task, awc_value *value)
{
    return job_is_completed(task) ? job_get_result(task, value) : NULL;
}
TASK_TYPE(single_use, .table.is_completed = poll_once, BOTH_SUBSCRIPTIONS(subscribe_replacing),
          .table.get_result = read_without_looking)

static awc_error *read_or_abort(void *task, awc_value *value)
{
    if (!job_is_completed(task))
        abort();
    return job_get_result(task, value);
}

static void drop_quietly(void *task)
{
    job_at(task)->observed = true;
    job_drop(task);
}
TASK_TYPE(aborts_on_early_read, .table.get_result = read_or_abort, .table.drop = drop_quietly)

TASK_TYPE(blocks_in_get_result, .notify = notify_all, .table.get_result = wait_and_read)

static void *make_yield(void *task)
{
    return NULL;
}

static bool never_complete(void *task)
{
    return false;
}

static void yield_flowing(void *task, awc_continuation continuation)
{
    waiter_queue((waiter){continuation, current_sync, true, current_local});
}

static awc_error *give_nothing(void *task, awc_value *value)
{
    return NULL;
}

static void drop_nothing(void *task)
{
}
SUBJECT(yield, .table.valueless = true, .table.task_size = 1, .table.source_create = make_yield,
        .table.is_completed = never_complete, BOTH_SUBSCRIPTIONS(yield_flowing),
        .table.get_result = give_nothing, .table.drop = drop_nothing)
