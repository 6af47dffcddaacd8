/* A task type for async.h that forwards to a plugin's table. The task goes straight into the
 * call's handle. */
#ifndef AWC_HOSTS_NATIVE_WORKER_HOSTED_H
#define AWC_HOSTS_NATIVE_WORKER_HOSTED_H

#include "hosts/native/worker/probe.h"

#include <string.h>

typedef char hosted;
typedef awc_value hosted_result;

typedef struct hosted_builder {
    awc_call *call;
    const awc_task_type *type;
    const awc_machine *machine_type; /* what the plugin is shown */
    alignas(max_align_t) unsigned char bytes[AWC_MAX_BUILDER_SIZE];
} hosted_builder;

/* What `create` starts from. No code of the plugin's runs between setting it and that call. */
static _Thread_local struct {
    awc_call *call;
    const awc_machine *machine_type;
} starting;

static inline void hosted_result_release(awc_value *value)
{
    awc_value_release(value);
}

static inline void hosted_builder_create(hosted_builder *builder)
{
    builder->call = starting.call;
    builder->type = awc_type_of(starting.call);
    builder->machine_type = starting.machine_type;
    builder->type->create(builder->bytes);
}

static inline void hosted_builder_start(hosted_builder *builder, void *machine,
                                        const awc_machine *lowered)
{
    (void)lowered;
    builder->type->start(builder->bytes, machine, builder->machine_type);
}

/* A child's task is handed over as it is, so that the builder can recognise its own awaiter. */
static inline void forward_await(hosted_builder *builder, awc_await_fn *await,
                                 probe_awaiter *awaiter, awc_subscribe_fn *subscribe, void *machine)
{
    const awc_task_type *child_type = awaiter->child ? awc_type_of(awaiter->child) : NULL;
    if (!child_type) {
        await(builder->bytes, awaiter, subscribe, machine, builder->machine_type);
        return;
    }
    max_align_t task[child_type->task_size / sizeof(max_align_t) + 1];
    memcpy(task, awc_handle_of(awaiter->child)->task, child_type->task_size);
    await(builder->bytes, task,
          awaiter->critical ? child_type->unsafe_on_completed : child_type->on_completed, machine,
          builder->machine_type);
}

static inline void hosted_builder_await_on_completed(hosted_builder *builder, void *awaiter,
                                                     awc_subscribe_fn *subscribe, void *machine,
                                                     const awc_machine *lowered)
{
    (void)lowered;
    forward_await(builder, builder->type->await_on_completed, awaiter, subscribe, machine);
}

static inline void hosted_builder_await_unsafe_on_completed(hosted_builder *builder, void *awaiter,
                                                            awc_subscribe_fn *subscribe,
                                                            void *machine,
                                                            const awc_machine *lowered)
{
    (void)lowered;
    forward_await(builder, builder->type->await_unsafe_on_completed, awaiter, subscribe, machine);
}

static inline void hosted_builder_set_result(hosted_builder *builder, const awc_value *value)
{
    builder->type->set_result(builder->bytes, value);
}

static inline void hosted_builder_set_exception(hosted_builder *builder, awc_error *error)
{
    builder->type->set_exception(builder->bytes, error);
}

static inline void hosted_builder_set_state_machine(hosted_builder *builder, void *boxed)
{
    if (builder->type->set_state_machine)
        builder->type->set_state_machine(builder->bytes, boxed);
}

static inline void hosted_builder_task(hosted_builder *builder, hosted *task)
{
    *task = 0;
    if (builder->type->task)
        builder->type->task(builder->bytes, awc_handle_of(builder->call)->task);
}

#endif
