/* The body of every async method: it reads the script, and checks that the machine is whole. */
#include "core/internal.h"

#include <inttypes.h>

enum {
    RUNNING = -1,
    FINISHED = -2,
};

#define TRACE_END(call, member, ...)                                                               \
    AWC_TRACE_MACHINE(call, member, AWC_EVENT_STEP, (call)->machine->copy, FINISHED,               \
                      member __VA_ARGS__)
#define TRACE_BODY(call, state, ...)                                                               \
    AWC_TRACE_MACHINE(call, "", AWC_EVENT_STEP, (call)->machine->copy, state, __VA_ARGS__)

/* The state field that the script would have at this await, were it written as a method. */
static int await_state(const awc_call *call)
{
    return (int)call->machine->awaits - 1;
}

static awc_copy copy_at(const awc_call *call, const awc_locals *locals)
{
    if (call->form == AWC_FORM_CLASS)
        return AWC_COPY_OBJECT;
    uintptr_t address = (uintptr_t)locals;
    return address >= call->machine->stack_begin && address < call->machine->stack_end
               ? AWC_COPY_STACK
               : AWC_COPY_HEAP;
}

static void check_locals(awc_call *call, awc_locals *locals)
{
    awc_test *t = call->test;
    awc_locals *expected = &call->machine->expected_locals;
    if (locals->position == 0 && expected->position != 0) {
        TRACE_BODY(call, RUNNING, "MoveNext, from the top again");
        awc_fail_with(
            t, AWC_BREACH_RESTARTED_BODY, AWC_SYMPTOM_WRONG,
            "One call of the method ran its body from the top a second time%s.",
            call->body.suspensions
                ? " after it had suspended, as a copy of the state machine from before Start would"
                : "");
    } else if (locals->position < expected->position) {
        awc_fail_with(t, AWC_BREACH_STALE_MACHINE, AWC_SYMPTOM_WRONG,
                      "The method went on from its step %" PRIu32
                      " after it had reached step %" PRIu32
                      ", so an old copy of the state machine is running.",
                      locals->position, expected->position);
    } else if (locals->position != expected->position || locals->checksum != expected->checksum) {
        awc_method_locals_damaged(call);
    }
    expected->position++;
    expected->checksum = expected->checksum * 0x01000193U + call->links->number + 0x9E3779B9U;
    *locals = *expected;
}

static void enter(awc_call *call)
{
    call->body.starting_thread = call->body.running_thread;
    if (call->machine->copy == AWC_COPY_HEAP)
        AWC_TRACE_MACHINE(call, "Start", AWC_EVENT_COPY, AWC_COPY_STACK, RUNNING, "Start");
    TRACE_BODY(call, RUNNING, "MoveNext");
    awc_raise(call->test, &call->body.entered);
}

static void note_suspension(awc_call *call, unsigned path)
{
    awc_take_path(call->test, path | AWC_PATH_SUSPENDED |
                                  (call->body.suspensions ? AWC_PATH_SUSPENDED_AGAIN : 0));
    call->body.suspensions++;
    call->machine->suspended = true;
}

static const char *await_member(unsigned paths)
{
    return paths & AWC_PATH_CRITICAL_AWAIT ? "AwaitUnsafeOnCompleted" : "AwaitOnCompleted";
}

static void trace_suspension(awc_call *call, const char *member, const char *text)
{
    awc_event_kind kind = call->machine->copy == AWC_COPY_STACK ? AWC_EVENT_COPY : AWC_EVENT_STEP;
    AWC_TRACE_MACHINE(call, member, kind, call->machine->copy, await_state(call), "%s", text);
}

void awc_method_suspends(awc_call *call, awc_probe *probe)
{
    const char *member = await_member(awc_probe_paths(probe));
    probe->unready_polls++;
    note_suspension(call, awc_probe_paths(probe));
    trace_suspension(call, member, member);
}

static void await_task(awc_call *call, awc_call *child)
{
    if (!child->use->started)
        awc_call_start_nested(child);
    child->use->consuming = true;
    awc_take_path(call->test, AWC_PATH_READ);
    if (awc_call_has_ended(child)) {
        awc_take_path(call->test, AWC_PATH_OWN_AWAIT);
        TRACE_BODY(call, RUNNING, "await call %" PRIu32, child->links->number);
        return;
    }
    note_suspension(call, AWC_PATH_OWN_AWAIT | AWC_PATH_SUBSCRIBE | awc_awaiter_paths(child));
    if (awc_is_tracing(call->test))
        trace_suspension(call, await_member(awc_awaiter_paths(child)),
                         awc_text(call->test, "await call %" PRIu32, child->links->number));
}

static void await_foreign(awc_call *call, const awc_step *step)
{
    static const char *const texts[] = {"await a Task", "await a Task, ConfigureAwait(false)",
                                        "await a ValueTask", "await a yield", "await a delay"};
    if (step->probe && step->probe->mode != AWC_PROBE_PENDING) {
        TRACE_BODY(call, RUNNING, "%s", texts[step->number]);
        return;
    }
    note_suspension(call, AWC_PATH_FOREIGN_AWAIT);
    trace_suspension(call, await_member(AWC_PATH_CRITICAL_AWAIT), texts[step->number]);
}

/* Runs the steps that need no await, and returns the first that does, or the last. */
static const awc_step *run_plain_steps(awc_call *call)
{
    awc_test *t = call->test;
    for (;; call->machine->step++) {
        const awc_step *step = &call->machine->script.steps[call->machine->step];
        if (awc_failed(t))
            return step;
        switch (step->kind) {
        case AWC_STEP_SET_CONTEXT:
            awc_context_set(t, step->number);
            break;
        case AWC_STEP_GET_CONTEXT:
            *(int64_t *)step->argument = awc_context_get(t);
            TRACE_BODY(call, RUNNING, "the async local is %" PRId64, *(int64_t *)step->argument);
            break;
        case AWC_STEP_DO:
            step->action(t, step->argument);
            break;
        default:
            return step;
        }
    }
}

