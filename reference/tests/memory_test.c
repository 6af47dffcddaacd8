/* Each allocation of each operation fails in turn. The result is right or ENOMEM, with no leak. */
#include "scenario.h"

AWRT_FRAMEWORK_TASK(framework, int, AWRT_PLAIN)
AWRT_POOLED_TASK(pooled, int, AWRT_PLAIN)

static void sweep(awc_error *(*operation)(void))
{
    for (size_t allowed = 0;; allowed++) {
        allocation_limit = allocations + allowed;
        int code = code_of(operation());
        allocation_limit = SIZE_MAX;
        awrt_shutdown();
        CHECK(live_blocks == 0);
        CHECK(code == ENOMEM || (code == 0 && allowed > 0));
        if (code == 0)
            return;
    }
}

#define SWEPT(name)                                                                                \
    static awc_error *name##_once(void);                                                           \
    SCENARIO(memory, name)                                                                         \
    {                                                                                              \
        sweep(name##_once);                                                                        \
    }                                                                                              \
    static awc_error *name##_once(void)

#define SWEEP_BUILDER(type)                                                                        \
    AWC_ASYNC(type, type##_method, AWC_PARAMS((gate, awaited)), AWC_AWAITS(gate), AWC_NO_LOCALS)   \
    {                                                                                              \
        AWC_AWAIT(gate, self->awaited, NULL);                                                      \
        AWC_RETURN(5);                                                                             \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    SWEPT(type##_is_built)                                                                         \
    {                                                                                              \
        awc_error *error = type##_wait(type##_method(NULL), NULL);                                 \
        awc_continuation waiter = {NULL, NULL};                                                    \
        type handle = type##_method(&waiter);                                                      \
        if (waiter.run)                                                                            \
            fire(&waiter);                                                                         \
        awc_error *later = type##_wait(handle, NULL);                                              \
        return error ? error : later;                                                              \
    }

SWEEP_BUILDER(int_task)
SWEEP_BUILDER(framework)
SWEEP_BUILDER(pooled)

AWC_ASYNC(awrt_task, await_it, AWC_PARAMS((int_task, awaited)), AWC_AWAITS(int_task), AWC_NO_LOCALS)
{
    AWC_AWAIT(int_task, self->awaited, NULL);
}
AWC_END_ASYNC

static awc_error *ignore(void *argument, const void *result, awc_error *error)
{
    (void)argument;
    (void)result;
    return awc_error_retain(error);
}

/* All but the first of the three that wait for one task need memory to subscribe. */
SWEPT(combinators)
{
    int_task_source source = int_task_source_create(AWRT_CONTINUE_INLINE);
    int_task tasks[] = {int_task_source_task(source), int_task_source_task(source)};
    awrt_index_task any = int_task_when_any(tasks, 2);
    awrt_task sequel = int_task_continue_with(tasks[0], ignore, NULL);
    awrt_task all = int_task_when_all(tasks, 2);
    int_task_source_set_result(source, 5);
    int_task_source_drop(source);
    int_task_drop(tasks[0]);
    int_task_drop(tasks[1]);

    /* The one error that can arise lives for ever, so there is none to release. */
    awc_error *errors[] = {awrt_index_task_wait(any, NULL), awrt_task_wait(sequel, NULL),
                           awrt_task_wait(all, NULL)};
    return errors[0] ? errors[0] : errors[1] ? errors[1] : errors[2];
}

SCENARIO(memory, an_await_that_cannot_subscribe_throws)
{
    int_task_source source = int_task_source_create(AWRT_CONTINUE_INLINE);
    awrt_task first = await_it(int_task_source_task(source));
    allocation_limit = allocations + 1;
    CHECK(code_of(awrt_task_wait(await_it(int_task_source_task(source)), NULL)) == ENOMEM);
    int_task_source_set_result(source, 5);
    int_task_source_drop(source);
    CHECK(!awrt_task_wait(first, NULL));
}

/* Awaits a task, which it has to let go of, or else an awaiter that is not the runtime's. */
#define UNWINDS(type, kind, name)                                                                  \
    AWC_ASYNC_AS(static, kind, type, name,                                                         \
                 AWC_PARAMS((int_task *, task), (gate, other), (int *, cleanups)),                 \
                 AWC_AWAITS(int_task, gate), AWC_LOCALS(awc_try attempt;))                         \
    {                                                                                              \
        AWC_TRY(attempt)                                                                           \
        {                                                                                          \
            allocation_limit = allocations;                                                        \
            if (self->task)                                                                        \
                AWC_AWAIT(int_task, int_task_clone(*self->task), NULL);                            \
            AWC_AWAIT(gate, self->other, NULL);                                                    \
        }                                                                                          \
        AWC_FINALLY                                                                                \
        {                                                                                          \
            allocation_limit = SIZE_MAX;                                                           \
            AWC_AWAIT(gate, self->other, NULL);                                                    \
            ++*self->cleanups;                                                                     \
        }                                                                                          \
        AWC_END_TRY                                                                                \
        AWC_RETURN((type##_result){0});                                                            \
    }                                                                                              \
    AWC_END_ASYNC

UNWINDS(int_task, AWC_STRUCT_MACHINE, unwind_task)
UNWINDS(int_task, AWC_CLASS_MACHINE, unwind_class)
UNWINDS(framework, AWC_STRUCT_MACHINE, unwind_framework)
UNWINDS(pooled, AWC_STRUCT_MACHINE, unwind_pooled)
UNWINDS(awrt_void, AWC_STRUCT_MACHINE, unwind_void)

#define EXPECT_UNWINDING(type, method, awaited)                                                    \
    do {                                                                                           \
        int cleanups = 0;                                                                          \
        awc_continuation waiter = {NULL, NULL};                                                    \
        type handle = method(awaited, &waiter, &cleanups);                                         \
        fire(&waiter);                                                                             \
        CHECK(code_of(type##_wait(handle, NULL)) == ENOMEM && cleanups == 1);                      \
        awrt_thread_trim();                                                                        \
    } while (0)

static awc_error *awrt_void_wait(awrt_void handle, void *result)
{
    (void)handle;
    (void)result;
    return atomic_exchange(&stray_errors, 0) == 1 ? awrt_out_of_memory() : NULL;
}

SCENARIO(memory, a_method_that_cannot_be_boxed_runs_its_finally_clause)
{
    int_task_source source = int_task_source_create(AWRT_CONTINUE_INLINE);
    int_task pending = int_task_source_task(source);
    int_task *const awaited[] = {&pending, NULL};
    for (size_t i = 0; i < 2; i++) {
        EXPECT_UNWINDING(int_task, unwind_task, awaited[i]);
        EXPECT_UNWINDING(int_task, unwind_class, awaited[i]);
        EXPECT_UNWINDING(framework, unwind_framework, awaited[i]);
        EXPECT_UNWINDING(pooled, unwind_pooled, awaited[i]);
        EXPECT_UNWINDING(awrt_void, unwind_void, awaited[i]);
    }
    int_task_source_set_result(source, 5);
    int_task_source_drop(source);
    int_task_drop(pending);
}

static void read_then_combine(void *handle)
{
    allocation_limit = SIZE_MAX;
    CHECK(!int_task_get_result(handle, NULL));
    CHECK(!awrt_task_wait(awrt_task_when_all(NULL, 0), NULL));
    int_task_source source = int_task_source_create(AWRT_CONTINUE_INLINE);
    int_task shared = int_task_source_task(source);
    int_task_source_set_result(source, 5);
    CHECK(result_of(shared) == 5 && !awrt_subscription_failed());
    int_task_source_drop(source);
}

SCENARIO(memory, a_failed_subscription_to_a_finished_task_fails_nothing_else)
{
    int_task finished = int_task_method(NULL);
    allocation_limit = allocations;
    int_task_on_completed(&finished, (awc_continuation){read_then_combine, &finished});
    CHECK(allocation_limit == SIZE_MAX);
}

SWEPT(timeout)
{
    int_task_source source = int_task_source_create(AWRT_CONTINUE_INLINE);
    int_task task = int_task_source_task(source);
    awrt_task limited = int_task_with_timeout(task, 3600 * 1000);
    int_task_source_set_result(source, 5);
    int_task_source_drop(source);
    int_task_drop(task);
    return awrt_task_wait(limited, NULL);
}

SWEPT(delay)
{
    return awrt_task_wait(awrt_delay(1, NULL), NULL);
}

SWEPT(file)
{
    return awrt_buffer_task_wait(awrt_file_read("/dev/null", 10, NULL), NULL);
}

static awrt_task start_delay(void *unused)
{
    (void)unused;
    return awrt_delay(5, NULL);
}

SWEPT(loop)
{
    awrt_loop *loop = awrt_loop_create();
    awc_error *error = loop ? awrt_loop_run(loop, start_delay, NULL) : awrt_out_of_memory();
    awrt_loop_destroy(loop);
    return error;
}

static void count(void *counter)
{
    ++*(atomic_int *)counter;
}

SCENARIO(memory, work_that_cannot_be_queued_runs_at_once)
{
    atomic_int done = 0;
    allocation_limit = allocations;
    awrt_pool_queue((awc_continuation){count, &done});
    CHECK(done == 1 && awrt_pool_worker_count() == 0);
}

static awrt_task flood(void *done)
{
    awrt_task finished = awrt_task_when_all(NULL, 0);
    allocation_limit = allocations;
    for (int i = 0; i < 200; i++)
        awrt_current.sync->post(awrt_current.sync, (awc_continuation){count, done});
    return finished;
}

SCENARIO(memory, a_full_loop_loses_no_work)
{
    atomic_int done = 0;
    awrt_loop *loop = awrt_loop_create();
    CHECK(!awrt_loop_run(loop, flood, &done) && done == 200);
    awrt_loop_destroy(loop);
}

SWEPT(async_local)
{
    static awrt_local local;
    bool set = awrt_local_set(&local, 5);
    CHECK(awrt_local_get(&local) == (set ? 5 : 0));
    return set ? NULL : awrt_out_of_memory();
}

SCENARIO(memory, an_error_that_cannot_be_made_is_out_of_memory)
{
    allocation_limit = allocations;
    CHECK(AWRT_ERROR(EIO, "failed") == awrt_out_of_memory());
    CHECK(!awrt_token_create() && !awrt_loop_create());
}
