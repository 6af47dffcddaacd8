/* Where, and under which context, a continuation runs. */
#ifndef AWRT_CONTINUATION_H
#define AWRT_CONTINUATION_H

#include "context.h"

AWRT_BEGIN_C

/* What a subscription takes along from the subscriber. */
enum {
    AWRT_FLOW_CONTEXT = 1,   /* its async locals: OnCompleted, as against UnsafeOnCompleted */
    AWRT_RETURN_TO_SYNC = 2, /* its synchronization context: all but ConfigureAwait(false) */
};

/* Continuations nest this deep on one stack; the next is queued. A count, unlike the stack's
 * address, also holds on a fiber. */
enum {
    AWRT_MAX_INLINE_DEPTH = 32
};

extern AWRT_THREAD_LOCAL unsigned awrt_inline_depth;

AWRT_INLINE bool awrt_needs_binding(unsigned options)
{
    return (options & AWRT_FLOW_CONTEXT) || ((options & AWRT_RETURN_TO_SYNC) && awrt_current.sync);
}

/* Wraps `continuation` in what `options` ask for. False without memory. */
bool awrt_bind(awc_continuation *continuation, unsigned options);

/* Runs `continuation` later: through its synchronization context, or else the platform's queue. */
void awrt_dispatch_later(awc_continuation continuation);

/* Not on a deep stack, nor on the thread of a synchronization context, which the waiter would take
 * for its own. */
AWRT_INLINE bool awrt_may_run_inline(void)
{
    return awrt_inline_depth < AWRT_MAX_INLINE_DEPTH && !awrt_current.sync;
}

/* Runs `continuation` now if it may, and otherwise later. */
AWRT_INLINE void awrt_dispatch(awc_continuation continuation)
{
    unsigned depth = awrt_inline_depth;
    if (AWRT_RARELY(!awrt_may_run_inline())) {
        awrt_dispatch_later(continuation);
        return;
    }
    awrt_inline_depth = depth + 1;
    continuation.run(continuation.argument);
    awrt_inline_depth = depth;
}

/* Runs `continuation` now, even if it is bound to a synchronization context. */
void awrt_run_here(awc_continuation continuation);

/* A subscription cannot return an error. An awaiter with no state, such as a yield, that finds no
 * memory runs its continuation with this. Its get_result then has to ask awrt_subscription_failed,
 * which answers true once. */
void awrt_fail_subscription(awc_continuation continuation);
extern AWRT_THREAD_LOCAL bool awrt_subscription_is_failing;

AWRT_INLINE bool awrt_subscription_failed(void)
{
    if (!AWRT_RARELY(awrt_subscription_is_failing))
        return false;
    awrt_subscription_is_failing = false;
    return true;
}

AWRT_END_C

#endif
