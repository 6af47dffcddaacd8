/* The steps that the builders share. A builder's link to its task is one pointer, which is NULL
 * until the method first suspends or ends. */
#ifndef AWRT_BUILDER_H
#define AWRT_BUILDER_H

#include "promise.h"

AWRT_BEGIN_C

/* Runs the method up to its first suspension. What it does to the contexts stays inside it. */
AWRT_INLINE void awrt_builder_start(void *builder, void *machine, const awc_machine *type)
{
    (void)builder;
    awrt_ambient outer = awrt_scope_enter();
    type->move_next(machine);
    awrt_scope_leave(outer);
}

/* For a builder that never asks for SetStateMachine. */
AWRT_INLINE void awrt_builder_ignore_box(void *builder, void *boxed)
{
    (void)builder;
    (void)boxed;
}

/* The size of a promise that holds first the machine and then the result. */
AWRT_INLINE size_t awrt_box_size(const awc_machine *type, const awrt_result_type *result)
{
    return sizeof(awrt_promise) + (type->size > result->size ? type->size : result->size);
}

/* A wide load of fields that were stored a moment ago stalls the processor. clang avoids it by
 * keeping a small frame in registers; gcc does so only for a copy that is made piece by piece. */
AWRT_INLINE void awrt_machine_move(void *to, const void *from, size_t size)
{
#ifndef __clang__
    if (__builtin_constant_p(size) && size <= 128 && size % sizeof(int) == 0) {
#pragma GCC unroll 32
        for (size_t i = 0; i < size; i += sizeof(int))
            memcpy((char *)to + i, (const char *)from + i, sizeof(int));
        return;
    }
#endif
    memcpy(to, from, size);
}

/* An await method that has set awrt_await_is_failing makes the await throw awrt_out_of_memory(). */
AWRT_COLD awc_error *awrt_builder_await_error(bool completed);
#undef AWC_SUSPEND_FAILED
#undef AWC_SUSPEND_ERROR
#define AWC_SUSPEND_FAILED() AWRT_RARELY(awrt_await_is_failing)
#define AWC_SUSPEND_ERROR(completed) awrt_builder_await_error(completed)

/* Moves the machine into a new promise in `block`. Returns NULL if there is no memory: the await
 * then throws. */
AWRT_INLINE awrt_promise *awrt_builder_box(awrt_promise **link, awrt_block block, void *machine,
                                           const awc_machine *type)
{
    awrt_promise *box = awrt_promise_init(block);
    if (AWRT_RARELY(!box)) {
        awrt_await_is_failing = true;
        return NULL;
    }
    /* Link first, copy second. A struct machine holds the builder, and both copies need the link:
     * the one on the stack gives the caller its task, and the one in the box finishes it. */
    *link = box;
    box->move_next = type->move_next;
    awrt_machine_move(box->payload, machine, type->size);
    return box;
}

/* The continuation of every boxed method. */
void awrt_box_resume(void *box);

/* The builder flows the context itself, so this serves for both kinds of awaiter. */
AWRT_INLINE void awrt_builder_suspend(awrt_promise *box, void *awaiter, awc_subscribe_fn *subscribe)
{
    box->context = awrt_context_capture();
    subscribe(awaiter, AWRT_MAKE(awc_continuation, awrt_box_resume, box));
    /* An await inside that call has dealt with its own failure, so the method need not look. */
    if (awrt_await_is_failing)
        __builtin_unreachable();
}

/* A finished promise in `block`, for a method that never suspended. */
AWRT_INLINE awrt_promise *awrt_promise_finished(awrt_block block, const awrt_result_type *type,
                                                const void *result, awc_error *error)
{
    awrt_promise *promise = awrt_promise_init(block);
    if (AWRT_RARELY(!promise)) {
        awrt_outcome_release(type, result, error);
        return awrt_promise_out_of_memory();
    }
    awrt_promise_store(promise, type, result, error);
    atomic_init(&promise->state, AWRT_FINISHED);
    return promise;
}

/* The macros below make the typed names that async.h looks for. */

/* The last argument of a task type's macro: AWRT_PLAIN, or the result's `copy, release`. */
#define AWRT_PLAIN NULL, NULL

