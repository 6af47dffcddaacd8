#include "job.h"

const awc_host *host;
pthread_mutex_t job_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
_Thread_local intptr_t current_local;
_Thread_local awc_sync_context *current_sync;
_Thread_local bool flow_is_suppressed;

job *job_allocate(void)
{
    return calloc(1, sizeof(job));
}

void job_recycle(job *self)
{
    free(self);
}

job *job_new(const design *kind)
{
    job *self = kind->allocate();
    self->design = kind;
    self->references = kind->table.get_result ? 2 : 1;
    self->sync = current_sync;
    return self;
}

job *job_of(void *self)
{
    builder *own = self;
    job *known = own->job;
    if (known)
        return known;
    job *made = job_new(own->design);
    if (atomic_compare_exchange_strong(&own->job, &known, made))
        return made;
    made->design->recycle(made);
    return known;
}

void job_release(job *self)
{
    if (atomic_fetch_sub(&self->references, 1) != 1)
        return;
    awc_value_release(&self->value);
    if (self->error && !self->observed)
        host->report_unobserved(self->error);
    else
        awc_error_release(self->error);
    self->design->recycle(self);
}

/* The builder. */

static void move_next_with(intptr_t local, void *machine, const awc_machine *type)
{
    intptr_t outer_local = current_local;
    awc_sync_context *outer_sync = current_sync;
    current_local = local;
    type->move_next(machine);
    current_local = outer_local;
    current_sync = outer_sync;
}

void job_start(void *self, void *machine, const awc_machine *type)
{
    move_next_with(current_local, machine, type);
}

void job_box(job *self, void *machine, const awc_machine *type)
{
    if (!self->machine)
        self->machine = memcpy(malloc(type->size), machine, type->size);
}

void job_unbox(job *self)
{
    free(self->machine);
    self->machine = NULL;
}

void job_capture(job *self)
{
    self->flows = !flow_is_suppressed;
    self->local = current_local;
}

void job_resume(void *self)
{
    job *own = self;
    move_next_with(own->flows ? own->local : current_local, own->machine, own->type);
}

job *job_suspend(void *self, void *machine, const awc_machine *type)
{
    job *own = job_of(self);
    own->type = type;
    own->suspensions++;
    own->design->capture(own);
    own->design->box(own, machine, type);
    return own;
}

void job_subscribe(job *self, void *awaiter, awc_subscribe_fn *subscribe)
{
    subscribe(awaiter, (awc_continuation){self->design->resume, self});
}

void job_await(void *self, void *awaiter, awc_subscribe_fn *subscribe, void *machine,
               const awc_machine *type)
{
    job_subscribe(job_suspend(self, machine, type), awaiter, subscribe);
}

void job_finish(job *self, const awc_value *value, awc_error *error)
{
    if (value)
        self->value = *value;
    self->error = error;
    self->design->unbox(self);
    self->design->notify(self);
    job_release(self);
}

void job_set_result(void *self, const awc_value *value)
{
    job_finish(job_of(self), value, NULL);
}

void job_set_exception(void *self, awc_error *error)
{
    job_finish(job_of(self), NULL, error);
}

void job_task(void *self, void *task)
{
    *(handle *)task = (handle){job_of(self)};
}

void job_source_set_result(void *source, const awc_value *value)
{
    job_finish(source, value, NULL);
}

void job_source_set_exception(void *source, awc_error *error)
{
    job_finish(source, NULL, error);
}

/* The awaiter. */

void waiter_run(waiter next)
{
    intptr_t outer = current_local;
    if (next.flows)
        current_local = next.local;
    next.continuation.run(next.continuation.argument);
    if (next.flows)
        current_local = outer;
}

static void run_boxed_waiter(void *boxed)
{
    waiter next = *(waiter *)boxed;
    free(boxed);
    waiter_run(next);
}

void waiter_queue(waiter next)
{
    awc_continuation work = {run_boxed_waiter, memcpy(malloc(sizeof next), &next, sizeof next)};
    if (next.sync)
        next.sync->post(next.sync, work);
    else
        host->queue(work);
}

void job_dispatch(waiter next, bool late)
{
    if (late || next.sync)
        waiter_queue(next);
    else
        waiter_run(next);
}

void job_notify(job *self)
{
    pthread_mutex_lock(&job_lock);
    self->done = true;
    pthread_mutex_unlock(&job_lock);
    for (size_t i = 0; i < self->waiter_count; i++)
        self->design->dispatch(self->waiters[i], false);
}

void job_add_waiter(job *self, waiter next)
{
    pthread_mutex_lock(&job_lock);
    bool late = self->done;
    if (!late)
        self->waiters[self->waiter_count++] = next;
    pthread_mutex_unlock(&job_lock);
    if (late)
        self->design->dispatch(next, true);
}

bool job_is_completed(void *task)
{
    return job_at(task)->done;
}

void job_on_completed(void *task, awc_continuation continuation)
{
    job_add_waiter(job_at(task), (waiter){continuation, current_sync, true, current_local});
}

void job_unsafe_on_completed(void *task, awc_continuation continuation)
{
    job_add_waiter(job_at(task), (waiter){continuation, current_sync});
}

awc_error *job_get_result(void *task, awc_value *value)
{
    job *self = job_at(task);
    pthread_mutex_lock(&job_lock);
    self->observed = true;
    *value = awc_value_copy(&self->value);
    awc_error *error = self->done ? awc_error_retain(self->error) : own_error(false);
    pthread_mutex_unlock(&job_lock);
    job_release(self);
    return error;
}

void job_drop(void *task)
{
    job_release(job_at(task));
}

void job_clone(void *task, void *copy)
{
    job_at(task)->references++;
    *(handle *)copy = *(handle *)task;
}

awc_status job_status(void *task)
{
    const job *self = job_at(task);
    if (!self->done)
        return AWC_STATUS_PENDING;
    if (!self->error)
        return AWC_STATUS_SUCCEEDED;
    return self->error->cancelled ? AWC_STATUS_CANCELLED : AWC_STATUS_FAULTED;
}
