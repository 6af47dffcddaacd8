/* Task with the builder of .NET Framework. A call that suspends makes four objects: the task, the
 * boxed machine, a runner that holds the context, and the delegate that the awaiter is given. */
#ifndef AWRT_FRAMEWORK_TASK_H
#define AWRT_FRAMEWORK_TASK_H

#include "task.h"

AWRT_BEGIN_C

typedef struct awrt_framework_builder {
    awrt_promise *promise;
    void *boxed; /* the machine on the heap */
} awrt_framework_builder;

void awrt_framework_await(awrt_framework_builder *builder, size_t result_size, void *awaiter,
                          awc_subscribe_fn *subscribe, void *machine, const awc_machine *type);
void awrt_framework_set_state_machine(void *builder, void *boxed);
void awrt_framework_finish(awrt_framework_builder *builder, const awrt_result_type *type,
                           const void *result, awc_error *error);

#define AWRT_FRAMEWORK_TASK(name, T, ...)                                                          \
    AWRT_TASK_HANDLE_(name, T, __VA_ARGS__)                                                        \
    typedef awrt_framework_builder name##_builder;                                                 \
    AWRT_INLINE void name##_builder_create(void *builder)                                          \
    {                                                                                              \
        *(name##_builder *)builder = AWRT_MAKE(name##_builder, NULL, NULL);                        \
    }                                                                                              \
    AWRT_INLINE void name##_builder_await(name##_builder *builder, void *awaiter,                  \
                                          awc_subscribe_fn *subscribe, void *machine,              \
                                          const awc_machine *type)                                 \
    {                                                                                              \
        awrt_framework_await(builder, sizeof(T), awaiter, subscribe, machine, type);               \
    }                                                                                              \
    AWRT_INLINE void name##_builder_finish(name##_builder *builder, const name##_result *result,   \
                                           awc_error *error)                                       \
    {                                                                                              \
        awrt_framework_finish(builder, &name##_result_type, result, error);                        \
    }                                                                                              \
    AWRT_INLINE void name##_builder_task(void *builder, void *handle)                              \
    {                                                                                              \
        ((name *)handle)->promise = ((name##_builder *)builder)->promise;                          \
    }                                                                                              \
    AWRT_BUILDER_(name, awrt_framework_set_state_machine)                                          \
    AWRT_TASK_COMBINATORS_(name)

AWRT_END_C

#endif
