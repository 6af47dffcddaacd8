/* Shows each of the runtime's builders and awaitables to awaitcheck as a subject. */
#include "combinators.h"
#include "consumers.h"

#include <awrt/async_void.h>
#include <awrt/framework_task.h>
#include <awrt/source.h>
#include <awrt/value_task.h>

/* The library's own definition, with its threads, is left out of the plugin. */
awrt_platform_hooks awrt_platform;

static awrt_local local;
static atomic_bool pooling = true;

static const char *init(const awc_host *host)
{
    awrt_platform = (awrt_platform_hooks){host->allocate, host->free, host->queue,
                                          host->report_unobserved, host->report_unobserved};
    return NULL;
}

static intptr_t local_get(void)
{
    return awrt_local_get(&local);
}

static void local_set(intptr_t value)
{
    if (!awrt_local_set(&local, value))
        abort();
}

static void set_pooling(bool enabled)
{
    atomic_store_explicit(&pooling, enabled, memory_order_relaxed);
    awrt_set_pooling(enabled);
}

static void value_copy(void *to, const void *from)
{
    *(awc_value *)to = awc_value_copy(from);
}

static void value_release(void *result)
{
    awc_value_release(result);
}

AWRT_TASK(task, awc_value, value_copy, value_release)
AWRT_FRAMEWORK_TASK(framework, awc_value, value_copy, value_release)
AWRT_FRAMEWORK_TASK(void_framework, awc_void, AWRT_PLAIN)
AWRT_VALUE_TASK(value, awc_value, value_copy, value_release)
AWRT_VALUE_TASK(void_value, awc_void, AWRT_PLAIN)
AWRT_POOLED_TASK(pooled, awc_value, value_copy, value_release)
AWRT_POOLED_TASK(void_pooled, awc_void, AWRT_PLAIN)
AWRT_STORED_TASK(stored, awc_value, value_copy, value_release)
AWRT_STORED_TASK(void_stored, awc_void, AWRT_PLAIN)
AWRT_SOURCE(task)

/* The kit's methods bring no storage, so the plugin stands in for their caller. */
static AWRT_STORAGE_OF_SIZE(outer_storage, 4096);
static AWRT_STORAGE_OF_SIZE(inner_storage, 4096);

static void create_in_storage(void (*create)(void *builder), void *builder)
{
    if (atomic_load_explicit(&pooling, memory_order_relaxed))
        awrt_storage_offer(awrt_storage_in_use(&outer_storage.head) ? &inner_storage.head
                                                                    : &outer_storage.head);
    create(builder);
}

static void stored_create(void *builder)
{
    create_in_storage(stored_builder_create, builder);
}

static void void_stored_create(void *builder)
{
    create_in_storage(void_stored_builder_create, builder);
}

/* The table has one signature for every type. A valueless one is given no value. */
#define ADAPT_BUILDER(type)                                                                        \
    static void type##_set(void *builder, const awc_value *result)                                 \
    {                                                                                              \
        static const awc_value nothing;                                                            \
        type##_builder_set_result(builder, (const void *)(result ? result : &nothing));            \
    }

