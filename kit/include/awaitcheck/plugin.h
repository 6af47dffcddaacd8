/* The plugin ABI: how a C library shows its task types to awaitcheck. */
#ifndef AWAITCHECK_PLUGIN_H
#define AWAITCHECK_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AWC_ABI_VERSION 1
#define AWC_MAX_BUILDER_SIZE 4096
#define AWC_MAX_TASK_SIZE 1024

/* A counted object. Both functions may be called on any thread. */
typedef struct awc_object awc_object;
struct awc_object {
    void (*retain)(awc_object *object);
    void (*release)(awc_object *object);
};

/* An exception. `cancelled` marks C#'s OperationCanceledException. */
typedef struct awc_error {
    awc_object object;
    bool cancelled;
} awc_error;

/* The result type of the kit's methods. Whoever holds a value owns one reference to `owned`. */
typedef struct awc_value {
    uint64_t words[3];
    awc_object *owned;
} awc_value;

static inline awc_error *awc_error_retain(awc_error *error)
{
    if (error)
        error->object.retain(&error->object);
    return error;
}

static inline void awc_error_release(awc_error *error)
{
    if (error)
        error->object.release(&error->object);
}

static inline awc_value awc_value_copy(const awc_value *value)
{
    if (value->owned)
        value->owned->retain(value->owned);
    return *value;
}

static inline void awc_value_release(awc_value *value)
{
    if (value->owned)
        value->owned->release(value->owned);
}

/* C#'s Action. Run it exactly once; `argument` may be gone afterwards. */
typedef struct awc_continuation {
    void (*run)(void *argument);
    void *argument;
} awc_continuation;

/* An awaiter's OnCompleted or UnsafeOnCompleted. `awaiter` may be a copy on the stack, and the
 * continuation may run, on any thread, before this returns. */
typedef void awc_subscribe_fn(void *awaiter, awc_continuation continuation);

/* Describes a state machine and lives for ever. A machine is moved with memcpy, to memory aligned
 * as malloc's is. A struct machine holds the builder, so moving it copies the builder. A class
 * machine is a pointer to a frame that the lowering owns. */
typedef struct awc_machine {
    size_t size;
    void (*move_next)(void *machine);
    void (*set_state_machine)(void *machine, void *boxed);
} awc_machine;

/* A builder's AwaitOnCompleted or AwaitUnsafeOnCompleted: call `subscribe(awaiter, ...)` once,
 * with a continuation that moves the machine on. `machine` may be on the caller's stack. */
typedef void awc_await_fn(void *builder, void *awaiter, awc_subscribe_fn *subscribe, void *machine,
                          const awc_machine *type);

/* C#'s SynchronizationContext. Every function may be called on any thread. */
typedef struct awc_sync_context awc_sync_context;
struct awc_sync_context {
    void (*post)(awc_sync_context *context, awc_continuation work);
    /* Takes the failure of a fire-and-forget method, and the reference to it. */
    void (*post_error)(awc_sync_context *context, awc_error *error);
    void (*operation_started)(awc_sync_context *context);
    void (*operation_completed)(awc_sync_context *context);
};

typedef enum awc_status {
    AWC_STATUS_PENDING,
    AWC_STATUS_SUCCEEDED,
    AWC_STATUS_FAULTED,
    AWC_STATUS_CANCELLED,
} awc_status;

/* What the kit offers a plugin. Using it is optional; it is valid until `shutdown` returns. */
typedef struct awc_host {
    size_t size;
    void *(*allocate)(size_t size);
    void (*free)(void *block);
    /* The kit's thread pool. It runs work in a fixed order, except in a race. */
    void (*queue)(awc_continuation work);
    /* Takes a failure that nobody will read, and the reference to it. */
    void (*report_unobserved)(awc_error *error);
} awc_host;

/* Takes the outcome from an extra way to consume: `error`, or `value` if that is NULL. Both are
 * moved. Call it once. */
typedef void awc_deliver_fn(void *observer, const awc_value *value, awc_error *error);

/* A way to get a task's outcome other than awaiting it, such as a callback. Consumes the task. */
typedef struct awc_consumer {
    const char *name;
    void (*consume)(void *task, awc_deliver_fn *deliver, void *observer);
} awc_consumer;

/* Takes the outcome of a combinator: `error`, or if that is NULL `count` results, which may be
 * none. They are moved. Call it once, when the combinator's own task has finished. */
typedef void awc_combined_fn(void *observer, const awc_value *results, size_t count,
                             awc_error *error);

/* Consumes `count` tasks, which lie one after the other, each of `task_size` bytes. */
typedef void awc_combine_fn(void *tasks, size_t count, awc_combined_fn *combined, void *observer);

/* One subject. A task type has a builder and an awaiter, a fire-and-forget type only a builder,
 * and a plain awaitable an awaiter and a source. Leave the other parts zero. */
