/* WaitAsync with a timeout. */
#include <awrt/delay.h>

static awc_error *outcome_of(awrt_promise *first, bool is_timer, uint32_t milliseconds)
{
    awc_error *error = awc_error_retain(awrt_promise_observe(first));
    if (error || !is_timer)
        return error;
    return AWRT_ERROR(ETIMEDOUT, "the task did not finish within %u ms", (unsigned)milliseconds);
}

AWC_ASYNC(awrt_task, wait_at_most, AWC_PARAMS((awrt_task, awaited), (uint32_t, milliseconds)),
          AWC_AWAITS(awrt_index_task_anywhere),
          AWC_LOCALS(awrt_token *stop; awrt_task tasks[2]; size_t first; awc_try attempt;))
{
    self->stop = awrt_token_create();
    if (!self->stop)
        AWC_THROW(awrt_out_of_memory());
    self->tasks[0] = awrt_task_clone(self->awaited);
    self->tasks[1] = awrt_delay(self->milliseconds, self->stop);
    AWC_TRY(attempt)
    {
        AWC_AWAIT(awrt_index_task_anywhere, awrt_task_when_any(self->tasks, 2), &self->first);
        awc_error *error =
            outcome_of(self->tasks[self->first].promise, self->first == 1, self->milliseconds);
        if (error)
            AWC_THROW(error);
    }
    AWC_FINALLY
    {
        awrt_token_cancel(self->stop);
        awrt_token_release(self->stop);
        /* A timer that could not be set matters only if it came first. */
        if (awrt_promise_is_finished(self->tasks[1].promise))
            awrt_promise_observe(self->tasks[1].promise);
        awrt_task_drop(self->tasks[0]);
        awrt_task_drop(self->tasks[1]);
    }
    AWC_END_TRY
}
AWC_END_ASYNC

awrt_promise *awrt_promise_with_timeout(awrt_promise *promise, uint32_t milliseconds)
{
    return wait_at_most((awrt_task){promise}, milliseconds).promise;
}
