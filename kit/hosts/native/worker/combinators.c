/* The members through which the cases use a plugin's combinators and tokens. */
#include "hosts/native/worker/host.h"

#include <string.h>

size_t awc_native_list_overloads(const awc_task_type *type, awc_overload *overloads)
{
    const struct {
        bool present;
        awc_overload overload;
    } all[] = {
        {type->when_all, {AWC_WHEN_ALL, 0, AWC_ANY_NUMBER, "when_all"}},
        {type->when_any, {AWC_WHEN_ANY, 0, AWC_ANY_NUMBER, "when_any"}},
        {type->with_cancellation, {AWC_GUARD, AWC_TAKES_TOKEN, 1, "with_cancellation"}},
        {type->with_cancellation, {AWC_NEW_TOKEN, .name = "token_create"}},
        {type->with_cancellation, {AWC_CANCEL, .name = "token_cancel"}},
        {true, {AWC_NEW_INPUT, .name = "source_create"}},
        {true, {AWC_FINISH_INPUT, .name = "source_set_result"}},
    };
    size_t count = 0;
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        if (all[i].present)
            overloads[count++] = all[i].overload;
    }
    return count;
}

static void combined(void *observer, const awc_value *results, size_t count, awc_error *error)
{
    awc_call *call = observer;
    bool has_results = count && !awc_type_of(call)->valueless;
    awc_outcome outcome = {AWC_RETURNED, has_results ? 0 : AWC_VALUE_UNKNOWN, 1};
    if (error)
        outcome = awc_error_outcome(error);
    awc_error_release(error);
    for (size_t i = 0; !error && has_results && i < count; i++) {
        awc_outcome result = awc_native_take_value(call, results[i]);
        awc_invocation_add_result(call, result.flags & AWC_VALUE_DAMAGED ? -1 : result.number);
    }
    awc_call_deliver(call, &outcome);
}

static void *take_inputs(awc_call *call)
{
    const awc_invocation *use = call->invocation;
    size_t size = awc_type_of(call)->task_size;
    char *tasks = awc_allocate(call->test, use->input_count * size);
    for (size_t i = 0; i < use->input_count; i++) {
        memcpy(tasks + i * size, awc_handle_of(use->inputs[i])->task, size);
        awc_handle_of(use->inputs[i])->owns_task = false;
    }
    return tasks;
}

void awc_native_invoke(awc_call *call)
{
    const awc_invocation *use = call->invocation;
    const awc_task_type *type = awc_type_of(call);
    awc_native_new_handle(call)->owns_task = false;
    switch (use->overload->member) {
    case AWC_WHEN_ALL:
        type->when_all(take_inputs(call), use->input_count, combined, call);
        return;
    case AWC_WHEN_ANY:
        type->when_any(take_inputs(call), use->input_count, combined, call);
        return;
    case AWC_GUARD:
        type->with_cancellation(take_inputs(call), awc_handle_of(use->token)->token, combined,
                                call);
        return;
    case AWC_NEW_TOKEN:
        awc_handle_of(call)->token = type->token_create();
        break;
    case AWC_CANCEL:
        type->token_cancel(awc_handle_of(use->token)->token);
        break;
    case AWC_NEW_INPUT:
        awc_native_make_source(call);
        break;
    default:
        awc_native_finish_source(use->instance, use->argument);
    }
    awc_call_deliver(call, &(awc_outcome){AWC_RETURNED, AWC_VALUE_UNKNOWN});
}
