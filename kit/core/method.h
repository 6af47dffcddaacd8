/* What a host's async method and its probe awaiters call. The method is this loop:
 *
 *     locals = {0};
 *     try {
 *         for (;;) {
 *             awc_method_next(call, &locals, &instruction);
 *             return or throw, if the instruction says so;
 *             try { await what it names; } catch { keep the error; }
 *             if (awc_method_awaited(call, &outcome)) rethrow;
 *         }
 *     } finally { awc_method_finally(call); }
 *
 * Every function here may be called on any thread. */
#ifndef AWC_CORE_METHOD_H
#define AWC_CORE_METHOD_H

#include "core/observation.h"

typedef enum awc_method {
    AWC_METHOD_SMALL,
    /* The same loop, with some 500 more bytes of locals that it verifies. With a `machine_size` it
     * is a struct machine of that size, and awaits critical probes only. */
    AWC_METHOD_LARGE,
    /* Reports SetStateMachine, which in .NET takes a machine written out as the compiler would
     * write it. Awaits critical probes only, and returns AWC_TYPE_DEFAULT. */
    AWC_METHOD_WATCHED,
} awc_method;

/* Lives in the state machine, so that a stale or lost copy of the machine shows. */
typedef struct awc_locals {
    uint32_t position;
    uint32_t checksum;
} awc_locals;

typedef enum awc_operation {
    AWC_OP_RETURN, /* `number` */
    AWC_OP_THROW,  /* the error whose code is `number` */
    /* These four await `probe`. The last two need AWC_DECLARATIONS. */
    AWC_OP_AWAIT_CRITICAL,
    AWC_OP_AWAIT_PLAIN,
    AWC_OP_AWAIT_OBJECT,    /* a critical awaiter that is an object, and not a struct */
    AWC_OP_AWAIT_DISGUISED, /* the same behind a plain interface */
    AWC_OP_AWAIT_TASK,      /* the task of `child`, which has been started; AWC_TYPE_DEFAULT */
    AWC_OP_AWAIT_FOREIGN,   /* `number` is an awc_foreign */
} awc_operation;

/* Awaitables of the platform. The first three are completed by a continuation that the host
 * registers on `probe`, whose result it then reads. All but the yield need AWC_PLATFORM_TASKS. */
typedef enum awc_foreign {
    AWC_FOREIGN_TASK,
    AWC_FOREIGN_TASK_NO_CONTEXT, /* ConfigureAwait(false) */
    AWC_FOREIGN_VALUE_TASK,      /* over an IValueTaskSource */
    AWC_FOREIGN_YIELD,
    AWC_FOREIGN_DELAY, /* one millisecond */
} awc_foreign;

typedef struct awc_instruction {
    awc_operation operation;
    int64_t number;
    awc_probe *probe;
    awc_call *child;
} awc_instruction;

/* `locals` must point into the machine itself: its address tells which copy is running. */
void awc_method_next(awc_call *call, awc_locals *locals, awc_instruction *instruction);
/* Reports what an await gave. True if the method must rethrow the error. */
bool awc_method_awaited(awc_call *call, const awc_outcome *outcome);
void awc_method_finally(awc_call *call);
void awc_method_locals_damaged(awc_call *call);
void awc_method_set_state_machine(awc_call *call);

bool awc_probe_is_completed(awc_probe *probe);
/* `identity` is equal for the same delegate. Returns 0, or the code of an error to throw. */
int64_t awc_probe_register(awc_probe *probe, awc_subscription how, awc_continuation continuation,
                           int64_t identity);
/* `awaiter_was_written` is a field that the awaiter sets in itself when it is registered. Returns
 * 0, or the code of an error to throw. */
int64_t awc_probe_get_result(awc_probe *probe, bool awaiter_was_written);

/* Ends an extra way to consume. */
void awc_call_deliver(awc_call *call, const awc_outcome *outcome);

void awc_sync_post(awc_sync *sync, awc_continuation work);
void awc_sync_operation_started(awc_sync *sync);
void awc_sync_operation_completed(awc_sync *sync);

/* Where an error turned up, other than at an await. */
typedef enum awc_route {
    AWC_ROUTE_ESCAPED,    /* thrown out of a host operation or a probe's continuation */
    AWC_ROUTE_UNHANDLED,  /* on another thread, where it would end the process */
    AWC_ROUTE_POSTED,     /* thrown by work that was posted to an awc_sync */
    AWC_ROUTE_UNOBSERVED, /* given to the subject's error sink */
    AWC_ROUTE_COUNT,
} awc_route;

void awc_stray_error(awc_test *t, awc_route route, const awc_outcome *error);

#endif
