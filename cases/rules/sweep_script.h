/* A script of the sweep is spelled as letters. Any of them can be left out, which gives a simpler
 * script: that is how a failure is shrunk, and what its replay token holds. */
#ifndef AWC_CASES_SWEEP_SCRIPT_H
#define AWC_CASES_SWEEP_SCRIPT_H

#include "support.h"

typedef enum sweep_step {
    SWEEP_CRITICAL = 'k',
    SWEEP_PLAIN = 'p',
    SWEEP_CRITICAL_INLINE = 'i',
    SWEEP_PLAIN_INLINE = 'j',
    SWEEP_READY = 'r',
    SWEEP_CAUGHT = 'g', /* a pending await that fails, inside a try */
    SWEEP_CHILD = 'c',
    SWEEP_FINISHED_CHILD = 'd',
    SWEEP_FAILING_CHILD = 'e', /* not caught */
    SWEEP_FOREIGN = 'f',       /* a Task in .NET, and a yield in C */
    SWEEP_SET_CONTEXT = 'x',
} sweep_step;

#define SWEEP_ALL_STEPS "kpijrgcdefx"

/* The other letters. A digit is the way to consume. */
enum {
    SWEEP_FAULT = 'F',
    SWEEP_CANCEL = 'C',
    SWEEP_LARGE = 'L',
    SWEEP_LATE = 'Z', /* the task is consumed after the method has ended */
};

/* By awc_result_type; the first has no letter of its own. */
#define SWEEP_TYPES "-OWEBMD"

enum {
    SWEEP_MAX_STEPS = 40,
    SWEEP_RESULT = 1024,
};

typedef struct sweep_script {
    char steps[SWEEP_MAX_STEPS + 1];
    size_t count;
    awc_outcome_kind ending;
    awc_result_type result_type;
    int way;
    bool large, late;
    bool judges_context;
} sweep_script;

/* Letters that are unknown, or that the subject has no use for, are passed over. */
sweep_script sweep_parse(const awc_test *t, const char *letters);
/* Runs the script and fails the case unless it does what the language says. */
void sweep_judge(awc_test *t, const sweep_script *script);

/* Each writes the script into the observation's listing, as code that reproduces it. */
void sweep_list_as_csharp(awc_test *t, const sweep_script *script);
void sweep_list_as_c(awc_test *t, const sweep_script *script);
void sweep_list_as_cpp(awc_test *t, const sweep_script *script);

static inline bool sweep_is_child(char step)
{
    return step == SWEEP_CHILD || step == SWEEP_FINISHED_CHILD || step == SWEEP_FAILING_CHILD;
}

bool sweep_has_child(const sweep_script *script);
/* Whether the driver has to fire something for this step. */
bool sweep_needs_firing(const awc_test *t, char step);
/* How many steps run: the method ends at the first failure that it does not catch. */
size_t sweep_steps_reached(const sweep_script *script);

#endif
