#include <awrt/framework_task.h>

/* .NET Framework's MoveNextRunner. */
typedef struct runner {
    awrt_context *context;
    awc_continuation move_next;
} runner;

/* The Action over a runner. It is made once, and given to every awaiter. */
typedef struct delegate {
    runner *target;
} delegate;

typedef struct box {
    delegate *action;
    alignas(max_align_t) unsigned char machine[];
} box;

static box *box_of(void *boxed)
{
    return (box *)((unsigned char *)boxed - offsetof(box, machine));
}

static void invoke(void *argument)
{
    runner *target = ((delegate *)argument)->target;
    awrt_context_run(target->context, target->move_next);
}

static void free_all(void *const *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (blocks[i])
            awrt_platform.free(blocks[i]);
    }
}

static bool box_machine(awrt_framework_builder *builder, size_t result_size, void *machine,
                        const awc_machine *type)
{
    awrt_block task = awrt_block_from_heap(sizeof(awrt_promise) + result_size);
    runner *target = awrt_platform.allocate(sizeof *target);
    delegate *action = awrt_platform.allocate(sizeof *action);
    box *copy = awrt_platform.allocate(sizeof *copy + type->size);
    if (!task.memory || !target || !action || !copy) {
        free_all((void *[]){task.memory, target, action, copy}, 4);
        awrt_await_is_failing = true;
        return false;
    }

    /* The task must exist before the copy is made, or each builder would go on to make its own. */
    builder->promise = awrt_promise_init(task);
    memcpy(copy->machine, machine, type->size);
    target->move_next = (awc_continuation){type->move_next, copy->machine};
    action->target = target;
    copy->action = action;

    /* The first reaches the one builder of a class machine, whose SetStateMachine is empty. The
     * second reaches the builder that was copied with a struct machine. */
    builder->boxed = copy->machine;
    type->set_state_machine(copy->machine, copy->machine);
    return true;
}

void awrt_framework_await(awrt_framework_builder *builder, size_t result_size, void *awaiter,
                          awc_subscribe_fn *subscribe, void *machine, const awc_machine *type)
{
    if (!builder->boxed && !box_machine(builder, result_size, machine, type))
        return;
    delegate *action = box_of(builder->boxed)->action;
    action->target->context = awrt_context_capture();
    subscribe(awaiter, (awc_continuation){invoke, action});
}

void awrt_framework_set_state_machine(void *builder, void *boxed)
{
    ((awrt_framework_builder *)builder)->boxed = boxed;
}

void awrt_framework_finish(awrt_framework_builder *builder, const awrt_result_type *type,
                           const void *result, awc_error *error)
{
    if (!builder->boxed) {
        awrt_task_link_finish(&builder->promise, type, result, error);
        return;
    }
    /* The builder may be inside the box. */
    awrt_promise *promise = builder->promise;
    box *copy = box_of(builder->boxed);
    awrt_promise_store(promise, type, result, error);
    free_all((void *[]){copy->action->target, copy->action, copy}, 3);
    awrt_promise_finish(promise, AWRT_SHARED);
}
