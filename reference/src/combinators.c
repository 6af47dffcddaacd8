/* ContinueWith, WhenAll, WhenAny and WaitAsync. Each is one block that holds its own handles. */
#include <awrt/source.h>

/* If `run` finds the promise unfinished, there was no memory to subscribe with. */
static void subscribe(awrt_promise *promise, void (*run)(void *), void *argument)
{
    awrt_promise_subscribe(promise, AWRT_SHARED, (awc_continuation){run, argument}, 0);
}

static void finish(awrt_source source, awc_error *error)
{
    awrt_source_finish(source, &awrt_task_result_type, &(awc_void){0}, error);
    awrt_source_drop(source);
}

/* Allocates `size` bytes that begin with a source, and gives a handle to its task. Without memory
 * it returns NULL, and the task has failed. */
static void *combinator_create(size_t size, const awrt_result_type *type, awrt_promise **task)
{
    awrt_source *source = awrt_platform.allocate(size);
    if (!source) {
        *task = awrt_promise_out_of_memory();
        return NULL;
    }
    *source = awrt_source_create(type, AWRT_CONTINUE_INLINE);
    *task = source->promise;
    if (awrt_promise_is_finished(*task)) {
        awrt_platform.free(source);
        return NULL;
    }
    awrt_promise_retain(*task);
    return source;
}

typedef struct sequel {
    awrt_source source;
    awrt_promise *first;
    awrt_context *context;
    awrt_then_fn *then;
    void *argument;
    awc_error *error;
} sequel;

static void sequel_call(void *argument)
{
    sequel *self = argument;
    awc_error *error = awrt_promise_observe(self->first);
    self->error = self->then(self->argument, error ? NULL : self->first->payload, error);
}

static void sequel_end(sequel *self)
{
    sequel ended = *self;
    awrt_platform.free(self);
    awrt_promise_release(ended.first);
    finish(ended.source, ended.error);
}

static void sequel_run(void *argument)
{
    sequel *self = argument;
    awrt_context_run(self->context, (awc_continuation){sequel_call, self});
    sequel_end(self);
}

static void sequel_queue(void *argument)
{
    sequel *self = argument;
    if (awrt_promise_is_finished(self->first)) {
        awrt_platform.queue((awc_continuation){sequel_run, self});
        return;
    }
    if (self->context)
        awrt_context_release(self->context);
    self->error = awrt_out_of_memory();
    sequel_end(self);
}

awrt_promise *awrt_promise_continue_with(awrt_promise *promise, awrt_then_fn *then, void *argument)
{
    awrt_promise *task = NULL;
    sequel *self = combinator_create(sizeof *self, &awrt_task_result_type, &task);
    if (self) {
        *self = (sequel){self->source, awrt_promise_retain(promise), awrt_context_capture(), then,
                         argument};
        subscribe(promise, sequel_queue, self);
    }
    return task;
}

/* WhenAll waits for one task at a time, so it needs no shared counter. It starts from the last,
 * which is likely to finish last: then it is woken once. */
typedef struct join {
    awrt_source source;
    awc_error *error;
    size_t remaining;
    awrt_promise *tasks[];
} join;

/* An earlier task's error replaces a later one's, but a cancellation never replaces a fault. */
static void join_note(join *self, awc_error *error)
{
    if (!error || (error->cancelled && self->error && !self->error->cancelled))
        return;
    awc_error_release(self->error);
    self->error = awc_error_retain(error);
}

static void join_resume(void *argument);

static void join_advance(join *self, bool gave_up)
{
    for (; self->remaining > 0; self->remaining--) {
        awrt_promise *task = self->tasks[self->remaining - 1];
        if (gave_up) {
            join_note(self, awrt_out_of_memory());
        } else if (awrt_promise_is_finished(task)) {
            join_note(self, awrt_promise_observe(task));
        } else {
            subscribe(task, join_resume, self);
            return;
        }
        awrt_promise_release(task);
    }
    awrt_source source = self->source;
    awc_error *error = self->error;
    awrt_platform.free(self);
    finish(source, error);
}

static void join_resume(void *argument)
{
    join *self = argument;
    join_advance(self, !awrt_promise_is_finished(self->tasks[self->remaining - 1]));
}

