#include "combination.h"

enum {
    FIRST_RESULT = 1000 /* above any index */
};

static bool is_combinator(const awc_overload *overload)
{
    return overload->member >= AWC_WHEN_ALL && overload->member <= AWC_GUARD;
}

unsigned count_combinators(const awc_subject *subject)
{
    unsigned count = 0;
    for (size_t i = 0; i < subject->overload_count; i++)
        count += is_combinator(&subject->overloads[i]);
    return count;
}

const awc_overload *nth_combinator(const awc_subject *subject, unsigned index)
{
    for (size_t i = 0; i < subject->overload_count; i++) {
        if (is_combinator(&subject->overloads[i]) && index-- == 0)
            return &subject->overloads[i];
    }
    return NULL;
}

size_t usual_input_count(const awc_overload *overload)
{
    return overload->inputs == AWC_ANY_NUMBER ? 2 : (size_t)overload->inputs;
}

combination *combination_new(awc_test *t, const awc_overload *overload, size_t count,
                             unsigned endings)
{
    combination *self = AWC_NEW(t, combination);
    *self = (combination){t,
                          overload,
                          count,
                          awc_allocate(t, count * sizeof *self->inputs),
                          awc_allocate(t, count * sizeof *self->endings),
                          awc_allocate(t, count * sizeof *self->is_finished)};
    for (size_t i = 0; i < count; i++) {
        unsigned kind = pick(&endings, AWC_ENDING_COUNT);
        self->endings[i] =
            kind ? awc_nth_ending(t, kind) : awc_returning(FIRST_RESULT + (int64_t)i);
        self->inputs[i] = AWC_INVOKE(t, AWC_NEW_INPUT);
    }
    if (overload->traits & AWC_TAKES_TOKEN)
        self->token = AWC_INVOKE(t, AWC_NEW_TOKEN);
    return self;
}

void combination_call(combination *self)
{
    self->call = awc_invoke(self->test,
                            (awc_invocation){self->overload, .token = self->token,
                                             .inputs = self->inputs, .input_count = self->count});
}

void combination_call_as_action(awc_test *t, void *self)
{
    (void)t;
    combination_call(self);
}

static void expect_no_exception(awc_call *call, const char *action)
{
    if (awc_has_ended(call) && call->task.outcome.kind != AWC_RETURNED) {
        awc_fail_with(call->test, AWC_BREACH_EXPECTATION, AWC_SYMPTOM_ERROR, "%s %s.", action,
                      awc_answer_text(call));
    }
}

void combination_finish(combination *self, size_t input)
{
    if (self->is_finished[input])
        return;
    self->is_finished[input] = true;
    expect_no_exception(AWC_INVOKE(self->test, AWC_FINISH_INPUT, self->inputs[input],
                                   .argument = self->endings[input]),
                        "Finishing an input");
}

void combination_cancel(combination *self)
{
    self->is_cancelled = true;
    expect_no_exception(AWC_INVOKE(self->test, AWC_CANCEL, .token = self->token),
                        "Cancelling the token");
}

typedef struct tally {
    size_t succeeded, failed;
} tally;

static tally count_finished(const combination *self)
{
    tally sum = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (self->is_finished[i])
            ++*(self->endings[i].kind == AWC_RETURNED ? &sum.succeeded : &sum.failed);
    }
    return sum;
}

static bool has_results_in_place(const combination *self)
{
    const awc_invocation *made = self->call->invocation;
    for (size_t i = 0; i < made->result_count; i++) {
        if (made->result_count != self->count || made->results[i] != FIRST_RESULT + (int64_t)i)
            return false;
    }
    return made->result_count || !self->count || self->call->task.outcome.flags & AWC_VALUE_UNKNOWN;
}

/* It may give the winner's index, its result or both, and defaults in the losers' places. */
static bool names_winner(const combination *self, size_t winner)
{
    const awc_invocation *made = self->call->invocation;
    bool is_named = made->result_count == 0;
    for (size_t i = 0; i < made->result_count; i++) {
        bool fits = made->results[i] == (int64_t)winner ||
                    (made->results[i] == self->endings[winner].number &&
                     self->endings[winner].kind == AWC_RETURNED);
        if (!fits && made->results[i] != 0)
            return false;
        is_named |= fits;
    }
    return is_named;
}

