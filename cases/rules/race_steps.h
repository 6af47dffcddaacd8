/* Steps that the races share. Those with a `void *` can be actors, whose argument is a call. */
#ifndef AWC_CASES_RACE_STEPS_H
#define AWC_CASES_RACE_STEPS_H

#include "support.h"

/* A fire-and-forget method may end the process when it fails, so it only returns. */
awc_ending nth_ending(awc_test *t, unsigned index);
/* A body that starts on the pool gets to its await first, which keeps the race to its actors. */
awc_call *operation_at_rest(awc_test *t, awc_ending ending);
bool is_cold(awc_call *call);
/* Waiting for the suspension first leaves it to the task's owner to start a cold method. */
void finish_call(awc_test *t, void *argument);
void begin_await(awc_test *t, void *call);
/* Awaiting is another race, so it is left for later unless the body may need it to start. */
void start_call(awc_test *t, void *call);
void drop_call(awc_test *t, void *call);
/* Takes two objects from the pool, so that one that went back twice is handed out twice. */
void expect_two_more_calls(awc_test *t, unsigned first_index);

#endif
