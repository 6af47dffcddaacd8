#include <awrt/continuation.h>

typedef struct bound_continuation {
    awc_continuation inner;
    awrt_context *context;
    awc_sync_context *sync;
    bool flows_context;
} bound_continuation;

_Thread_local unsigned awrt_inline_depth;
_Thread_local bool awrt_subscription_is_failing;

static void run_bound(void *argument)
{
    bound_continuation bound = *(bound_continuation *)argument;
    awrt_platform.free(argument);
    if (bound.flows_context)
        awrt_context_run(bound.context, bound.inner);
    else
        bound.inner.run(bound.inner.argument);
}

static void post_bound(void *argument)
{
    awc_sync_context *sync = ((bound_continuation *)argument)->sync;
    sync->post(sync, (awc_continuation){run_bound, argument});
}

bool awrt_bind(awc_continuation *continuation, unsigned options)
{
    bound_continuation *bound = awrt_platform.allocate(sizeof *bound);
    if (!bound)
        return false;
    bound->inner = *continuation;
    bound->flows_context = options & AWRT_FLOW_CONTEXT;
    bound->context = bound->flows_context ? awrt_context_capture() : NULL;
    bound->sync = options & AWRT_RETURN_TO_SYNC ? awrt_current.sync : NULL;
    *continuation = (awc_continuation){bound->sync ? post_bound : run_bound, bound};
    return true;
}

void awrt_dispatch_later(awc_continuation continuation)
{
    if (continuation.run == post_bound)
        post_bound(continuation.argument);
    else
        awrt_platform.queue(continuation);
}

void awrt_run_here(awc_continuation continuation)
{
    (continuation.run == post_bound ? run_bound : continuation.run)(continuation.argument);
}

void awrt_fail_subscription(awc_continuation continuation)
{
    awrt_subscription_is_failing = true;
    awrt_run_here(continuation);
    awrt_subscription_is_failing = false;
}