awrt_promise *awrt_promise_when_all(awrt_promise *const *promises, size_t count)
{
    awrt_promise *task = NULL;
    join *self = combinator_create(sizeof *self + count * sizeof(awrt_promise *),
                                   &awrt_task_result_type, &task);
    if (self) {
        self->error = NULL;
        self->remaining = count;
        for (size_t i = 0; i < count; i++)
            self->tasks[i] = awrt_promise_retain(promises[i]);
        join_advance(self, false);
    }
    return task;
}

/* A subscription cannot be taken back, so a race lives until its last runner has finished. */
typedef struct race race;
typedef struct runner {
    race *owner;
    awrt_promise *task;
} runner;

struct race {
    awrt_source source;
    atomic_size_t running;
    runner runners[];
};

static void runner_arrive(void *argument)
{
    runner *arrived = argument;
    race *self = arrived->owner;
    size_t index = (size_t)(arrived - self->runners);
    awc_error *error = awrt_promise_is_finished(arrived->task) ? NULL : awrt_out_of_memory();
    awrt_promise_release(arrived->task);
    awrt_source_finish(self->source, &awrt_index_task_result_type, &index, error);
    if (atomic_fetch_sub_explicit(&self->running, 1, memory_order_acq_rel) == 1) {
        awrt_source_drop(self->source);
        awrt_platform.free(self);
    }
}

static awrt_promise *index_task_finished(size_t index, awc_error *error)
{
    awrt_promise *task = NULL;
    awrt_task_link_finish(&task, &awrt_index_task_result_type, &index, error);
    return task;
}

awrt_promise *awrt_promise_when_any(awrt_promise *const *promises, size_t count)
{
    if (count == 0)
        return index_task_finished(0, AWRT_ERROR(EINVAL, "WhenAny needs at least one task"));
    for (size_t i = 0; i < count; i++) {
        if (awrt_promise_is_finished(promises[i]))
            return index_task_finished(i, NULL);
    }

    awrt_promise *task = NULL;
    race *self = combinator_create(sizeof *self + count * sizeof(runner),
                                   &awrt_index_task_result_type, &task);
    if (self) {
        atomic_init(&self->running, count);
        for (size_t i = 0; i < count; i++) {
            self->runners[i] = (runner){self, awrt_promise_retain(promises[i])};
            subscribe(promises[i], runner_arrive, &self->runners[i]);
        }
    }
    return task;
}

/* It lives until the task has finished, and the token's callback has run or never will. */
typedef struct guard {
    awrt_source source;
    awrt_promise *task;
    awrt_token *token;
    awrt_registration registration;
    atomic_uint callbacks;
} guard;

static void guard_leave(guard *self, unsigned callbacks)
{
    if (atomic_fetch_sub_explicit(&self->callbacks, callbacks, memory_order_acq_rel) == callbacks) {
        awrt_token_release(self->token);
        awrt_source_drop(self->source);
        awrt_platform.free(self);
    }
}

static void guard_cancelled(void *argument)
{
    guard *self = argument;
    awrt_source_finish(self->source, &awrt_task_result_type, NULL, AWRT_CANCELLED());
    guard_leave(self, 1);
}

static void guard_task_finished(void *argument)
{
    guard *self = argument;
    awc_error *error = awrt_promise_is_finished(self->task)
                           ? awc_error_retain(awrt_promise_observe(self->task))
                           : awrt_out_of_memory();
    awrt_promise_release(self->task);
    bool was_registered = awrt_token_unregister(self->token, &self->registration);
    awrt_source_finish(self->source, &awrt_task_result_type, &(awc_void){0}, error);
    guard_leave(self, was_registered ? 2 : 1);
}

awrt_promise *awrt_promise_with_cancellation(awrt_promise *promise, awrt_token *token)
{
    awrt_promise *task = NULL;
    guard *self = combinator_create(sizeof *self, &awrt_task_result_type, &task);
    if (!self)
        return task;
    self->task = awrt_promise_retain(promise);
    self->token = awrt_token_retain(token);
    atomic_init(&self->callbacks, 2);
    if (!awrt_token_register(token, &self->registration, (awc_continuation){guard_cancelled, self}))
        guard_cancelled(self);
    subscribe(promise, guard_task_finished, self);
    return task;
}