#define ADAPT(type)                                                                                \
    ADAPT_BUILDER(type)                                                                            \
    static awc_error *type##_get(void *handle, awc_value *result)                                  \
    {                                                                                              \
        bool valueless = sizeof(type##_result) != sizeof *result;                                  \
        return type##_get_result(handle, valueless ? NULL : (void *)result);                       \
    }                                                                                              \
    static void type##_drop_handle(void *handle)                                                   \
    {                                                                                              \
        type##_drop(*(type *)handle);                                                              \
    }                                                                                              \
    static awc_status type##_handle_status(void *handle)                                           \
    {                                                                                              \
        return type##_status(*(type *)handle);                                                     \
    }

ADAPT(task)
ADAPT(awrt_task)
ADAPT(framework)
ADAPT(void_framework)
ADAPT(value)
ADAPT(void_value)
ADAPT(pooled)
ADAPT(void_pooled)
ADAPT(stored)
ADAPT(void_stored)
ADAPT_BUILDER(awrt_void)

static void clone_handle(void *handle, void *copy)
{
    *(awrt_task *)copy = awrt_task_clone(*(awrt_task *)handle);
}

static void *source_create(void *handle, awrt_source_mode mode)
{
    task_source source = task_source_create(mode);
    *(task *)handle = task_source_task(source);
    return source.untyped.promise;
}

#define ADAPT_SOURCE(prefix, mode)                                                                 \
    static void *prefix##_create(void *handle)                                                     \
    {                                                                                              \
        return source_create(handle, mode);                                                        \
    }                                                                                              \
    static bool prefix##_try_set_result(void *source, const awc_value *result)                     \
    {                                                                                              \
        return task_source_set_result((task_source){{source, mode}}, *result);                     \
    }                                                                                              \
    static bool prefix##_try_set_exception(void *source, awc_error *error)                         \
    {                                                                                              \
        return task_source_set_exception((task_source){{source, mode}}, error);                    \
    }                                                                                              \
    static void prefix##_drop(void *source)                                                        \
    {                                                                                              \
        task_source_drop((task_source){{source, mode}});                                           \
    }                                                                                              \
    static void prefix##_set_result(void *source, const awc_value *result)                         \
    {                                                                                              \
        prefix##_try_set_result(source, result);                                                   \
        prefix##_drop(source);                                                                     \
    }                                                                                              \
    static void prefix##_set_exception(void *source, awc_error *error)                             \
    {                                                                                              \
        prefix##_try_set_exception(source, error);                                                 \
        prefix##_drop(source);                                                                     \
    }

ADAPT_SOURCE(inline_source, AWRT_CONTINUE_INLINE)
ADAPT_SOURCE(queued_source, AWRT_CONTINUE_ASYNCHRONOUSLY)

static void *yield_create(void *handle)
{
    *(awrt_yield *)handle = awrt_yield_now();
    return handle;
}

static awc_error *yield_get(void *handle, awc_value *result)
{
    return awrt_yield_get_result(handle, result);
}

static void yield_drop(void *handle)
{
    (void)handle;
}

#define HOOKS                                                                                      \
    .local_get = local_get, .local_set = local_set, .suppress_flow = awrt_suppress_flow,           \
    .sync_context_swap = awrt_sync_context_swap, .init = init, .shutdown = awrt_thread_trim,       \
    .set_pooling = set_pooling

#define BUILDER(type, create_builder)                                                              \
    .builder_size = sizeof(type##_builder), .create = (create_builder),                            \
    .start = type##_builder_start, .await_on_completed = type##_builder_await_on_completed,        \
    .await_unsafe_on_completed = type##_builder_await_unsafe_on_completed,                         \
    .set_result = type##_set, .set_exception = type##_builder_set_exception,                       \
    .set_state_machine = type##_builder_set_state_machine, HOOKS

#define AWAITER(type)                                                                              \
    .task_size = sizeof(type), .is_completed = type##_is_completed,                                \
    .on_completed = type##_on_completed, .unsafe_on_completed = type##_unsafe_on_completed,        \
    .get_result = type##_get, .drop = type##_drop_handle, .status = type##_handle_status

#define TASK_TYPE(type, create) BUILDER(type, create), .task = type##_builder_task, AWAITER(type)
#define SHARED(ways) .clone = clone_handle, .consumers = (ways)
#define TWIN_OF(generic) .valueless = true, .generic_twin = &(generic)
#define SOURCE(prefix)                                                                             \
    .source_create = prefix##_create, .source_set_result = prefix##_set_result,                    \
    .source_set_exception = prefix##_set_exception,                                                \
    .source_try_set_result = prefix##_try_set_result,                                              \
    .source_try_set_exception = prefix##_try_set_exception, .source_drop = prefix##_drop,          \
    AWAITER(task), SHARED(value_consumers), HOOKS

static const awc_task_type task_type = {
    .name = "Task<T>", TASK_TYPE(task, task_builder_create), SHARED(value_consumers)};
static const awc_task_type void_task_type = {.name = "Task",
                                             TASK_TYPE(awrt_task, awrt_task_builder_create),
                                             SHARED(void_consumers),
                                             TWIN_OF(task_type)};

static const awc_task_type framework_type = {.name = "FrameworkTask<T>",
                                             TASK_TYPE(framework, framework_builder_create),
                                             SHARED(value_consumers)};
static const awc_task_type void_framework_type = {
    .name = "FrameworkTask",
    TASK_TYPE(void_framework, void_framework_builder_create),
    SHARED(void_consumers),
    TWIN_OF(framework_type)};

static const awc_task_type value_type = {.name = "ValueTask<T>",
                                         TASK_TYPE(value, value_builder_create)};
static const awc_task_type void_value_type = {
    .name = "ValueTask", TASK_TYPE(void_value, void_value_builder_create), TWIN_OF(value_type)};

static const awc_task_type pooled_type = {.name = "PooledTask<T>",
                                          TASK_TYPE(pooled, pooled_builder_create)};
static const awc_task_type void_pooled_type = {
    .name = "PooledTask", TASK_TYPE(void_pooled, void_pooled_builder_create), TWIN_OF(pooled_type)};

static const awc_task_type stored_type = {.name = "StoredTask<T>",
                                          TASK_TYPE(stored, stored_create)};
static const awc_task_type void_stored_type = {
    .name = "StoredTask", TASK_TYPE(void_stored, void_stored_create), TWIN_OF(stored_type)};

static const awc_task_type async_void_type = {
    .name = "AsyncVoid", BUILDER(awrt_void, awrt_void_builder_create), .valueless = true};

static const awc_task_type inline_source_type = {.name = "Source<T>",
                                                 SOURCE(inline_source),
                                                 .when_all = combine_all,
                                                 .when_any = combine_any,
                                                 .token_create = token_create,
                                                 .token_cancel = token_cancel,
                                                 .token_drop = token_drop,
                                                 .with_cancellation = combine_with_token};
static const awc_task_type queued_source_type = {.name = "QueuedSource<T>", SOURCE(queued_source)};

static const awc_task_type yield_type = {
    .name = "Yield",
    .valueless = true,
    .task_size = sizeof(awrt_yield),
    .is_completed = awrt_yield_is_completed,
    .on_completed = awrt_yield_on_completed,
    .unsafe_on_completed = awrt_yield_unsafe_on_completed,
    .get_result = yield_get,
    .drop = yield_drop,
    .source_create = yield_create,
    HOOKS,
};

AWC_PLUGIN(&task_type, &void_task_type, &framework_type, &void_framework_type, &value_type,
           &void_value_type, &pooled_type, &void_pooled_type, &stored_type, &void_stored_type,
           &async_void_type, &inline_source_type, &queued_source_type, &yield_type);
