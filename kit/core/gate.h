/* A gate is the probe that a script awaits. It flows no context and counts what is done to it. */
#ifndef AWC_CORE_GATE_H
#define AWC_CORE_GATE_H

#include "core/env.h"
#include "core/method.h"

typedef enum awc_gate_mode {
    AWC_GATE_PENDING,   /* keeps the continuation until it is fired */
    AWC_GATE_READY,     /* says that it is complete */
    AWC_GATE_INLINE,    /* runs the continuation inside the registration */
    AWC_GATE_ON_THREAD, /* does so on another thread, and lets that run as far as it can */
    AWC_GATE_THROWING,  /* AWC_EXCEPTIONS: throws `error` from the registration */
} awc_gate_mode;

struct awc_gate {
    awc_test *test;
    /* A case may change these three until the gate is awaited. */
    awc_gate_mode mode;
    awc_operation probe; /* one of the operations that await a gate */
    int64_t error;       /* if not 0, the code of the error that GetResult throws */

    awc_call *call;
    awc_signal registered; /* counts the registrations */
    awc_continuation continuation;
    awc_subscription subscription; /* the latest one's */
    int64_t identity;              /* likewise */
    int registering_thread;
    awc_actor *resumer; /* of AWC_GATE_ON_THREAD, for the case to join */
    unsigned polls, unready_polls, fires, reads;
    bool probe_was_written;
    awc_gate *next;
};

awc_gate *awc_gate_new(awc_test *t, awc_gate_mode mode, awc_operation probe);
/* Critical gates. */
awc_gate *awc_gate_pending(awc_test *t);
awc_gate *awc_gate_ready(awc_test *t);

/* Waits until the gate holds a continuation, or fails the case. A method that has not started is
 * taken to be cold, and its task is awaited first, as awc_begin_await does. */
bool awc_gate_wait(awc_gate *gate);
/* Waits likewise, and runs the continuation on this thread. */
void awc_gate_fire(awc_gate *gate);
/* AWC_COLLECTED: lets go of the continuation, so that the method can never resume. */
void awc_gate_abandon(awc_gate *gate);

#endif
