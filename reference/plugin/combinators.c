#include "combinators.h"

#include <awrt/task.h>

/* A combinator's task has no results of its own, so they are read from its inputs. */
typedef struct combination {
    awrt_promise *task;
    bool gives_winner;
    awc_combined_fn *combined;
    void *observer;
    size_t count;
    awrt_promise *inputs[];
} combination;

static combination *combination_create(void *tasks, size_t count, awc_combined_fn *combined,
                                       void *observer)
{
    combination *self = awrt_platform.allocate(sizeof *self + count * sizeof(awrt_promise *));
    if (!self)
        abort();
    *self = (combination){NULL, false, combined, observer, count};
    for (size_t i = 0; i < count; i++)
        self->inputs[i] = ((awrt_task *)tasks)[i].promise;
    return self;
}

static void report(void *argument)
{
    combination *self = argument;
    awc_error *error = awrt_promise_observe(self->task);
    awrt_promise **inputs = self->inputs;
    size_t count = self->count;
    if (!error && self->gives_winner) {
        inputs += *(size_t *)self->task->payload;
        count = 1;
        error = awrt_promise_observe(*inputs);
    }
    awc_value results[count + 1];
    for (size_t i = 0; !error && i < count; i++)
        results[i] = awc_value_copy((const awc_value *)inputs[i]->payload);
    self->combined(self->observer, results, count, awc_error_retain(error));

    for (size_t i = 0; i < self->count; i++)
        awrt_promise_release(self->inputs[i]);
    awrt_promise_release(self->task);
    awrt_platform.free(self);
}

static void await_and_report(combination *self, awrt_promise *task)
{
    self->task = task;
    awrt_promise_subscribe(task, AWRT_SHARED, (awc_continuation){report, self}, 0);
}

void combine_all(void *tasks, size_t count, awc_combined_fn *combined, void *observer)
{
    combination *self = combination_create(tasks, count, combined, observer);
    await_and_report(self, awrt_promise_when_all(self->inputs, count));
}

void combine_any(void *tasks, size_t count, awc_combined_fn *combined, void *observer)
{
    combination *self = combination_create(tasks, count, combined, observer);
    self->gives_winner = true;
    await_and_report(self, awrt_promise_when_any(self->inputs, count));
}

void combine_with_token(void *task, void *token, awc_combined_fn *combined, void *observer)
{
    combination *self = combination_create(task, 1, combined, observer);
    await_and_report(self, awrt_promise_with_cancellation(self->inputs[0], token));
}

void *token_create(void)
{
    return awrt_token_create();
}

void token_cancel(void *token)
{
    awrt_token_cancel(token);
}

void token_drop(void *token)
{
    awrt_token_release(token);
}
