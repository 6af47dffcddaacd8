/* A history is a list of operations on one event, semaphore or queue, with what each one did. It is
 * right if some order of the operations does the same in a sequential model. */
#ifndef AWC_CASES_HISTORY_H
#define AWC_CASES_HISTORY_H

#include "support.h"

/* An operation is written as a letter. */
enum {
    WAIT = 'w',
    WAIT_WITH_TOKEN = 'k',
    WAIT_WHEN_CANCELLED = 'x',
    WAIT_WITH_TIMEOUT = 't',
    WAIT_SHARED = 'h',
    WAIT_SHARED_WITH_TOKEN = 'g',
    WAIT_FOR_TWO = 'v', /* permits */
    WAIT_FOR_TWO_WITH_TOKEN = 'u',
    TRY_WAIT = 'y',
    SIGNAL = 's',      /* sets, counts down, puts an item, or releases the oldest holder's permit */
    RELEASE_TWO = 'm', /* in one call, for two holders */
    COUNT_UP = 'a',
    PUT_WITH_TOKEN = 'j',
    RESET = 'r',
    COMPLETE = 'f',
    CANCEL_OLDEST = 'c',
    CANCEL_NEWEST = 'd',
};

enum {
    MAX_THREADS = 3,
    MAX_SEQUENCE = 16,
    MAX_OPERATIONS = 64, /* with those that the kit adds, to see what state is left */
    NEVER = MAX_OPERATIONS + 1,
};

typedef enum concurrency {
    RACING,
    /* The case's thread runs the first list, and the second runs in the next continuation. */
    REENTRANT,
} concurrency;

typedef struct history_plan {
    int size;                        /* permits, a capacity or a count; 0 for none */
    char sequence[MAX_SEQUENCE + 1]; /* each begins at rest, unless it is a capital */
    char threads[MAX_THREADS][4];    /* then these run at once */
    concurrency concurrency;
} history_plan;

/* A stage ends when nothing can run any more. */
typedef struct operation {
    char letter;
    int stage, thread;
    int ending_stage, cancelling_stage; /* or NEVER */
    struct operation *target;           /* whose token it cancels, or whose permit it releases */
    struct operation *second_target;    /* of RELEASE_TWO */
    bool is_released;
    int64_t item;
    int permits; /* that it waits for or releases */
    awc_call *token;
    const awc_overload *overload; /* NULL if it was not run */
    awc_call *call;               /* NULL until it has returned */
} operation;

typedef struct history {
    awc_test *test;
    history_plan plan;
    awc_call *instance;
    operation operations[MAX_OPERATIONS];
    int count, stages;
    int concurrent_stage;                      /* or NEVER */
    uint16_t events_after[MAX_OPERATIONS + 1]; /* the trace's length at the end of each stage */
    atomic_bool awaits_continuation;
} history;

/* NULL if the subject has no such operation. */
const awc_overload *overload_for(const awc_subject *subject, char letter);
const awc_overload *constructor_for(const awc_subject *subject, int size);

/* Whether a queue has one reader, for WAIT; or one writer, for SIGNAL. */
bool has_one_caller(const awc_test *t, char letter);

static inline bool is_wait(const operation *op)
{
    return op->call && op->call->invocation->overload->member >= AWC_WAIT &&
           op->call->invocation->overload->member <= AWC_TRY_WAIT;
}

/* What it passes for a parameter that takes a number. */
int64_t argument_of(const history *self, const operation *op);
/* It ended in anything but an exception or a "no". */
bool has_succeeded(const operation *op);
/* It has a permit that no release has been given yet. */
bool is_holder(const operation *op);

history *history_run(awc_test *t, const history_plan *plan);
/* Adds a stage in which the case's thread runs these. */
void history_extend(history *self, const char *letters);

/* The first operation that the model cannot explain. */
typedef struct violation {
    const operation *culprit; /* NULL if there is none */
    int stage;
    bool is_stuck;      /* it should have ended by then */
    const char *reason; /* a clause that follows "although" */
} violation;

violation history_check(const history *self);
/* Such as "operation 3, WaitAsync, is still waiting, although a permit is free". */
const char *violation_text(const history *self, violation found);
/* Writes the history up to the violation, as a test that fails while that is there. */
void history_list_as_csharp(const history *self, violation found);
/* Runs the plan, inspects the state, and fails the case if the model cannot explain what happened.
 */
void history_judge(awc_test *t, const history_plan *plan);

#endif
