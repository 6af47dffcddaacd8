#include "core/internal.h"

#include <inttypes.h>

const awc_overload *awc_find_overload(const awc_subject *subject, awc_member member,
                                      uint32_t wanted)
{
    const awc_overload *best = NULL;
    for (size_t i = 0; i < subject->overload_count; i++) {
        const awc_overload *overload = &subject->overloads[i];
        if (overload->member == member && (overload->traits & wanted) == wanted &&
            !(overload->traits & ~wanted & AWC_TAKES_TIMEOUT) &&
            (!best || __builtin_popcount(overload->traits) < __builtin_popcount(best->traits)))
            best = overload;
    }
    return best;
}

/* A combinator may give an index or a flag for each input, beside its result. */
static size_t most_results(const awc_invocation *invocation)
{
    return 2 * invocation->input_count + 2;
}

static bool is_worth_tracing(const awc_invocation *invocation)
{
    awc_member member = invocation->overload->member;
    return (member > AWC_CREATE && member < AWC_NEW_TOKEN) || member == AWC_CANCEL;
}

awc_call *awc_invoke(awc_test *t, awc_invocation invocation)
{
    awc_call *call = awc_call_new_bare(t);
    call->invocation = AWC_NEW(t, awc_invocation);
    *call->invocation = invocation;
    if (invocation.number)
        call->links->number = invocation.number;
    if (awc_concluded(t))
        return call;
    call->invocation->results = awc_allocate(t, most_results(&invocation) * sizeof(int64_t));
    call->invocation->calling_thread = awc_thread(t);
    /* There is no source for the clean-up to finish. */
    call->use->started = call->use->source_finished = true;
    awc_beat(t);
    awc_take_path(t, AWC_PATH_MEMBER | AWC_PATH_READ | (invocation.token ? AWC_PATH_TOKEN : 0) |
                         (invocation.overload->traits & AWC_TAKES_TIMEOUT ? AWC_PATH_TIMEOUT : 0));
    if (invocation.overload->member == AWC_FINISH_INPUT) {
        AWC_TRACE_CALL(invocation.instance, "the input is given %s",
                       awc_ending_text(t, invocation.argument));
    } else if (is_worth_tracing(&invocation)) {
        AWC_TRACE_MEMBER(
            call,
            awc_text(t, AWC_OVERLOAD_PLACE, (size_t)(invocation.overload - t->subject->overloads)),
            "%s is called", invocation.overload->name);
    }
    t->subject->ops->invoke(call);
    call->invocation->has_returned = true;
    return call;
}

void awc_invocation_add_result(awc_call *call, int64_t number)
{
    awc_invocation *invocation = call->invocation;
    if (invocation->result_count < most_results(invocation))
        invocation->results[invocation->result_count++] = number;
}

static const char *describe_answer(awc_test *t, awc_outcome outcome)
{
    if (outcome.kind != AWC_RETURNED) {
        return outcome.number || !outcome.text
                   ? awc_text(t, "threw %s", awc_outcome_text(t, outcome))
                   : awc_text(t, "threw an exception (%s)", outcome.text);
    }
    if (outcome.flags & (AWC_VALUE_UNKNOWN | AWC_VALUE_DAMAGED))
        return outcome.flags & AWC_VALUE_UNKNOWN ? "succeeded" : "gave a damaged result";
    return outcome.number == 0   ? "answered no"
           : outcome.number == 1 ? "answered yes"
                                 : awc_text(t, "gave %" PRId64, outcome.number);
}

const char *awc_answer_text(awc_call *call)
{
    return awc_has_ended(call) ? describe_answer(call->test, call->task.outcome)
                               : "is still waiting";
}

void awc_invocation_end(awc_call *call, awc_outcome outcome)
{
    awc_test *t = call->test;
    awc_invocation *invocation = call->invocation;
    if (is_worth_tracing(invocation))
        AWC_TRACE_CALL(call, "%s %s", invocation->overload->name, describe_answer(t, outcome));
    if (atomic_fetch_add_explicit(&call->use->continuation_entries, 1, memory_order_relaxed) > 0) {
        awc_fail_with(t, AWC_BREACH_EXPECTATION, AWC_SYMPTOM_WRONG,
                      "The code that awaits %s was resumed twice.", invocation->overload->name);
        return;
    }
    invocation->ending_thread = awc_thread(t);
    invocation->ended_in_call =
        invocation->ending_thread == invocation->calling_thread && !invocation->has_returned;
    call->task.outcome = outcome;
    awc_raise(t, &call->task.delivered);
    if (invocation->then)
        invocation->then(call, invocation->data);
}
