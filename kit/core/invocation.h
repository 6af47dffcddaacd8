/* One use of a member of the subject's role. The host calls it, awaits what it returns if that is
 * awaitable, and reports how it ended. */
#ifndef AWC_CORE_INVOCATION_H
#define AWC_CORE_INVOCATION_H

#include "core/call.h"

struct awc_invocation {
    const awc_overload *overload;
    /* Earlier invocations, which stand for what they gave. Each may be NULL. */
    awc_call *instance, *holder, *token;
    awc_call *const *inputs;
    size_t input_count;
    awc_sync *context;
    awc_ending argument; /* a size or an item, as a result; or how an input is to end */
    /* Runs in the continuation, or inside the invocation if that does not wait. May be NULL. */
    void (*then)(awc_call *call, void *data);
    void *data;
    unsigned number; /* by which the trace knows it, if not by the order of the calls */

    /* Filled in as it runs. */
    int calling_thread, ending_thread;
    bool has_returned;
    bool ended_in_call; /* on the calling thread, and without waiting */
    /* What a combinator gave: results, and for a task among them the index of that input. */
    int64_t *results;
    size_t result_count;
};

/* The first overload with all the `wanted` traits and the fewest others, or NULL. One that takes a
 * timeout is given only if that is wanted. */
const awc_overload *awc_find_overload(const awc_subject *subject, awc_member member,
                                      uint32_t wanted);

/* The outcome goes to the call's `task`. Does nothing more if the case has concluded. */
awc_call *awc_invoke(awc_test *t, awc_invocation invocation);
/* Invokes the member's plainest overload, with any fields of an awc_invocation. */
#define AWC_INVOKE(t, member, ...)                                                                 \
    awc_invoke(t, (awc_invocation){awc_find_overload((t)->subject, member, 0), __VA_ARGS__})

static inline bool awc_has_ended(awc_call *call)
{
    return atomic_load_explicit(&call->task.delivered.count, memory_order_acquire) > 0;
}

/* What the invocation did, such as "returned 1000" or "is still waiting". */
const char *awc_answer_text(awc_call *call);

/* For hosts. Results come first, and then awc_call_deliver. */
void awc_invocation_add_result(awc_call *call, int64_t number);

#endif
