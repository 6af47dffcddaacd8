/* ValueTask: a handle that is consumed once, and holds the result itself if the method never
 * suspended. Its three builders differ only in where the box comes from. */
#ifndef AWRT_VALUE_TASK_H
#define AWRT_VALUE_TASK_H

#include "task.h"

AWRT_BEGIN_C

/* On the heap: no allocation without a suspension, and one with. */
#define AWRT_VALUE_TASK(name, T, ...)                                                              \
    AWRT_VALUE_TASK_(name, T, , (void)0, awrt_block_from_heap(size), __VA_ARGS__)

/* From the thread's cache, whatever the allocator: no allocation once that is warm. */
#define AWRT_POOLED_TASK(name, T, ...)                                                             \
    AWRT_VALUE_TASK_(name, T, , (void)0, awrt_block_from_cache(size), __VA_ARGS__)

/* In the storage that the caller offered: no allocation at all. */
#define AWRT_STORED_TASK(name, T, ...)                                                             \
    AWRT_VALUE_TASK_(name, T, awrt_storage *storage;                                               \
                     , builder->storage = awrt_storage_accept(),                                   \
                     awrt_block_from_storage(builder->storage, size), __VA_ARGS__)

/* Declares storage for one call at a time of `method`: AWRT_STORAGE(room, read_page); */
#define AWRT_STORAGE(variable, method) AWRT_STORAGE_OF_SIZE(variable, sizeof(method##_frame))
#define AWRT_STORAGE_OF_SIZE(variable, machine_size)                                               \
    struct {                                                                                       \
        awrt_storage head;                                                                         \
        unsigned char bytes[sizeof(awrt_promise) + (machine_size)];                                \
    } variable = {{sizeof(awrt_promise) + (machine_size), false}, {0}}

extern AWRT_THREAD_LOCAL awrt_storage *awrt_offered_storage;

/* Gives `storage` to the next stored method that this thread calls. It must stay where it is until
 * the task has been read, or else until awrt_storage_in_use is false. */
AWRT_INLINE void awrt_storage_offer(awrt_storage *storage)
{
    awrt_offered_storage = storage;
}

AWRT_INLINE bool awrt_storage_in_use(awrt_storage *storage)
{
    return atomic_load_explicit(&storage->in_use, memory_order_acquire);
}

AWRT_INLINE awrt_storage *awrt_storage_accept(void)
{
    awrt_storage *storage = awrt_offered_storage;
    awrt_offered_storage = NULL;
    return storage;
}

#define AWRT_VALUE_TASK_(name, T, builder_fields, on_create, block, ...)                           \
    AWRT_RESULT_(name, T, __VA_ARGS__)                                                             \
    AWRT_VALUE_TASK_HANDLE_(name)                                                                  \
    typedef struct name##_builder {                                                                \
        awrt_promise *promise;                                                                     \
        name##_result result;                                                                      \
        builder_fields                                                                             \
    } name##_builder;                                                                              \
    AWRT_INLINE void name##_builder_create(void *bytes)                                            \
    {                                                                                              \
        name##_builder *builder = (name##_builder *)bytes;                                         \
        *builder = AWC_ZERO_(name##_builder);                                                      \
        on_create;                                                                                 \
    }                                                                                              \
    AWRT_INLINE awrt_block name##_builder_block(name##_builder *builder, size_t size)              \
    {                                                                                              \
        (void)builder;                                                                             \
        return block;                                                                              \
    }                                                                                              \
    AWRT_BOXING_AWAIT_(name)                                                                       \
    AWRT_INLINE void name##_builder_finish(name##_builder *builder, const name##_result *result,   \
                                           awc_error *error)                                       \
    {                                                                                              \
        awrt_promise *promise = builder->promise;                                                  \
        if (promise) {                                                                             \
            awrt_promise_store(promise, &name##_result_type, result, error);                       \
            awrt_promise_finish(promise, AWRT_UNIQUE);                                             \
        } else if (error) {                                                                        \
            builder->promise = awrt_promise_finished(                                              \
                name##_builder_block(builder, sizeof *promise), &name##_result_type, NULL, error); \
        } else {                                                                                   \
            builder->result = *result;                                                             \
        }                                                                                          \
    }                                                                                              \
    AWRT_INLINE void name##_builder_task(void *bytes, void *handle)                                \
    {                                                                                              \
        name##_builder *builder = (name##_builder *)bytes;                                         \
        *(name *)handle = AWRT_MAKE(name, builder->promise, builder->result);                      \
    }                                                                                              \
    AWRT_BUILDER_(name, awrt_builder_ignore_box)

/* get_result, wait and drop consume the handle; the others borrow it. */
#define AWRT_VALUE_TASK_HANDLE_(name)                                                              \
    typedef struct name {                                                                          \
        awrt_promise *promise; /* NULL if `result` is the outcome */                               \
        name##_result result;                                                                      \
    } name;                                                                                        \
    AWRT_INLINE bool name##_is_completed(void *bytes)                                              \
    {                                                                                              \
        name *handle = (name *)bytes;                                                              \
        return !handle->promise || awrt_promise_is_readable(handle->promise);                      \
    }                                                                                              \
    AWRT_INLINE awc_error *name##_get_result(void *bytes, name##_result *result)                   \
    {                                                                                              \
        name *handle = (name *)bytes;                                                              \
        if (handle->promise)                                                                       \
            return awrt_promise_read(handle->promise, AWRT_UNIQUE, &name##_result_type, result);   \
        if (result)                                                                                \
            *result = handle->result;                                                              \
        else                                                                                       \
            name##_result_release(&handle->result);                                                \
        return NULL;                                                                               \
    }                                                                                              \
    AWRT_AWAITERS_(name, AWRT_UNIQUE)                                                              \
    AWRT_INLINE awc_error *name##_wait(name handle, name##_result *result)                         \
    {                                                                                              \
        if (handle.promise)                                                                        \
            awrt_promise_wait(handle.promise);                                                     \
        return name##_get_result(&handle, result);                                                 \
    }                                                                                              \
    AWRT_INLINE void name##_drop(name handle)                                                      \
    {                                                                                              \
        if (handle.promise)                                                                        \
            awrt_promise_release(handle.promise);                                                  \
        else                                                                                       \
            name##_result_release(&handle.result);                                                 \
    }                                                                                              \
    AWRT_INLINE awc_status name##_status(name handle)                                              \
    {                                                                                              \
        return handle.promise ? awrt_promise_status(handle.promise) : AWC_STATUS_SUCCEEDED;        \
    }

AWRT_END_C

#endif