void awc_method_next(awc_call *call, awc_locals *locals, awc_instruction *instruction)
{
    awc_test *t = call->test;
    *instruction = (awc_instruction){AWC_OP_RETURN};
    if (awc_failed(t))
        return;
    awc_beat(t);
    call->machine->copy = copy_at(call, locals);
    call->body.running_thread = awc_thread(t);
    check_locals(call, locals);
    if (call->machine->expected_locals.position == 1)
        enter(call);

    const awc_step *step = run_plain_steps(call);
    if (awc_failed(t))
        return;
    if (step->kind == AWC_STEP_END) {
        call->ending = step->ending;
        instruction->operation = step->ending.kind == AWC_RETURNED ? AWC_OP_RETURN : AWC_OP_THROW;
        instruction->number = step->ending.number;
        return;
    }

    if (call->machine->repeats == 0)
        call->machine->awaits++;
    awc_operation operation = AWC_OP_AWAIT_FOREIGN;
    if (step->kind == AWC_STEP_AWAIT) {
        operation = step->probe->kind;
        if (step->probe->mode == AWC_PROBE_READY && call->machine->repeats == 0)
            TRACE_BODY(call, RUNNING, "await something that is complete");
    } else if (step->kind == AWC_STEP_AWAIT_TASK) {
        operation = AWC_OP_AWAIT_TASK;
        await_task(call, step->child);
    } else {
        await_foreign(call, step);
    }
    if (step->probe)
        step->probe->call = call;
    if (!awc_failed(t))
        *instruction = (awc_instruction){operation, step->number, step->probe, step->child};
}

static void check_awaited_task(awc_call *child, const awc_outcome *outcome)
{
    bool first_read = !child->use->consumed && child->links->original == child;
    child->use->consumed = true;
    child->task.outcome = *outcome;
    if (first_read && !awc_is_misusing(child->test))
        awc_expect_outcome(child, *outcome);
    awc_raise(child->test, &child->task.delivered);
}

/* A probe throws only what the kit gave it, so any other error is the builder's. */
static void check_awaited_probe(awc_call *call, const awc_step *step, const awc_outcome *outcome)
{
    awc_test *t = call->test;
    int64_t error = step->probe ? step->probe->error : 0;
    bool as_planned = error ? awc_outcome_matches(*outcome, awc_error_ending(error))
                            : outcome->kind == AWC_RETURNED;
    if (!as_planned && !awc_is_misusing(t)) {
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_ERROR,
                      "An await of a correct awaiter gave %s.", awc_outcome_text(t, *outcome));
    }
}

void awc_report_passed_await(awc_call *call)
{
    awc_fail_with(call->test, AWC_BREACH_STALE_MACHINE, AWC_SYMPTOM_WRONG,
                  "The method resumed at an await that it had already passed, so an old copy of "
                  "the state machine is running.");
}

bool awc_method_awaited(awc_call *call, const awc_outcome *outcome)
{
    if (awc_failed(call->test))
        return false;
    if (call->machine->suspended && !(outcome->kind >= AWC_FAULTED && outcome->number == 0)) {
        if (call->machine->copy == AWC_COPY_STACK)
            call->machine->copy = AWC_COPY_HEAP;
        TRACE_BODY(call, await_state(call), "MoveNext");
    }
    call->machine->suspended = false;
    call->body.running_thread = awc_thread(call->test);
    call->body.awaited = *outcome;

    const awc_step *step = &call->machine->script.steps[call->machine->step];
    if (step->kind == AWC_STEP_END) {
        awc_report_passed_await(call);
        return false;
    }
    if (step->kind == AWC_STEP_AWAIT_TASK)
        check_awaited_task(step->child, outcome);
    else
        check_awaited_probe(call, step, outcome);

    if (outcome->kind != AWC_RETURNED && !step->catches) {
        call->ending = (awc_ending){outcome->kind, outcome->number};
        return true;
    }
    if (++call->machine->repeats >= step->times) {
        call->machine->repeats = 0;
        call->machine->step++;
    }
    return false;
}

void awc_method_finally(awc_call *call)
{
    awc_test *t = call->test;
    if (awc_failed(t))
        return;
    awc_take_ending_path(call);
    /* The end of its body is all the outcome that a fire-and-forget method has. */
    awc_take_path(t, (call->body.suspensions ? 0 : AWC_PATH_SYNCHRONOUS) |
                         (call->subject->features & AWC_AWAITER ? 0 : AWC_PATH_READ));
    if (call->ending.kind != AWC_RETURNED)
        TRACE_END(call, "SetException", "(%s)", awc_ending_text(t, call->ending));
    else if (call->subject->features & AWC_RESULT)
        TRACE_END(call, "SetResult", "(%" PRId64 ")", call->ending.number);
    else
        TRACE_END(call, "SetResult", "()");
    awc_raise(t, &call->body.finished);
}

void awc_method_locals_damaged(awc_call *call)
{
    awc_fail_with(call->test, AWC_BREACH_STALE_MACHINE, AWC_SYMPTOM_WRONG,
                  "The method's locals were not as it had left them: the state machine was copied "
                  "only in part, or overwritten.");
}

void awc_method_set_state_machine(awc_call *call)
{
    call->body.set_state_machine_calls++;
    AWC_TRACE_CALL(call, "SetStateMachine");
}
