/* A script is the body of an async method, as data. */
#ifndef AWC_CORE_SCRIPT_H
#define AWC_CORE_SCRIPT_H

#include "core/method.h"

typedef enum awc_step_kind {
    AWC_STEP_END,
    AWC_STEP_AWAIT,
    AWC_STEP_AWAIT_TASK,
    AWC_STEP_AWAIT_FOREIGN,
    AWC_STEP_SET_CONTEXT,
    AWC_STEP_GET_CONTEXT,
    AWC_STEP_DO,
} awc_step_kind;

typedef struct awc_step {
    awc_step_kind kind;
    awc_ending ending;
    awc_probe *probe;
    awc_call *child;
    int64_t number;
    void (*action)(awc_test *t, void *argument);
    void *argument;
    uint32_t times; /* of an await of a probe: how often, if more than once */
    bool catches; /* of an await: a failure is kept in call->body.awaited and the script goes on */
} awc_step;

/* The last step is an AWC_END, AWC_RETURN or AWC_THROW. */
typedef struct awc_script {
    const awc_step *steps;
    size_t count;
} awc_script;

#define AWC_SCRIPT(...)                                                                            \
    ((awc_script){(const awc_step[]){__VA_ARGS__},                                                 \
                  sizeof((const awc_step[]){__VA_ARGS__}) / sizeof(awc_step)})

/* The awaits also take `.times = n` and `.catches = true` after their operand. */
#define AWC_AWAIT(...) ((awc_step){.kind = AWC_STEP_AWAIT, .probe = __VA_ARGS__})
/* Awaits the task of another call, which it starts unless it has been started. */
#define AWC_AWAIT_TASK(...) ((awc_step){.kind = AWC_STEP_AWAIT_TASK, .child = __VA_ARGS__})
/* The probe is NULL for a yield or a delay. */
#define AWC_AWAIT_FOREIGN(foreign, ...)                                                            \
    ((awc_step){.kind = AWC_STEP_AWAIT_FOREIGN, .number = (foreign), .probe = __VA_ARGS__})
#define AWC_SET_CONTEXT(value) ((awc_step){.kind = AWC_STEP_SET_CONTEXT, .number = (value)})
/* Stores the async local, as the body sees it, in an int64_t. */
#define AWC_GET_CONTEXT(seen) ((awc_step){.kind = AWC_STEP_GET_CONTEXT, .argument = (seen)})
#define AWC_DO(function, data)                                                                     \
    ((awc_step){.kind = AWC_STEP_DO, .action = (function), .argument = (data)})
#define AWC_END(how) ((awc_step){.kind = AWC_STEP_END, .ending = (how)})
#define AWC_RETURN(value) AWC_END(awc_returning(value))
#define AWC_THROW(t, error_kind) AWC_END(awc_throwing(t, error_kind))

static inline awc_ending awc_returning(int64_t value)
{
    return (awc_ending){AWC_RETURNED, value};
}

/* Ends in a new error. */
awc_ending awc_throwing(awc_test *t, awc_error_kind kind);

enum {
    AWC_ENDING_COUNT = 3
};
/* A result, a fault or a cancellation, by `index % AWC_ENDING_COUNT`; each one is distinct. */
awc_ending awc_nth_ending(awc_test *t, unsigned index);

#endif
