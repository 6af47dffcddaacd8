/* The body of every async method: it reads the script, and checks that the machine is whole. */
#include "core/internal.h"

#include <inttypes.h>

enum {
    RUNNING = -1,
    FINISHED = -2,
};

#define TRACE_BODY(call, state, ...)                                                               \
    AWC_TRACE_MACHINE(call, AWC_EVENT_STEP, (call)->copy, state, __VA_ARGS__)

/* The state field that the script would have at this await, were it written as a method. */
static int await_state(const awc_call *call)
{
    return (int)call->awaits - 1;
}

static awc_copy copy_at(const awc_call *call, const awc_locals *locals)
{
    if (call->form == AWC_FORM_CLASS)
        return AWC_COPY_OBJECT;
    uintptr_t address = (uintptr_t)locals;
    return address >= call->stack_begin && address < call->stack_end ? AWC_COPY_STACK
                                                                     : AWC_COPY_HEAP;
}

static void check_locals(awc_call *call, awc_locals *locals)
{
    awc_test *t = call->test;
    awc_locals *expected = &call->expected_locals;
    if (locals->position == 0 && expected->position != 0) {
        TRACE_BODY(call, RUNNING, "MoveNext, from the top again");
        awc_blame(
            t, AWC_RULE_body_starts_once,
            "One call of the method ran its body from the top a second time%s.",
            call->suspensions
                ? " after it had suspended, as a copy of the state machine from before Start would"
                : "");
    } else if (locals->position < expected->position) {
        awc_blame(t, AWC_RULE_locals_survive,
                  "The method went on from its step %" PRIu32 " after it had reached step %" PRIu32
                  ", so an old copy of the state machine is running.",
                  locals->position, expected->position);
    } else if (locals->position != expected->position || locals->checksum != expected->checksum) {
        awc_method_locals_damaged(call);
    }
    expected->position++;
    expected->checksum = expected->checksum * 0x01000193U + call->number + 0x9E3779B9U;
    *locals = *expected;
}

static void enter(awc_call *call)
{
    call->starting_thread = call->running_thread;
    if (call->copy == AWC_COPY_HEAP)
        AWC_TRACE_MACHINE(call, AWC_EVENT_COPY, AWC_COPY_STACK, RUNNING, "Start");
    TRACE_BODY(call, RUNNING, "MoveNext");
    awc_raise(call->test, &call->entered);
}

static void note_suspension(awc_call *call, unsigned path)
{
    awc_take_path(call->test, path | (call->suspensions ? AWC_PATH_SUSPENDED_AGAIN : 0));
    call->suspensions++;
    call->suspended = true;
}

static void trace_suspension(awc_call *call, const char *text)
{
    awc_event_kind kind = call->copy == AWC_COPY_STACK ? AWC_EVENT_COPY : AWC_EVENT_STEP;
    AWC_TRACE_MACHINE(call, kind, call->copy, await_state(call), "%s", text);
}

void awc_method_suspends(awc_call *call, awc_gate *gate)
{
    bool critical = gate->probe == AWC_OP_AWAIT_CRITICAL;
    gate->unready_polls++;
    note_suspension(call, critical ? AWC_PATH_CRITICAL_AWAIT : AWC_PATH_PLAIN_AWAIT);
    trace_suspension(call, critical ? "AwaitUnsafeOnCompleted" : "AwaitOnCompleted");
}

static void await_task(awc_call *call, awc_call *child)
{
    if (!child->started)
        awc_call_start_nested(child);
    child->consuming = true;
    if (awc_call_has_ended(child)) {
        awc_take_path(call->test, AWC_PATH_OWN_AWAIT);
        TRACE_BODY(call, RUNNING, "await call %" PRIu32, child->number);
        return;
    }
    note_suspension(call, AWC_PATH_OWN_AWAIT | AWC_PATH_SUBSCRIBE);
    if (awc_is_tracing(call->test))
        trace_suspension(call, awc_text(call->test, "await call %" PRIu32, child->number));
}

static void await_foreign(awc_call *call, const awc_step *step)
{
    static const char *const texts[] = {"await a Task", "await a Task, ConfigureAwait(false)",
                                        "await a ValueTask", "await a yield", "await a delay"};
    if (step->gate && step->gate->mode != AWC_GATE_PENDING) {
        TRACE_BODY(call, RUNNING, "%s", texts[step->number]);
        return;
    }
    note_suspension(call, AWC_PATH_FOREIGN_AWAIT);
    trace_suspension(call, texts[step->number]);
}

