/* Judging a task against the method or source behind it, and naming what went wrong. */
#include "core/internal.h"

static const char *owner(const awc_call *call)
{
    return call->form == AWC_FORM_SOURCE ? "source" : "method";
}

/* "" for a plain await. */
static const char *way_phrase(awc_call *call)
{
    if (call->use->way == AWC_WAY_AWAIT)
        return "";
    return awc_text(call->test, " It was consumed by %s.",
                    awc_way_name(call->test, call->use->way));
}

static void report_unfinished_body(awc_call *call)
{
    awc_test *t = call->test;
    const awc_step *step = &call->machine->script.steps[call->machine->step];
    const char *problem = "The method was never resumed, although what it awaited had finished.";
    if (!awc_count(&call->body.entered)) {
        problem = "The method's body never started.";
    } else if (step->kind == AWC_STEP_AWAIT_TASK && !awc_call_has_ended(step->child) &&
               step->child->links->original->form != AWC_FORM_SOURCE) {
        report_unfinished_body(step->child->links->original);
    } else if (step->kind == AWC_STEP_AWAIT_TASK) {
        problem = "The method was never resumed, although the task that it awaited, of its own "
                  "type, should have finished.";
    } else if (step->probe && awc_count(&step->probe->registered) < step->probe->unready_polls) {
        problem = awc_probe_paths(step->probe) & AWC_PATH_CRITICAL_AWAIT
                      ? "The method suspended, but AwaitUnsafeOnCompleted gave the awaiter no "
                        "continuation, so nothing can resume it."
                      : "The method suspended, but AwaitOnCompleted gave the awaiter no "
                        "continuation, so nothing can resume it.";
    }
    awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG, "%s", problem);
}

void awc_report_stall(awc_call *call)
{
    awc_test *t = call->test;
    if (awc_concluded(t))
        return;
    while (!call->use->started && call->links->parent)
        call = call->links->parent;
    if (awc_call_has_ended(call)) {
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_WRONG, "The method ended early, in %s.",
                      awc_ending_text(t, call->ending));
    } else {
        report_unfinished_body(call);
    }
}

static void report_no_outcome(awc_call *call)
{
    awc_test *t = call->test;
    if (!awc_call_has_ended(call) && call->form != AWC_FORM_SOURCE) {
        report_unfinished_body(call->links->original);
    } else if (call->use->way >= AWC_WAY_EXTRA) {
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                      "The %s finished%s, but %s never got the outcome.", owner(call),
                      call->body.suspensions || call->use->source_finished ? ""
                                                                           : " without suspending",
                      awc_way_name(t, call->use->way));
    } else if (call->use->subscribed && call->subject->ops->is_completed(call)) {
        awc_fail_with(t, AWC_BREACH_MISFIRED_CONTINUATION, AWC_SYMPTOM_HANG,
                      "The task finished, but never ran the continuation that was waiting for it.");
    } else if (call->form == AWC_FORM_SOURCE) {
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                      "The source finished, but its task never did.%s", way_phrase(call));
    } else {
        AWC_TRACE_MACHINE(call, "", AWC_EVENT_STEP, awc_callers_copy(call), AWC_NO_STATE,
                          "the caller's task is still pending");
        awc_fail_with(t,
                      call->links->original->body.suspensions ? AWC_BREACH_DISCONNECTED_TASK
                                                              : AWC_BREACH_GENERAL,
                      AWC_SYMPTOM_HANG,
                      "The method finished, but the task that its caller holds never did.%s",
                      way_phrase(call));
    }
}

/* The number behind a result of another type than the default means nothing to a reader. */
static const char *expected_text(const awc_call *call)
{
    if (call->ending.kind == AWC_RETURNED && call->result_type != AWC_TYPE_DEFAULT)
        return "a result";
    return awc_ending_text(call->test, call->ending);
}

static const char *given_text(const awc_call *call, awc_outcome outcome)
{
    if (outcome.kind != AWC_RETURNED || call->result_type == AWC_TYPE_DEFAULT ||
        outcome.flags & ~AWC_VALUE_WRAPPED)
        return awc_outcome_text(call->test, outcome);
    return outcome.number ? "some other value" : "the default value";
}

bool awc_has_timed_out(const awc_test *t, awc_outcome outcome)
{
    return t->timer_raced && outcome.number == 0 &&
           (outcome.kind == AWC_CANCELLED || outcome.flags & AWC_IS_TIMEOUT);
}

void awc_expect_outcome(awc_call *call, awc_outcome outcome)
{
    awc_test *t = call->test;
    const awc_call *original = call->links->original;
    if (awc_concluded(t) || awc_has_timed_out(t, outcome))
        return;
    if (outcome.kind == AWC_NO_OUTCOME) {
        report_no_outcome(call);
    } else if (!awc_call_has_ended(call)) {
        awc_fail_with(t, AWC_BREACH_DISCONNECTED_TASK, AWC_SYMPTOM_WRONG,
                      "The task gave %s before its %s had finished.%s",
                      awc_outcome_text(t, outcome), owner(call), way_phrase(call));
    } else if (!awc_outcome_matches(outcome, original->ending)) {
        /* A task that was never linked to the method gives the default value. */
        bool unlinked =
            original->body.suspensions && outcome.kind == AWC_RETURNED && !outcome.number;
        awc_fail_with(t, unlinked ? AWC_BREACH_DISCONNECTED_TASK : AWC_BREACH_GENERAL,
                      AWC_SYMPTOM_WRONG, "The %s ended in %s, but its task gave %s.%s", owner(call),
                      expected_text(original), given_text(call, outcome), way_phrase(call));
    }
}