#define AWRT_RESULT_(name, T, ...)                                                                 \
    typedef T name##_result;                                                                       \
    AWC_ASSERT_(alignof(T) <= alignof(max_align_t), "the result is over-aligned");                 \
    static const awrt_result_type name##_result_type = {sizeof(T), __VA_ARGS__};                   \
    AWRT_INLINE void name##_result_release(name##_result *result)                                  \
    {                                                                                              \
        awrt_outcome_release(&name##_result_type, result, NULL);                                   \
    }

/* Needs name_builder_await and name_builder_finish. */
#define AWRT_BUILDER_(name, set_state_machine)                                                     \
    AWRT_INLINE void name##_builder_start(void *builder, void *machine, const awc_machine *type)   \
    {                                                                                              \
        awrt_builder_start(builder, machine, type);                                                \
    }                                                                                              \
    AWRT_AWAIT_METHOD_(name, await_on_completed)                                                   \
    AWRT_AWAIT_METHOD_(name, await_unsafe_on_completed)                                            \
    AWRT_INLINE void name##_builder_set_result(void *builder, const name##_result *result)         \
    {                                                                                              \
        name##_builder_finish((name##_builder *)builder, result, NULL);                            \
    }                                                                                              \
    AWRT_INLINE void name##_builder_set_exception(void *builder, awc_error *error)                 \
    {                                                                                              \
        if (!error)                                                                                \
            abort();                                                                               \
        name##_builder_finish((name##_builder *)builder, NULL, error);                             \
    }                                                                                              \
    AWRT_INLINE void name##_builder_set_state_machine(void *builder, void *boxed)                  \
    {                                                                                              \
        set_state_machine(builder, boxed);                                                         \
    }

#define AWRT_AWAIT_METHOD_(name, method)                                                           \
    AWRT_INLINE void name##_builder_##method(void *builder, void *awaiter,                         \
                                             awc_subscribe_fn *subscribe, void *machine,           \
                                             const awc_machine *type)                              \
    {                                                                                              \
        name##_builder_await((name##_builder *)builder, awaiter, subscribe, machine, type);        \
    }

/* The one-allocation await, for a builder with a `promise` and a name_builder_block. */
#define AWRT_BOXING_AWAIT_(name)                                                                   \
    AWRT_INLINE void name##_builder_await(name##_builder *builder, void *awaiter,                  \
                                          awc_subscribe_fn *subscribe, void *machine,              \
                                          const awc_machine *type)                                 \
    {                                                                                              \
        awrt_promise *box = builder->promise;                                                      \
        if (!box) {                                                                                \
            size_t size = awrt_box_size(type, &name##_result_type);                                \
            box = awrt_builder_box(&builder->promise, name##_builder_block(builder, size),         \
                                   machine, type);                                                 \
        }                                                                                          \
        if (box)                                                                                   \
            awrt_builder_suspend(box, awaiter, subscribe);                                         \
    }

/* Makes a handle with a `promise` awaitable as `name`, and as name_anywhere, which is C#'s
 * ConfigureAwait(false). Needs name_is_completed and name_get_result. */
#define AWRT_AWAITERS_(name, sharing)                                                              \
    AWRT_SUBSCRIPTIONS_(name, sharing, AWRT_RETURN_TO_SYNC)                                        \
    typedef name name##_anywhere;                                                                  \
    AWRT_SUBSCRIPTIONS_(name##_anywhere, sharing, 0)                                               \
    AWRT_INLINE bool name##_anywhere_is_completed(void *handle)                                    \
    {                                                                                              \
        return name##_is_completed(handle);                                                        \
    }                                                                                              \
    AWRT_INLINE awc_error *name##_anywhere_get_result(void *handle, name##_result *result)         \
    {                                                                                              \
        return name##_get_result(handle, result);                                                  \
    }

#define AWRT_SUBSCRIPTIONS_(name, sharing, options)                                                \
    __attribute__((unused)) static inline void name##_on_completed(void *handle,                   \
                                                                   awc_continuation continuation)  \
    {                                                                                              \
        awrt_promise_subscribe(((name *)handle)->promise, sharing, continuation,                   \
                               (options) | AWRT_FLOW_CONTEXT);                                     \
    }                                                                                              \
    static inline void name##_unsafe_on_completed(void *handle, awc_continuation continuation)     \
    {                                                                                              \
        awrt_promise_subscribe(((name *)handle)->promise, sharing, continuation, options);         \
    }                                                                                              \
    AWC_CRITICAL_AWAITER(name)

AWRT_END_C

#endif