/* Runs the steps that need no await, and returns the first that does, or the last. */
static const awc_step *run_plain_steps(awc_call *call)
{
    awc_test *t = call->test;
    for (;; call->step++) {
        const awc_step *step = &call->script.steps[call->step];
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
    call->copy = copy_at(call, locals);
    call->running_thread = awc_thread(t);
    check_locals(call, locals);
    if (call->expected_locals.position == 1)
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

    if (call->repeats == 0)
        call->awaits++;
    awc_operation operation = AWC_OP_AWAIT_FOREIGN;
    if (step->kind == AWC_STEP_AWAIT) {
        operation = step->gate->probe;
        if (step->gate->mode == AWC_GATE_READY && call->repeats == 0)
            TRACE_BODY(call, RUNNING, "await something that is complete");
    } else if (step->kind == AWC_STEP_AWAIT_TASK) {
        operation = AWC_OP_AWAIT_TASK;
        await_task(call, step->child);
    } else {
        await_foreign(call, step);
    }
    if (step->gate)
        step->gate->call = call;
    if (!awc_failed(t))
        *instruction = (awc_instruction){operation, step->number, step->gate, step->child};
}

static void check_awaited_task(awc_call *child, const awc_outcome *outcome)
{
    bool first_read = !child->consumed && child->original == child;
    child->consumed = true;
    child->outcome = *outcome;
    if (first_read && !child->test->observation->tolerant)
        awc_expect_outcome(child, *outcome);
    awc_raise(child->test, &child->delivered);
}

/* A probe throws only what the kit gave it, so any other error is the builder's. */
static void check_awaited_probe(awc_call *call, const awc_step *step, const awc_outcome *outcome)
{
    awc_test *t = call->test;
    int64_t error = step->gate ? step->gate->error : 0;
    bool as_planned = error ? awc_outcome_matches(*outcome, awc_error_ending(error))
                            : outcome->kind == AWC_RETURNED;
    if (as_planned || t->observation->tolerant)
        return;
    call->refused_an_awaiter = true;
    awc_report_stall(call);
}

bool awc_method_awaited(awc_call *call, const awc_outcome *outcome)
{
    if (awc_failed(call->test))
        return false;
    if (call->suspended && !(outcome->kind >= AWC_FAULTED && outcome->number == 0)) {
        if (call->copy == AWC_COPY_STACK)
            call->copy = AWC_COPY_HEAP;
        TRACE_BODY(call, await_state(call), "MoveNext");
    }
    call->suspended = false;
    call->running_thread = awc_thread(call->test);
    call->awaited = *outcome;

    const awc_step *step = &call->script.steps[call->step];
    if (step->kind == AWC_STEP_END) {
        awc_blame(call->test, AWC_RULE_locals_survive,
                  "The method resumed at an await that it had already passed, so an old copy of "
                  "the state machine is running.");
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
    if (++call->repeats >= step->times) {
        call->repeats = 0;
        call->step++;
    }
    return false;
}

void awc_method_finally(awc_call *call)
{
    awc_test *t = call->test;
    if (awc_failed(t))
        return;
    awc_take_ending_path(call);
    awc_take_path(t, call->suspensions ? 0 : AWC_PATH_SYNCHRONOUS);
    if (call->ending.kind != AWC_RETURNED)
        TRACE_BODY(call, FINISHED, "SetException(%s)", awc_ending_text(t, call->ending));
    else if (call->subject->features & AWC_RESULT)
        TRACE_BODY(call, FINISHED, "SetResult(%" PRId64 ")", call->ending.number);
    else
        TRACE_BODY(call, FINISHED, "SetResult()");
    awc_raise(t, &call->finished);
}

void awc_method_locals_damaged(awc_call *call)
{
    awc_blame(call->test, AWC_RULE_locals_survive,
              "The method's locals were not as it had left them: the state machine was copied "
              "only in part, or overwritten.");
}

void awc_method_set_state_machine(awc_call *call)
{
    call->set_state_machine_calls++;
    AWC_TRACE_CALL(call, "SetStateMachine");
}
