/* A small source with combinators and a token, and a mutant of each. */
#include <awaitcheck/plugin.h>
#include <stdatomic.h>
#include <stdlib.h>

#define CELL(task) (*(cell **)(task))

enum {
    DONE = 1,
    AWAITED = 2,
};

typedef struct cell {
    atomic_int references, flags;
    atomic_bool claimed;
    awc_continuation waiter;
    awc_value value;
    awc_error *error;
} cell;

static void release(void *source)
{
    cell *self = source;
    if (atomic_fetch_sub(&self->references, 1) > 1)
        return;
    awc_value_release(&self->value);
    awc_error_release(self->error);
    free(self);
}

static void drop(void *task)
{
    release(CELL(task));
}

static void *create(void *task)
{
    CELL(task) = calloc(1, sizeof(cell));
    atomic_init(&CELL(task)->references, 2);
    return CELL(task);
}

static bool finish(cell *self, bool has_claimed, awc_value value, awc_error *error)
{
    if (!has_claimed) {
        awc_value_release(&value);
        awc_error_release(error);
        return false;
    }
    self->value = value;
    self->error = error;
    if (atomic_fetch_or(&self->flags, DONE) == AWAITED)
        self->waiter.run(self->waiter.argument);
    return true;
}

static bool claim(cell *self)
{
    return !atomic_exchange(&self->claimed, true);
}

static bool try_set_result(void *source, const awc_value *value)
{
    return finish(source, claim(source), *value, NULL);
}

static bool try_set_result_in_two_steps(void *source, const awc_value *value)
{
    bool was_claimed = ((cell *)source)->claimed;
    ((cell *)source)->claimed = true;
    return finish(source, !was_claimed, *value, NULL);
}

static bool try_set_exception(void *source, awc_error *error)
{
    return finish(source, claim(source), (awc_value){{0}}, error);
}

static void set_result(void *source, const awc_value *value)
{
    try_set_result(source, value);
    release(source);
}

static void set_exception(void *source, awc_error *error)
{
    try_set_exception(source, error);
    release(source);
}

static bool is_completed(void *task)
{
    return atomic_load(&CELL(task)->flags) & DONE;
}

static void on_completed(void *task, awc_continuation waiter)
{
    cell *self = CELL(task);
    self->waiter = waiter;
    if (atomic_fetch_or(&self->flags, AWAITED) & DONE)
        waiter.run(waiter.argument);
}

static awc_error *get_result(void *task, awc_value *value)
{
    awc_error *error = awc_error_retain(CELL(task)->error);
    *value = awc_value_copy(&CELL(task)->value);
    drop(task);
    return error;
}

typedef struct join join;
typedef struct part {
    join *owner;
    cell *task;
    awc_value result;
    awc_error *error;
} part;

struct join {
    awc_combined_fn *combined;
    void *observer;
    size_t count;
    atomic_size_t left;
    bool (*is_last)(join *self);
    part parts[];
};

static bool counts_down(join *self)
{
    return atomic_fetch_sub(&self->left, 1) == 1;
}

static bool counts_down_in_two_steps(join *self)
{
    size_t left = self->left - 1;
    self->left = left;
    return left == 0;
}

static void leave(join *self)
{
    if (!self->is_last(self))
        return;
    awc_value results[self->count + 1];
    awc_error *error = NULL;
    for (size_t i = 0; i < self->count; i++) {
        results[i] = self->parts[i].result;
        if (error)
            awc_error_release(self->parts[i].error);
        else
            error = self->parts[i].error;
    }
    self->combined(self->observer, results, self->count, error);
    free(self);
}

static void part_finished(void *argument)
{
    part *self = argument;
    self->error = get_result(&self->task, &self->result);
    leave(self->owner);
}

static void start_join(join model, cell **tasks, bool is_reversed)
{
    join *self = calloc(1, sizeof *self + model.count * sizeof(part));
    *self = model;
    atomic_init(&self->left, model.count + 1);
    for (size_t i = 0; i < model.count; i++) {
        self->parts[i] = (part){self, tasks[is_reversed ? model.count - 1 - i : i]};
        on_completed(&self->parts[i].task, (awc_continuation){part_finished, &self->parts[i]});
    }
    leave(self);
}

static void when_all(void *tasks, size_t count, awc_combined_fn *combined, void *observer)
{
    start_join((join){combined, observer, count, .is_last = counts_down}, tasks, false);
}

static void when_all_reversed(void *tasks, size_t count, awc_combined_fn *combined, void *observer)
{
    start_join((join){combined, observer, count, .is_last = counts_down}, tasks, true);
}

static void when_all_racy(void *tasks, size_t count, awc_combined_fn *combined, void *observer)
{
    start_join((join){combined, observer, count, .is_last = counts_down_in_two_steps}, tasks,
               false);
}

static void *token_create(void)
{
    return malloc(1);
}

static void token_cancel(void *token)
{
    (void)token;
}

static void ignoring_its_token(void *task, void *token, awc_combined_fn *combined, void *observer)
{
    (void)token;
    when_all(task, 1, combined, observer);
}

#define SOURCE                                                                                     \
    .task_size = sizeof(cell *), .is_completed = is_completed, .on_completed = on_completed,       \
    .get_result = get_result, .drop = drop, .source_create = create,                               \
    .source_set_result = set_result, .source_set_exception = set_exception
#define TRIES(for_result)                                                                          \
    .source_try_set_result = (for_result), .source_try_set_exception = try_set_exception,          \
    .source_drop = release

static const awc_task_type sound = {"sound", SOURCE, TRIES(try_set_result), .when_all = when_all};
static const awc_task_type racy_claim = {"claims_in_two_steps", SOURCE,
                                         TRIES(try_set_result_in_two_steps)};
static const awc_task_type reversed = {"reverses_results", SOURCE, .when_all = when_all_reversed};
static const awc_task_type racy_join = {"counts_in_two_steps", SOURCE, .when_all = when_all_racy};
static const awc_task_type slow_any = {"any_waits_for_all", SOURCE, .when_any = when_all};
static const awc_task_type deaf = {
    "ignores_its_token",          SOURCE,
    .token_create = token_create, .token_cancel = token_cancel,
    .token_drop = free,           .with_cancellation = ignoring_its_token};
static const awc_task_type partial = {"lacks_token_members", SOURCE,
                                      .with_cancellation = ignoring_its_token};

AWC_PLUGIN(&sound, &racy_claim, &reversed, &racy_join, &slow_any, &deaf, &partial);
