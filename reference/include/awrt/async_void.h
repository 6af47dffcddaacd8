/* async void: a method that nobody awaits. The synchronization context under which it starts is
 * told when it begins and ends, and is given its failure. */
#ifndef AWRT_ASYNC_VOID_H
#define AWRT_ASYNC_VOID_H

#include "builder.h"

AWRT_BEGIN_C

typedef awc_void awrt_void;
AWRT_RESULT_(awrt_void, awc_void, AWRT_PLAIN)

typedef struct awrt_void_builder {
    awrt_promise *box;
    awc_sync_context *sync;
} awrt_void_builder;

void awrt_void_builder_create(void *builder);
void awrt_void_builder_await(awrt_void_builder *builder, void *awaiter, awc_subscribe_fn *subscribe,
                             void *machine, const awc_machine *type);
void awrt_void_builder_finish(awrt_void_builder *builder, const awc_void *result, awc_error *error);

AWRT_INLINE void awrt_void_builder_task(void *builder, void *task)
{
    (void)builder;
    *(awrt_void *)task = AWC_ZERO_(awrt_void);
}

AWRT_BUILDER_(awrt_void, awrt_builder_ignore_box)

AWRT_END_C

#endif
