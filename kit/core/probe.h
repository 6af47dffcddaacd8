/* A probe is what a script awaits. It flows no context and counts what is done to it. */
#ifndef AWC_CORE_PROBE_H
#define AWC_CORE_PROBE_H

#include "core/env.h"
#include "core/method.h"

typedef enum awc_probe_mode {
    AWC_PROBE_PENDING,   /* keeps the continuation until it is fired */
    AWC_PROBE_READY,     /* says that it is complete */
    AWC_PROBE_INLINE,    /* runs the continuation inside the registration */
    AWC_PROBE_ON_THREAD, /* does so on another thread, and lets that run as far as it can */
    AWC_PROBE_THROWING,  /* AWC_EXCEPTIONS: throws `error` from the registration */
} awc_probe_mode;

struct awc_probe {
    awc_test *test;
    /* A case may change these three until the probe is awaited. */
    awc_probe_mode mode;
    awc_operation kind; /* one of the operations that await a probe */
    int64_t error;      /* if not 0, the code of the error that GetResult throws */

    awc_call *call;
    awc_signal registered; /* counts the registrations */
    awc_continuation continuation;
    awc_subscription subscription; /* the latest one's */
    int64_t identity;              /* likewise */
    int registering_thread;
    awc_actor *resumer; /* of AWC_PROBE_ON_THREAD, for the case to join */
    unsigned polls, unready_polls, fires, reads;
    bool awaiter_was_written;
    awc_probe *next;
};

awc_probe *awc_probe_new(awc_test *t, awc_probe_mode mode, awc_operation kind);
/* Critical probes. */
awc_probe *awc_probe_pending(awc_test *t);
awc_probe *awc_probe_ready(awc_test *t);

/* Waits until the probe holds a continuation, or fails the case. A method that has not started is
 * taken to be cold, and its task is awaited first, as awc_begin_await does. */
bool awc_probe_wait(awc_probe *probe);
/* Waits likewise, and runs the continuation on this thread. */
void awc_probe_fire(awc_probe *probe);
/* AWC_COLLECTED: lets go of the continuation, so that the method can never resume. */
void awc_probe_abandon(awc_probe *probe);

#endif
