/* One call of a combinator, over inputs that the case finishes. */
#ifndef AWC_CASES_COMBINATION_H
#define AWC_CASES_COMBINATION_H

#include "support.h"

typedef struct combination {
    awc_test *test;
    const awc_overload *overload;
    size_t count;
    awc_call **inputs;
    awc_ending *endings;
    bool *is_finished;
    awc_call *token; /* NULL unless the overload takes one */
    bool is_cancelled, may_time_out;
    awc_call *call;
} combination;

unsigned count_combinators(const awc_subject *subject);
const awc_overload *nth_combinator(const awc_subject *subject, unsigned index);
/* Two, if it takes any number. */
size_t usual_input_count(const awc_overload *overload);

/* The digits of `endings`, in base AWC_ENDING_COUNT, say how each input is to end. */
combination *combination_new(awc_test *t, const awc_overload *overload, size_t count,
                             unsigned endings);
void combination_call(combination *self);
void combination_call_as_action(awc_test *t, void *self);
/* Does nothing if the input is finished. */
void combination_finish(combination *self, size_t input);
void combination_cancel(combination *self);
/* Lets it come to rest, and fails the case unless it is as its inputs say that it should be. */
void combination_judge(combination *self);
/* Finishes the other inputs in their order, and judges. */
void combination_finish_rest(combination *self);

#endif