typedef struct awc_task_type {
    const char *name;

    /* The builder. Its bytes start zeroed, own nothing and are never destroyed. Each call makes
     * one `task` and one `set_result` or `set_exception`, in either order, on any copy. */
    size_t builder_size;
    void (*create)(void *builder);
    void (*start)(void *builder, void *machine, const awc_machine *type);
    awc_await_fn *await_on_completed;
    awc_await_fn *await_unsafe_on_completed;
    void (*set_result)(void *builder, const awc_value *value); /* moves the value */
    void (*set_exception)(void *builder, awc_error *error);    /* moves the error */
    void (*task)(void *builder, void *task);                   /* NULL if fire-and-forget */

    /* The awaiter, which is the task itself: a handle that is moved with memcpy, and consumed
     * once, by `get_result` or `drop`. Subscribing borrows it until the continuation runs. */
    size_t task_size;
    bool (*is_completed)(void *task);
    awc_subscribe_fn *on_completed;
    /* Returns the error, or NULL after filling `value`. The caller owns either. */
    awc_error *(*get_result)(void *task, awc_value *value);
    void (*drop)(void *task); /* finished or not */

    /* Everything below is optional. A rule that needs something absent is skipped. */

    bool valueless; /* like C#'s non-generic Task: the kit passes and expects no value */
    const struct awc_task_type *generic_twin; /* of a valueless type: its form with a result */
    void (*set_state_machine)(void *builder, void *boxed);
    awc_subscribe_fn *unsafe_on_completed;
    /* Makes a second handle. It declares that a task may be awaited and read through each. */
    void (*clone)(void *task, void *copy);
    awc_status (*status)(void *task);
    const awc_consumer *consumers; /* ends at a NULL name */

    /* The source. `source_create` fills `task` and returns what one of the other two consumes.
     * Leave those NULL for an awaitable that finishes by itself, such as a yield. */
    void *(*source_create)(void *task);
    void (*source_set_result)(void *source, const awc_value *value);
    void (*source_set_exception)(void *source, awc_error *error);

    /* One async local of the calling thread, 0 when unset. */
    intptr_t (*local_get)(void);
    void (*local_set)(intptr_t value);
    void (*suppress_flow)(bool suppressed);
    /* Makes `context`, which may be NULL, current on this thread; returns the previous one. */
    awc_sync_context *(*sync_context_swap)(awc_sync_context *context);

    /* Runs first, on the thread that runs the cases. Returns NULL, or why it cannot start. */
    const char *(*init)(const awc_host *host);
    void (*shutdown)(void);
    /* Runs what is ready in the library's event loop, without blocking. Returns true while it
     * ran something or has timers or I/O outstanding. */
    bool (*pump)(void);
    /* With false, blocks are freed instead of pooled, so that a late access to one is seen. */
    void (*set_pooling)(bool enabled);

    /* A source that several parties may try to complete; give all three or none. The first two move
     * their outcome in even if they answer false, and leave the source for the third to consume. */
    bool (*source_try_set_result)(void *source, const awc_value *value);
    bool (*source_try_set_exception)(void *source, awc_error *error);
    void (*source_drop)(void *source);

    /* Combinators, over tasks from the source. `when_all` gives every result in order, or none;
     * `when_any` the outcome of the first task to finish. */
    awc_combine_fn *when_all;
    awc_combine_fn *when_any;

    /* Cancellation; give all four or none. `with_cancellation` consumes a task from the source, and
     * gives its outcome, or a cancellation if the token's comes first. It borrows the token, which
     * the kit drops only after the task has finished. `token_cancel` may run on any thread. */
    void *(*token_create)(void);
    void (*token_cancel)(void *token);
    void (*token_drop)(void *token);
    void (*with_cancellation)(void *task, void *token, awc_combined_fn *combined, void *observer);

    /* Runs once on each thread that the kit brings, before that thread does anything else with the
     * library; on the first one, right after `init`. Nothing runs when such a thread ends. */
    void (*init_thread)(void);

    /* Set by <awaitcheck/coroutine.hpp>, in place of the builder, the awaiter and the source. */
    const struct awc_coroutine_type *coroutine;
} awc_task_type;

typedef struct awc_plugin {
    uint32_t abi_version;
    uint32_t type_size;
    const awc_task_type *const *types; /* ends at NULL */
} awc_plugin;

/* The one symbol that a plugin exports. */
extern __attribute__((visibility("default"))) const awc_plugin awc_plugin_entry;

/* Defines the entry from pointers to the plugin's task types: AWC_PLUGIN(&job, &void_job); */
#define AWC_PLUGIN(...)                                                                            \
    static const awc_task_type *const awc_plugin_types[] = {__VA_ARGS__, NULL};                    \
    const awc_plugin awc_plugin_entry = {AWC_ABI_VERSION, sizeof(awc_task_type), awc_plugin_types}

#ifdef __cplusplus
}
#endif

#endif
