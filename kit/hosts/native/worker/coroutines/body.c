/* What the C++ calls: it leads a coroutine's body through its script, and takes what awaits give.
 */
#include "hosts/native/worker/coroutines/state.h"
#include "hosts/native/worker/frame.h"

#include <string.h>

static void follow_script(awc_call *call, uint64_t *words, awc_instruction *next)
{
    awc_locals locals;
    memcpy(&locals, words, sizeof locals);
    if (call->method == AWC_METHOD_LARGE)
        carry_ballast(call, words + 1, AWC_CO_LARGE_LOCALS - 1, locals.position);
    awc_method_next(call, &locals, next);
    memcpy(words, &locals, sizeof locals);
}

static bool awaits_leaf(awc_call *call)
{
    awc_beat(call->test);
    return call->hooks && call->hooks->awaits_again && !awc_concluded(call->test) &&
           call->hooks->awaits_again(call->test, call->hooks->argument);
}

static awc_coroutine_step next_step(void *argument, uint64_t *locals)
{
    awc_call *call = argument;
    awc_coroutine_state *state = awc_state_of(call);
    awc_instruction *next = &state->instruction;
    if (!awc_count(&call->body.entered) || next->operation != AWC_OP_RETURN)
        follow_script(call, locals, next);
    state->outcome = (awc_outcome){AWC_RETURNED};
    switch (next->operation) {
    case AWC_OP_RETURN:
        return awaits_leaf(call) ? AWC_CO_AWAIT_LEAF : AWC_CO_RETURN;
    case AWC_OP_THROW:
        return AWC_CO_THROW;
    case AWC_OP_AWAIT_TASK:
        return AWC_CO_AWAIT_CHILD;
    case AWC_OP_AWAIT_CRITICAL:
        return AWC_CO_AWAIT_VOID;
    case AWC_OP_AWAIT_PLAIN:
        return AWC_CO_AWAIT_BOOL;
    default:
        return AWC_CO_AWAIT_HANDLE;
    }
}

/* Once this returns, the case may be over. */
static void end_body(awc_call *call)
{
    awc_frame_body_ends(awc_state_of(call)->frame);
    awc_method_finally(call);
}

static bool awaited(void *argument)
{
    awc_call *call = argument;
    awc_coroutine_state *state = awc_state_of(call);
    awc_call *child = state->instruction.child;
    awc_outcome outcome = awc_state_of(child ? child : call)->outcome;
    if (child)
        awc_destroy_task(child);
    bool rethrows = awc_method_awaited(call, &outcome);
    if (rethrows)
        end_body(call);
    return rethrows;
}

static awc_value make_value(void *call)
{
    awc_value value = awc_make_value(call, awc_state_of(call)->instruction.number);
    end_body(call);
    return value;
}

static awc_error *make_error(void *call)
{
    awc_error *error = awc_make_error(call, awc_state_of(call)->instruction.number);
    end_body(call);
    return error;
}

/* C++ has no aggregate exception, but it can throw what is no std::exception. */
static bool is_std_exception(const awc_error *error)
{
    return awc_error_outcome(error).number % AWC_ERROR_STRIDE != AWC_ERROR_AGGREGATE;
}

/* An await without a probe is a yield. */
static awc_probe *probe_of(const awc_call *call)
{
    return awc_state_of(call)->instruction.probe;
}

static bool probe_is_ready(void *call)
{
    return probe_of(call) && awc_probe_is_completed(probe_of(call));
}

static void probe_suspend(void *argument, awc_continuation continuation)
{
    awc_call *call = argument;
    if (probe_of(call))
        awc_probe_register(probe_of(call), AWC_ON_COMPLETED, continuation, 0);
    else
        call->test->env->queue(call->test, continuation);
}

static awc_error *probe_resume(void *call)
{
    int64_t code = probe_of(call) ? awc_probe_get_result(probe_of(call), false) : 0;
    return code ? awc_make_error(NULL, code) : NULL;
}

static void *awaited_call(void *call)
{
    awc_call *child = awc_state_of(call)->instruction.child;
    return child ? child : call;
}

static void *task_of(void *call)
{
    return awc_state_of(call)->task;
}

static void keep_outcome(awc_call *call, awc_outcome outcome)
{
    awc_expect_final_suspend(call);
    awc_state_of(call)->outcome = outcome;
}

static void gave_result(void *call, const awc_result_state *result)
{
    awc_outcome outcome = awc_native_take_value(call, result ? result->value : (awc_value){{0}});
    if (result && result->is_moved_from) {
        awc_fail_with(awc_native_test, AWC_BREACH_DEAD_RESULT, AWC_SYMPTOM_WRONG,
                      "The task gave a result that had been moved from.");
    }
    keep_outcome(call, outcome);
}

static awc_outcome error_outcome(const awc_error *error, const char *foreign)
{
    if (error)
        return awc_error_outcome(error);
    /* Only an object of the base class itself says this. */
    const char *hint =
        strcmp(foreign, "std::exception") == 0 ? ", as a copy is once it is sliced" : "";
    return (awc_outcome){AWC_FAULTED, .text = awc_text(awc_native_test, "%.200s%s", foreign, hint)};
}

static void gave_error(void *call, const awc_error *error, const char *foreign)
{
    awc_outcome outcome = error_outcome(error, foreign);
    if (call)
        keep_outcome(call, outcome);
    else
        awc_stray_error(awc_native_test, AWC_ROUTE_ESCAPED, &outcome);
}

static void *allocate(size_t size)
{
    return awc_allocate(awc_native_test, size);
}

const awc_coroutine_host awc_coroutine_callbacks = {
    .frame_destroyed = awc_frame_destroyed,
    .locals_destroyed = awc_frame_locals_destroyed,
    .next_step = next_step,
    .awaited = awaited,
    .make_value = make_value,
    .make_error = make_error,
    .is_std_exception = is_std_exception,
    .probe_is_ready = probe_is_ready,
    .probe_suspend = probe_suspend,
    .probe_resume = probe_resume,
    .awaited_call = awaited_call,
    .task_of = task_of,
    .gave_result = gave_result,
    .gave_error = gave_error,
    .result_copied = awc_result_copied,
    .result_destroyed = awc_result_destroyed,
    .result_constructed = awc_result_constructed,
    .allocate = allocate,
};
