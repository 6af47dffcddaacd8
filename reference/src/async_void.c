#include <awrt/async_void.h>

void awrt_void_builder_create(void *builder)
{
    awc_sync_context *sync = awrt_current.sync;
    *(awrt_void_builder *)builder = (awrt_void_builder){NULL, sync};
    if (sync)
        sync->operation_started(sync);
}

void awrt_void_builder_await(awrt_void_builder *builder, void *awaiter, awc_subscribe_fn *subscribe,
                             void *machine, const awc_machine *type)
{
    if (!builder->box) {
        awrt_block block = awrt_block_from_heap(awrt_box_size(type, &awrt_void_result_type));
        if (!awrt_builder_box(&builder->box, block, machine, type))
            return;
    }
    awrt_builder_suspend(builder->box, awaiter, subscribe);
}

void awrt_void_builder_finish(awrt_void_builder *builder, const awc_void *result, awc_error *error)
{
    (void)result;
    /* The builder may be inside the box. */
    awc_sync_context *sync = builder->sync;
    if (builder->box)
        awrt_block_free(builder->box, builder->box->home);

    if (error && sync)
        sync->post_error(sync, error);
    else if (error)
        awrt_platform.unhandled(error);
    if (sync)
        sync->operation_completed(sync);
}
