/* An awaitable that always suspends: AWC_AWAIT(awrt_yield, awrt_yield_now(), NULL). */
#ifndef AWRT_YIELD_H
#define AWRT_YIELD_H

#include "continuation.h"

AWRT_BEGIN_C

typedef struct awrt_yield {
    unsigned options;
} awrt_yield;

/* Task.Yield: resumes through the synchronization context, or on the pool if there is none. */
AWRT_INLINE awrt_yield awrt_yield_now(void)
{
    return AWRT_MAKE(awrt_yield, AWRT_RETURN_TO_SYNC);
}

AWRT_INLINE awrt_yield awrt_yield_to_pool(void)
{
    return AWRT_MAKE(awrt_yield, 0);
}

AWRT_INLINE bool awrt_yield_is_completed(void *yield)
{
    (void)yield;
    return false;
}

static inline void awrt_yield_unsafe_on_completed(void *yield, awc_continuation continuation)
{
    awc_sync_context *sync = awrt_current.sync;
    if (sync && (((awrt_yield *)yield)->options & AWRT_RETURN_TO_SYNC))
        sync->post(sync, continuation);
    else
        awrt_platform.queue(continuation);
}

static inline void awrt_yield_on_completed(void *yield, awc_continuation continuation)
{
    if (awrt_bind(&continuation, AWRT_FLOW_CONTEXT))
        awrt_yield_unsafe_on_completed(yield, continuation);
    else
        awrt_fail_subscription(continuation);
}

AWRT_INLINE awc_error *awrt_yield_get_result(void *yield, void *result)
{
    (void)yield;
    (void)result;
    return awrt_subscription_failed() ? awrt_out_of_memory() : NULL;
}

AWC_CRITICAL_AWAITER(awrt_yield)

AWRT_END_C

#endif