/* Each of these gives NULL, or what is wrong with the way in which it ended. */

static const char *object_to_result(const combination *self, tally finished)
{
    /* It has a flag that can stand for a failure. */
    bool may_hide_failure = self->call->task.outcome.flags & AWC_VALUE_WRAPPED;
    if (may_hide_failure && (self->is_cancelled || self->may_time_out || finished.failed))
        return NULL;
    if (self->overload->member == AWC_WHEN_ANY) {
        for (size_t i = 0; i < self->count; i++) {
            if (self->is_finished[i] && names_winner(self, i))
                return NULL;
        }
        return "which stands for no input that had ended";
    }
    return finished.failed                    ? "although an input had failed"
           : finished.succeeded < self->count ? "although an input had not ended"
           : !has_results_in_place(self)      ? "which is not its inputs' results in their order"
                                              : NULL;
}

static const char *object_to_failure(const combination *self, tally finished)
{
    awc_outcome outcome = self->call->task.outcome;
    bool is_cancellation = outcome.kind == AWC_CANCELLED;
    if (finished.failed || self->count == 0 || (self->is_cancelled && is_cancellation) ||
        (self->may_time_out && (is_cancellation || outcome.flags & AWC_IS_TIMEOUT)))
        return NULL;
    return self->is_cancelled ? "although it had only been cancelled"
                              : "although nothing had failed";
}

static const char *call_text(const combination *self)
{
    if (self->overload->member == AWC_GUARD)
        return self->overload->name;
    return awc_text(self->test, "%s over %zu input%s", self->overload->name, self->count,
                    self->count == 1 ? "" : "s");
}

static const char *outcome_text(const combination *self)
{
    const awc_invocation *made = self->call->invocation;
    if (self->call->task.outcome.kind != AWC_RETURNED ||
        self->call->task.outcome.flags & AWC_VALUE_UNKNOWN)
        return awc_answer_text(self->call);
    const char *list = "";
    for (size_t i = 0; i < made->result_count && i <= 8; i++) {
        list = i == 8 ? awc_text(self->test, "%s, ...", list)
                      : awc_text(self->test, "%s%s%" PRId64, list, i ? ", " : "", made->results[i]);
    }
    return awc_text(self->test, "gave [%s]", list);
}

/* A WhenAll may stop at the first failure, and a WhenAny may wait for the first success. */
static const char *reason_to_have_ended(const combination *self, tally finished)
{
    return finished.succeeded + finished.failed == self->count ? "nothing was left to wait for"
           : self->is_cancelled                                ? "its token had been cancelled"
           : self->overload->member == AWC_WHEN_ANY && finished.succeeded ? "an input had succeeded"
                                                                          : NULL;
}

void combination_judge(combination *self)
{
    awc_test *t = self->test;
    tally finished = count_finished(self);
    const char *reason = reason_to_have_ended(self, finished);
    if (reason && !awc_wait(t, &self->call->task.delivered, 1)) {
        awc_fail(t, "%s never ended, although %s.", call_text(self), reason);
    }
    /* On real threads, coming to rest would mean waiting for the timeout. */
    if (reason || !(self->overload->traits & AWC_TAKES_TIMEOUT))
        awc_settle(t);
    if (awc_concluded(t) || !awc_has_ended(self->call))
        return;
    const char *objection = self->call->task.outcome.kind == AWC_RETURNED
                                ? object_to_result(self, finished)
                                : object_to_failure(self, finished);
    if (objection) {
        awc_fail(t, "%s %s, %s.", call_text(self), outcome_text(self), objection);
    }
}

void combination_finish_rest(combination *self)
{
    bool had_ended = awc_has_ended(self->call);
    for (size_t i = 0; i < self->count; i++)
        combination_finish(self, i);
    if (had_ended)
        awc_settle(self->test);
    else
        combination_judge(self);
}
