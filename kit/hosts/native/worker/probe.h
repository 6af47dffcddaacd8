/* The method's awaiter: over a probe, over another call's task, or a yield if it has neither. */
#ifndef AWC_HOSTS_NATIVE_WORKER_PROBE_H
#define AWC_HOSTS_NATIVE_WORKER_PROBE_H

#include "hosts/native/worker/host.h"

typedef struct probe_awaiter {
    awc_probe *probe;
    awc_call *child;
    bool critical;
    bool written;
} probe_awaiter;

typedef struct probe_awaiter_result {
    awc_outcome outcome;
    awc_error *error;
} probe_awaiter_result;

static inline bool probe_awaiter_is_completed(probe_awaiter *self)
{
    if (self->child)
        return awc_native_ops.is_completed(self->child);
    return self->probe && awc_probe_is_completed(self->probe);
}

static inline void subscribe_probe(probe_awaiter *self, awc_subscription how,
                                   awc_continuation continuation)
{
    self->written = true;
    if (self->probe)
        awc_probe_register(self->probe, how, continuation, (intptr_t)continuation.argument);
    else
        awc_native_test->env->queue(awc_native_test, continuation);
}

static inline void probe_awaiter_on_completed(void *self, awc_continuation continuation)
{
    subscribe_probe(self, AWC_ON_COMPLETED, continuation);
}

static inline void probe_awaiter_unsafe_on_completed(void *self, awc_continuation continuation)
{
    subscribe_probe(self, AWC_UNSAFE_ON_COMPLETED, continuation);
}

static inline awc_subscribe_fn *probe_awaiter_critical(probe_awaiter *self)
{
    return self->critical ? probe_awaiter_unsafe_on_completed : NULL;
}

static inline awc_error *probe_awaiter_get_result(probe_awaiter *self, probe_awaiter_result *result)
{
    *result = (probe_awaiter_result){{AWC_RETURNED}};
    int64_t code = self->probe ? awc_probe_get_result(self->probe, self->written) : 0;
    if (self->child) {
        result->error = awc_native_read(self->child, &result->outcome);
    } else if (code) {
        result->error = awc_make_error(NULL, code);
        result->outcome = awc_error_outcome(result->error);
    }
    return NULL;
}

static inline probe_awaiter probe_awaiter_for(const awc_instruction *instruction)
{
    const awc_call *child = instruction->child;
    return (probe_awaiter){instruction->probe, instruction->child,
                           child ? child->subject->features & AWC_CRITICAL
                                 : instruction->operation != AWC_OP_AWAIT_PLAIN};
}

#endif
