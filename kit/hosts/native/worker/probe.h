/* The method's awaiter: over a gate, over another call's task, or a yield if it has neither. */
#ifndef AWC_HOSTS_NATIVE_WORKER_PROBE_H
#define AWC_HOSTS_NATIVE_WORKER_PROBE_H

#include "hosts/native/worker/host.h"

typedef struct probe {
    awc_gate *gate;
    awc_call *child;
    bool critical;
    bool written;
} probe;

typedef struct probe_result {
    awc_outcome outcome;
    awc_error *error;
} probe_result;

static inline bool probe_is_completed(probe *self)
{
    if (self->child)
        return awc_native_ops.is_completed(self->child);
    return self->gate && awc_gate_is_completed(self->gate);
}

static inline void subscribe_probe(probe *self, awc_subscription how, awc_continuation continuation)
{
    self->written = true;
    if (self->gate)
        awc_gate_register(self->gate, how, continuation, (intptr_t)continuation.argument);
    else
        awc_native_test->env->queue(awc_native_test, continuation);
}

static inline void probe_on_completed(void *self, awc_continuation continuation)
{
    subscribe_probe(self, AWC_ON_COMPLETED, continuation);
}

static inline void probe_unsafe_on_completed(void *self, awc_continuation continuation)
{
    subscribe_probe(self, AWC_UNSAFE_ON_COMPLETED, continuation);
}

static inline awc_subscribe_fn *probe_critical(probe *self)
{
    return self->critical ? probe_unsafe_on_completed : NULL;
}

static inline awc_error *probe_get_result(probe *self, probe_result *result)
{
    *result = (probe_result){{AWC_RETURNED}};
    int64_t code = self->gate ? awc_gate_get_result(self->gate, self->written) : 0;
    if (self->child) {
        result->error = awc_native_read(self->child, &result->outcome);
    } else if (code) {
        result->error = awc_make_error(NULL, code);
        result->outcome = awc_error_outcome(result->error);
    }
    return NULL;
}

static inline probe probe_for(const awc_instruction *instruction)
{
    const awc_call *child = instruction->child;
    return (probe){instruction->gate, instruction->child,
                   child ? child->subject->features & AWC_CRITICAL
                         : instruction->operation != AWC_OP_AWAIT_PLAIN};
}

#endif
