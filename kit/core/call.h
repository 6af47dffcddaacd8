/* One call of the async method, or one operation from a source, and the task that stands for it. */
#ifndef AWC_CORE_CALL_H
#define AWC_CORE_CALL_H

#include "core/env.h"
#include "core/script.h"

/* The ways to consume a task. The subject's extra ways follow these. */
enum {
    AWC_WAY_AWAIT,        /* check once, then read, or subscribe as compiled code does and read */
    AWC_WAY_ON_COMPLETED, /* the same, always through OnCompleted */
    AWC_WAY_PARENT,       /* await it in a method of the same type, and await that */
    AWC_WAY_EXTRA,
    AWC_WAY_WITHOUT_CONTEXT = AWC_WAY_EXTRA + 1, /* AWC_VALUE_TASK_SOURCE: ConfigureAwait(false) */
};

typedef struct awc_body_hooks awc_body_hooks;

struct awc_call {
    awc_test *test;
    const awc_subject *subject;
    awc_form form;
    awc_method method;
    size_t machine_size; /* of AWC_METHOD_LARGE: 0, or one that the host's `machine_size` gave */
    awc_result_type result_type;
    bool tracks_lifetime;        /* the host must be able to answer `holds` */
    awc_probe *probe;            /* what finishes an awc_operation_pending */
    awc_ending ending;           /* final once the body has finished */
    awc_invocation *invocation;  /* if the call is that of a member of a role */
    const awc_body_hooks *hooks; /* AWC_COROUTINE; may be NULL */

    struct {
        awc_signal entered, finished; /* `finished` rises in its finally block */
        uint32_t suspensions;
        int starting_thread, running_thread;
        unsigned set_state_machine_calls;
        awc_outcome awaited; /* what the latest await gave */
    } body;

    struct {
        awc_signal delivered;
        awc_outcome outcome;
        bool awaited_to_start; /* it is cold, and the kit has had to await it */
    } task;

    /* The kit's own; see core/call_state.h. */
    struct awc_call_links *links;
    struct awc_machine_state *machine;
    struct awc_task_use *use;
};

/* Makes a call without starting it. A case may then set its subject, form, method, machine_size,
 * result_type and tracks_lifetime. The script is copied. */
awc_call *awc_call_new(awc_test *t, awc_script script);
/* Ends the case instead if the method would run into a known defect. */
void awc_call_start(awc_call *call);
/* Both of the above. */
awc_call *awc_call_method(awc_test *t, awc_script script);
/* For a long loop: true if it has to leave this round out, because of a known defect. */
bool awc_call_is_avoided(awc_call *call);

/* An unfinished task of the case's form: a method that awaits a probe, or one from the source. */
awc_call *awc_operation_pending(awc_test *t, awc_ending ending);
void awc_operation_finish(awc_call *call);
/* Offers an ending to the call's source, and returns its answer. The case keeps the winning one in
 * `ending`. */
bool awc_source_try_finish(awc_call *call, awc_ending ending);
/* The next operation of the source whose task has been read. */
awc_call *awc_source_reset(awc_call *earlier, awc_ending ending);

/* The awaiter's members, one at a time. Compiled code checks once and reads once. */
bool awc_is_completed(awc_call *call);
awc_outcome awc_read(awc_call *call);
void awc_drop(awc_call *call);
awc_status awc_status_of(awc_call *call);
const char *awc_status_name(awc_status status);
/* A second handle to the same task. */
awc_call *awc_clone(awc_call *call);

/* A continuation that the kit gave to a task. Running twice fails the case. */
typedef struct awc_subscriber {
    awc_call *call;
    void (*action)(awc_test *t, void *argument); /* runs inside the continuation; may be NULL */
    void *argument;
    atomic_uint entries;
    awc_signal ran; /* rises after the action */
    int thread;
    int64_t context;
} awc_subscriber;

/* UnsafeOnCompleted falls back to OnCompleted for an awaiter that is not critical. */
awc_subscriber *awc_subscribe(awc_call *call, awc_subscription how,
                              void (*action)(awc_test *t, void *argument), void *argument);
/* Waits for the continuation. False if it will never run. */
bool awc_subscriber_wait(awc_subscriber *subscriber);

int awc_way_count(const awc_test *t);
const char *awc_way_name(const awc_test *t, int way);
/* Starts consuming and returns. The outcome is read inside the continuation, as an async method
 * reads it. Does nothing if the task is being consumed already, or if there is no awaiter. */
void awc_begin_consume(awc_call *call, int way);
void awc_begin_await(awc_call *call);
/* As awc_begin_consume, for a way that may block. It can then finish the operation too. */
void awc_consume(awc_call *call, int way, bool then_finish);
/* Whether an earlier case has seen the way block. */
bool awc_way_blocks(const awc_test *t, int way);
/* The rest of an await whose IsCompleted has said no. */
void awc_continue_await(awc_call *call);
/* Begins to await, and waits. The kind is AWC_NO_OUTCOME if the task will never finish. */
awc_outcome awc_await(awc_call *call);

/* Waits to see whether the body starts without being awaited. */
bool awc_starts_unasked(awc_call *call);
/* Waits until the body has started, awaiting a cold task first; fails the case otherwise. */
bool awc_wait_entered(awc_call *call);
/* Likewise until its finally block has run. */
bool awc_wait_finished(awc_call *call);

/* Awaits the task, and fails the case unless it ends as its script or source did: in the same
 * value, the same fault, or a cancellation. For a fire-and-forget type, the body has to end. */
void awc_expect_ending(awc_call *call);
/* The same for an outcome that the case has read itself. */
void awc_expect_outcome(awc_call *call, awc_outcome outcome);
bool awc_outcome_matches(awc_outcome outcome, awc_ending ending);
/* Such as "the result 1000"; valid until the case ends. */
const char *awc_outcome_text(awc_test *t, awc_outcome outcome);
const char *awc_ending_text(awc_test *t, awc_ending ending);

#endif
