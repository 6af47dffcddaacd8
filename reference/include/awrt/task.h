/* Task: a handle that may be cloned and awaited many times, with the builder of .NET Core 2.1,
 * where the task is also the box and the continuation, so that a call allocates once. */
#ifndef AWRT_TASK_H
#define AWRT_TASK_H

#include "builder.h"
#include "cancellation.h"
#include "yield.h"

AWRT_BEGIN_C

/* Called with a finished task's result, or else its error; both are borrowed. */
typedef awc_error *awrt_then_fn(void *argument, const void *result, awc_error *error);

/* Each borrows the handles that it is given, and returns a new one. The typed forms are below. */
awrt_promise *awrt_promise_continue_with(awrt_promise *promise, awrt_then_fn *then, void *argument);
awrt_promise *awrt_promise_when_all(awrt_promise *const *promises, size_t count);
awrt_promise *awrt_promise_when_any(awrt_promise *const *promises, size_t count);
awrt_promise *awrt_promise_with_cancellation(awrt_promise *promise, awrt_token *token);
awrt_promise *awrt_promise_with_timeout(awrt_promise *promise, uint32_t milliseconds);
/* Blocks until `promise` has finished. */
void awrt_promise_wait(awrt_promise *promise);

AWRT_INLINE void awrt_task_link_finish(awrt_promise **link, const awrt_result_type *type,
                                       const void *result, awc_error *error)
{
    awrt_promise *promise = *link;
    if (promise) {
        awrt_promise_store(promise, type, result, error);
        awrt_promise_finish(promise, AWRT_SHARED);
    } else {
        awrt_block block = awrt_block_from_heap(sizeof(awrt_promise) + type->size);
        *link = awrt_promise_finished(block, type, result, error);
    }
}

/* Defines the task type `name`, whose result is a T: AWRT_TASK(int_task, int, AWRT_PLAIN). */
#define AWRT_TASK(name, T, ...)                                                                    \
    AWRT_TASK_HANDLE_(name, T, __VA_ARGS__)                                                        \
    AWRT_TASK_BUILDER_(name)                                                                       \
    AWRT_TASK_COMBINATORS_(name)

