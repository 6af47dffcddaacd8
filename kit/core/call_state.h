/* The parts of a call that core and the hosts keep, and cases do not see. */
#ifndef AWC_CORE_CALL_STATE_H
#define AWC_CORE_CALL_STATE_H

#include "core/call.h"

typedef struct awc_call_links {
    void *handle; /* the host's */
    uint32_t number;
    awc_call *parent;   /* the method that awaits it */
    awc_call *original; /* of a clone; otherwise the call itself */
    awc_call *next;
} awc_call_links;

/* Where the body is, and so what its state machine has to hold. */
typedef struct awc_machine_state {
    awc_script script;
    size_t step;
    uint32_t repeats, awaits;
    awc_locals expected_locals;
    bool suspended, abandoned;
    uintptr_t stack_begin, stack_end; /* a machine in here is the caller's own copy */
    awc_copy copy;                    /* the copy of the machine that ran last */
} awc_machine_state;

/* What has been done with the task. */
typedef struct awc_task_use {
    bool started, returned, polled, subscribed, consuming, consumed, dropped, source_finished;
    int way;
    atomic_uint continuation_entries;
} awc_task_use;

#endif
