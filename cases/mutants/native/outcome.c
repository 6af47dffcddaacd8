/* Mutants that lose or alter a result, an exception or a notification. */
#include "job.h"

static void set_result_unless_suspended(void *self, const awc_value *value)
{
    if (!has_suspended(self))
        job_set_result(self, value);
}
TASK_TYPE(valueless_never_completes, .table.valueless = true,
          .table.set_result = set_result_unless_suspended)

static void set_default_if_suspended(void *self, const awc_value *value)
{
    job_set_result(self, has_suspended(self) ? NULL : value);
}
TASK_TYPE(loses_late_result, .table.set_result = set_default_if_suspended)

static void notify_unless_zero(job *self)
{
    if (self->error || self->value.words[0])
        job_notify(self);
}
TASK_TYPE(zero_means_pending, .notify = notify_unless_zero)
SOURCE_TYPE(source_zero_means_pending, .notify = notify_unless_zero)

static void resume_and_tell(void *self)
{
    job *own = self;
    own->references++;
    job_resume(own);
    while (!own->done && own->waiter_count)
        job_dispatch(own->waiters[--own->waiter_count], false);
    job_release(own);
}
TASK_TYPE(notifies_when_move_next_returns, .resume = resume_and_tell)

static job *latest;

static void capture_in_static(job *self)
{
    job_capture(self);
    latest = self;
}

static void resume_latest(void *self)
{
    job *own = latest;
    latest = NULL;
    if (own)
        job_resume(own);
}
TASK_TYPE(keeps_call_in_static, .capture = capture_in_static, .resume = resume_latest)

static void ignore_exception(void *self, awc_error *error)
{
    awc_error_release(error);
}
TASK_TYPE(empty_set_exception, .table.set_exception = ignore_exception)
SOURCE_TYPE(source_ignores_exception, .table.source_set_exception = ignore_exception)

static void swallow_early_exception(void *self, awc_error *error)
{
    job_set_exception(self, has_suspended(self) ? error : NULL);
}
TASK_TYPE(swallows_early_exception, .table.set_exception = swallow_early_exception)

static void ignore_late_exception(void *self, awc_error *error)
{
    (has_suspended(self) ? ignore_exception : job_set_exception)(self, error);
}
TASK_TYPE(loses_late_exception, .table.set_exception = ignore_late_exception)

static void renew_early_cancellation(void *self, awc_error *error)
{
    if (error->cancelled && !has_suspended(self)) {
        awc_error_release(error);
        error = own_error(true);
    }
    job_set_exception(self, error);
}
TASK_TYPE(renews_early_cancellation, .table.set_exception = renew_early_cancellation)

static void ignore_late_cancellation(void *self, awc_error *error)
{
    (error->cancelled ? ignore_late_exception : job_set_exception)(self, error);
}
TASK_TYPE(loses_late_cancellation, .table.set_exception = ignore_late_cancellation)

static awc_status status_without_cancelled(void *task)
{
    awc_status status = job_status(task);
    return status == AWC_STATUS_CANCELLED ? AWC_STATUS_FAULTED : status;
}
TASK_TYPE(cancellation_looks_faulted, .table.status = status_without_cancelled)

/* A short cut: the failure of a task goes straight to the job that awaits it. */
static void notify_or_fail_parent(job *self)
{
    if (self->error && self->waiter_count && self->waiters[0].continuation.run == job_resume)
        job_finish(self->waiters[0].continuation.argument, NULL, awc_error_retain(self->error));
    else
        job_notify(self);
}
TASK_TYPE(fails_parent_directly, .notify = notify_or_fail_parent)

static bool complete_once_resumed(void *task)
{
    return job_is_completed(task) || job_at(task)->suspensions > 1;
}
TASK_TYPE(complete_after_first_resume, .table.is_completed = complete_once_resumed)

static void dispatch_twice(waiter next, bool late)
{
    job_dispatch(next, late);
    job_dispatch(next, late);
}
TASK_TYPE(runs_subscriber_twice, .dispatch = dispatch_twice)

static void notify_unless_cancelled(job *self)
{
    if (self->error && self->error->cancelled)
        self->waiter_count = 0;
    job_notify(self);
}
TASK_TYPE(silent_on_cancellation, .notify = notify_unless_cancelled)

static void subscribe_nothing(void *task, awc_continuation continuation)
{
}
TASK_TYPE(empty_on_completed, .table.on_completed = subscribe_nothing)

static void subscribe_and_abort(void *task, awc_continuation continuation)
{
    abort();
}
TASK_TYPE(aborts_when_awaited, BOTH_SUBSCRIPTIONS(subscribe_and_abort))

static void dispatch_unless_late(waiter next, bool late)
{
    if (!late)
        job_dispatch(next, late);
}
SOURCE_TYPE(source_forgets_late_subscriber, .dispatch = dispatch_unless_late)

static void dispatch_late_inline(waiter next, bool late)
{
    job_dispatch(next, false);
}
TASK_TYPE(runs_late_subscriber_inline, .dispatch = dispatch_late_inline)

static void clone_snapshot(void *task, void *copy)
{
    if (job_is_completed(task))
        job_clone(task, copy);
    else
        *(handle *)copy = (handle){job_new(job_at(task)->design)};
}
TASK_TYPE(copy_is_snapshot, .table.clone = clone_snapshot)

static void notify_under_lock(job *self)
{
    pthread_mutex_lock(&job_lock);
    job_notify(self);
    pthread_mutex_unlock(&job_lock);
}
TASK_TYPE(notifies_under_lock, .notify = notify_under_lock)

typedef struct callback {
    handle task;
    awc_deliver_fn *deliver;
    void *observer;
} callback;

static void call_back(void *argument)
{
    callback own = *(callback *)argument;
    free(argument);
    awc_value value;
    awc_error *error = job_get_result(&own.task, &value);
    own.deliver(own.observer, &value, error);
}

static void then(void *task, awc_deliver_fn *deliver, void *observer)
{
    callback *own = malloc(sizeof *own);
    *own = (callback){*(handle *)task, deliver, observer};
    job_unsafe_on_completed(task, (awc_continuation){call_back, own});
}
static const awc_consumer callbacks[] = {{"then", then}, {NULL}};
TASK_TYPE(with_callback, .table.consumers = callbacks)

static void then_if_suspended(void *task, awc_deliver_fn *deliver, void *observer)
{
    if (job_at(task)->suspensions)
        then(task, deliver, observer);
    else
        job_drop(task);
}
static const awc_consumer late_callbacks[] = {{"then", then_if_suspended}, {NULL}};
TASK_TYPE(callback_misses_early_end, .table.consumers = late_callbacks)

/* No named rule takes this path, which leaves it to the sweep. */
static void ignore_cancellation_after_third(void *self, awc_error *error)
{
    bool hidden = error->cancelled && has_suspended(self) && job_of(self)->suspensions == 3;
    (hidden ? ignore_exception : job_set_exception)(self, error);
}
TASK_TYPE(loses_cancellation_after_third_await,
          .table.set_exception = ignore_cancellation_after_third)