#define AWRT_TASK_BUILDER_(name)                                                                   \
    typedef struct name##_builder {                                                                \
        awrt_promise *promise;                                                                     \
    } name##_builder;                                                                              \
    AWRT_INLINE void name##_builder_create(void *builder)                                          \
    {                                                                                              \
        ((name##_builder *)builder)->promise = NULL;                                               \
    }                                                                                              \
    AWRT_INLINE awrt_block name##_builder_block(name##_builder *builder, size_t size)              \
    {                                                                                              \
        (void)builder;                                                                             \
        return awrt_block_from_heap(size);                                                         \
    }                                                                                              \
    AWRT_BOXING_AWAIT_(name)                                                                       \
    AWRT_INLINE void name##_builder_finish(name##_builder *builder, const name##_result *result,   \
                                           awc_error *error)                                       \
    {                                                                                              \
        awrt_task_link_finish(&builder->promise, &name##_result_type, result, error);              \
    }                                                                                              \
    AWRT_INLINE void name##_builder_task(void *builder, void *handle)                              \
    {                                                                                              \
        ((name *)handle)->promise = ((name##_builder *)builder)->promise;                          \
    }                                                                                              \
    AWRT_BUILDER_(name, awrt_builder_ignore_box)

/* get_result, wait and drop consume the handle; the others borrow it. */
#define AWRT_TASK_HANDLE_(name, T, ...)                                                            \
    AWRT_RESULT_(name, T, __VA_ARGS__)                                                             \
    typedef struct name {                                                                          \
        awrt_promise *promise;                                                                     \
    } name;                                                                                        \
    AWRT_INLINE bool name##_is_completed(void *handle)                                             \
    {                                                                                              \
        return awrt_promise_is_readable(((name *)handle)->promise);                                \
    }                                                                                              \
    AWRT_INLINE awc_error *name##_get_result(void *handle, name##_result *result)                  \
    {                                                                                              \
        return awrt_promise_read(((name *)handle)->promise, AWRT_SHARED, &name##_result_type,      \
                                 result);                                                          \
    }                                                                                              \
    AWRT_AWAITERS_(name, AWRT_SHARED)                                                              \
    AWRT_INLINE awc_error *name##_wait(name handle, name##_result *result)                         \
    {                                                                                              \
        awrt_promise_wait(handle.promise);                                                         \
        return name##_get_result(&handle, result);                                                 \
    }                                                                                              \
    AWRT_INLINE void name##_drop(name handle)                                                      \
    {                                                                                              \
        awrt_promise_release(handle.promise);                                                      \
    }                                                                                              \
    AWRT_INLINE name name##_clone(name handle)                                                     \
    {                                                                                              \
        return AWRT_MAKE(name, awrt_promise_retain(handle.promise));                               \
    }                                                                                              \
    AWRT_INLINE awc_status name##_status(name handle)                                              \
    {                                                                                              \
        return awrt_promise_status(handle.promise);                                                \
    }                                                                                              \
    AWRT_INLINE unsigned name##_id(name handle)                                                    \
    {                                                                                              \
        return awrt_promise_id(handle.promise);                                                    \
    }

#define AWRT_TASK_COMBINATORS_(name)                                                               \
    /* Runs `then` on the pool once `task` has finished, however it did. */                        \
    AWRT_INLINE awrt_task name##_continue_with(name handle, awrt_then_fn *then, void *argument)    \
    {                                                                                              \
        return AWRT_MAKE(awrt_task, awrt_promise_continue_with(handle.promise, then, argument));   \
    }                                                                                              \
    /* Waits for every task. Fails with the first fault among them, or else cancellation. */       \
    AWRT_INLINE awrt_task name##_when_all(const name *tasks, size_t count)                         \
    {                                                                                              \
        return AWRT_MAKE(awrt_task, awrt_promise_when_all((awrt_promise *const *)tasks, count));   \
    }                                                                                              \
    /* Gives the index of the first to finish, however it did. */                                  \
    AWRT_INLINE awrt_index_task name##_when_any(const name *tasks, size_t count)                   \
    {                                                                                              \
        return AWRT_MAKE(awrt_index_task,                                                          \
                         awrt_promise_when_any((awrt_promise *const *)tasks, count));              \
    }                                                                                              \
    /* Waits for the task, and fails as it does; or is cancelled with the token, if that is first. \
     */                                                                                            \
    AWRT_INLINE awrt_task name##_with_cancellation(name handle, awrt_token *token)                 \
    {                                                                                              \
        return AWRT_MAKE(awrt_task, awrt_promise_with_cancellation(handle.promise, token));        \
    }                                                                                              \
    /* Likewise, but fails with ETIMEDOUT if the time is up first. The task itself goes on. */     \
    AWRT_INLINE awrt_task name##_with_timeout(name handle, uint32_t milliseconds)                  \
    {                                                                                              \
        return AWRT_MAKE(awrt_task, awrt_promise_with_timeout(handle.promise, milliseconds));      \
    }                                                                                              \
    /* name_run(work, argument) runs `work` on the pool, with the caller's async locals. */        \
    typedef awc_error *name##_work(void *argument, name##_result *result);                         \
    AWC_ASYNC_AS(static inline, AWC_STRUCT_MACHINE, name, name##_run,                              \
                 AWC_PARAMS((name##_work *, work), (void *, argument)), AWC_AWAITS(awrt_yield),    \
                 AWC_LOCALS(name##_result result;))                                                \
    {                                                                                              \
        AWC_AWAIT(awrt_yield, awrt_yield_to_pool(), NULL);                                         \
        awc_error *error = self->work(self->argument, &self->result);                              \
        if (error)                                                                                 \
            AWC_THROW(error);                                                                      \
        AWC_RETURN(self->result);                                                                  \
    }                                                                                              \
    AWC_END_ASYNC

/* The task without a result, and that of WhenAny. The combinators of each need both. */
AWRT_TASK_HANDLE_(awrt_task, awc_void, AWRT_PLAIN)
AWRT_TASK_BUILDER_(awrt_task)
AWRT_TASK_HANDLE_(awrt_index_task, size_t, AWRT_PLAIN)
AWRT_TASK_BUILDER_(awrt_index_task)
AWRT_TASK_COMBINATORS_(awrt_task)
AWRT_TASK_COMBINATORS_(awrt_index_task)

AWRT_END_C

#endif
