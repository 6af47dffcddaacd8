/* Making and starting calls. */
#include "core/internal.h"

#include <string.h>

/* How far below its caller a method's own struct machine can be. */
enum {
    STUB_STACK_BYTES = 64 << 10
};

awc_call *awc_call_new_bare(awc_test *t)
{
    struct whole_call {
        awc_call call;
        awc_call_links links;
        awc_machine_state machine;
        awc_task_use use;
    } *whole = AWC_NEW(t, struct whole_call);
    awc_call *call = &whole->call;
    call->test = t;
    call->subject = t->subject;
    call->form = t->form;
    call->links = &whole->links;
    call->machine = &whole->machine;
    call->use = &whole->use;
    call->links->original = call;
    call->links->number = atomic_fetch_add_explicit(&t->call_count, 1, memory_order_relaxed) + 1;
    AWC_PUSH(t->calls, call, links->next);
    return call;
}

awc_call *awc_call_new(awc_test *t, awc_script script)
{
    awc_call *call = awc_call_new_bare(t);
    if (call->form == AWC_FORM_SOURCE)
        call->form = awc_first_machine(t->subject);
    size_t size = script.count * sizeof *script.steps;
    call->machine->script =
        (awc_script){memcpy(awc_allocate(t, size), script.steps, size), script.count};
    call->ending = script.steps[script.count - 1].ending;
    for (size_t i = 0; i < script.count; i++) {
        if (script.steps[i].probe)
            script.steps[i].probe->call = call;
        if (script.steps[i].child)
            script.steps[i].child->links->parent = call;
    }
    return call;
}

static unsigned ending_paths(awc_ending ending)
{
    return ending.kind == AWC_RETURNED  ? AWC_PATH_RETURN
           : ending.kind == AWC_FAULTED ? AWC_PATH_THROW | AWC_PATH_FAULT
                                        : AWC_PATH_THROW | AWC_PATH_CANCEL;
}

static void take_ending_path(awc_test *t, awc_ending ending)
{
    if (ending.kind != AWC_RETURNED)
        atomic_store_explicit(&t->has_thrown, true, memory_order_relaxed);
    awc_take_path(t, ending_paths(ending));
}

void awc_take_ending_path(awc_call *call)
{
    take_ending_path(call->test, call->ending);
}

unsigned awc_probe_paths(const awc_probe *probe)
{
    static const unsigned paths[] = {
        [AWC_OP_AWAIT_CRITICAL] = AWC_PATH_CRITICAL_AWAIT,
        [AWC_OP_AWAIT_PLAIN] = AWC_PATH_PLAIN_AWAIT,
        [AWC_OP_AWAIT_OBJECT] = AWC_PATH_CRITICAL_AWAIT | AWC_PATH_OBJECT_AWAITER,
        [AWC_OP_AWAIT_DISGUISED] = AWC_PATH_PLAIN_AWAIT | AWC_PATH_OBJECT_AWAITER,
    };
    return paths[probe->kind];
}

unsigned awc_awaiter_paths(const awc_call *call)
{
    return call->subject->features & AWC_CRITICAL ? AWC_PATH_CRITICAL_AWAIT : AWC_PATH_PLAIN_AWAIT;
}

static unsigned method_paths(const awc_call *call)
{
    return (call->method == AWC_METHOD_LARGE ? AWC_PATH_LARGE_METHOD : 0) |
           (call->result_type != AWC_TYPE_DEFAULT ? AWC_PATH_OTHER_TYPE : 0);
}

/* The paths that a call will take if all goes well, with those of the calls that it awaits. */
static unsigned planned_paths(const awc_call *call)
{
    unsigned paths = method_paths(call) | ending_paths(call->ending);
    uint32_t suspensions = 0;
    for (size_t i = 0; i < call->machine->script.count; i++) {
        const awc_step *step = &call->machine->script.steps[i];
        if (step->kind == AWC_STEP_AWAIT_TASK) {
            unsigned awaited = step->child->use->started ? 0 : planned_paths(step->child);
            paths |= AWC_PATH_OWN_AWAIT | awaited |
                     (awaited & AWC_PATH_SUSPENDED ? awc_awaiter_paths(step->child) : 0);
            suspensions += (awaited & AWC_PATH_SUSPENDED) != 0;
        } else if (step->kind == AWC_STEP_AWAIT_FOREIGN) {
            paths |= AWC_PATH_FOREIGN_AWAIT;
            suspensions++;
        } else if (step->kind == AWC_STEP_AWAIT && step->probe->mode != AWC_PROBE_READY) {
            paths |=
                awc_probe_paths(step->probe) |
                (step->probe->mode == AWC_PROBE_PENDING ? 0 : AWC_PATH_RESUMED_IN_REGISTRATION);
            suspensions += step->times > 1 ? 2 : 1;
        }
    }
    if (call->form == AWC_FORM_SOURCE)
        return paths;
    return paths | (suspensions ? AWC_PATH_SUSPENDED : AWC_PATH_SYNCHRONOUS) |
           (suspensions > 1 ? AWC_PATH_SUSPENDED_AGAIN : 0);
}

/* The call's planned paths if they run into a known defect, and otherwise 0. */
static unsigned paths_to_avoid(const awc_call *call)
{
    const awc_broken_paths *broken = &call->test->briefing->broken[call->form];
    unsigned paths = broken->count ? planned_paths(call) : 0;
    return awc_paths_are_broken(broken, paths) ? paths : 0;
}

bool awc_call_is_avoided(awc_call *call)
{
    unsigned paths = paths_to_avoid(call);
    if (paths)
        call->test->paths_left_out = paths;
    return paths != 0;
}

static bool may_start(awc_call *call)
{
    unsigned paths = paths_to_avoid(call);
    if (paths)
        awc_avoid(call->test, paths);
    return !awc_concluded(call->test);
}

static void begin(awc_call *call)
{
    call->use->started = true;
    awc_beat(call->test);
    awc_take_path(call->test,
                  method_paths(call) | (call->links->number > 1 ? AWC_PATH_SECOND_CALL : 0));
}

void awc_call_start_nested(awc_call *call)
{
    awc_copy copy = awc_callers_copy(call);
    begin(call);
    call->machine->stack_end = (uintptr_t)__builtin_frame_address(0);
    call->machine->stack_begin = call->machine->stack_end - STUB_STACK_BYTES;
    AWC_TRACE_MACHINE(call, "Start", AWC_EVENT_STEP, copy, -1, "Create, Start");
    call->subject->ops->call(call);
    AWC_TRACE_MACHINE(call, "", AWC_EVENT_STEP, copy, AWC_NO_STATE, "Task  (the caller's task)");
    call->use->returned = true;
}

void awc_call_start(awc_call *call)
{
    if (may_start(call))
        awc_call_start_nested(call);
}

awc_call *awc_call_method(awc_test *t, awc_script script)
{
    awc_call *call = awc_call_new(t, script);
    awc_call_start(call);
    return call;
}

static bool begin_operation(awc_call *call, const char *member, const char *step)
{
    awc_test *t = call->test;
    if (!awc_has(t, AWC_OVERLAP) && t->sole_operation)
        awc_skip(t, "it serves one operation at a time");
    if (!may_start(call))
        return false;
    if (!awc_has(t, AWC_OVERLAP))
        t->sole_operation = call;
    begin(call);
    AWC_TRACE_MEMBER(call, member, "%s", step);
    return true;
}

void awc_source_start(awc_call *call)
{
    if (!begin_operation(call, "Source.Create", "the source makes an operation"))
        return;
    call->subject->ops->make_source(call);
    call->use->returned = true;
}

void awc_source_finish(awc_call *call)
{
    if (call->use->source_finished || awc_concluded(call->test))
        return;
    call->use->source_finished = true;
    awc_take_ending_path(call);
    AWC_TRACE_MEMBER(call,
                     call->ending.kind == AWC_RETURNED ? "Source.SetResult" : "Source.SetException",
                     "the source is given %s", awc_ending_text(call->test, call->ending));
    call->subject->ops->finish_source(call, call->ending);
}

bool awc_source_try_finish(awc_call *call, awc_ending ending)
{
    awc_test *t = call->test;
    if (awc_concluded(t))
        return false;
    call->use->source_finished = true;
    take_ending_path(t, ending);
    AWC_TRACE_MEMBER(call,
                     ending.kind == AWC_RETURNED ? "Source.TrySetResult" : "Source.TrySetException",
                     "the source is offered %s", awc_ending_text(t, ending));
    bool accepted = call->subject->ops->try_finish_source(call, ending);
    AWC_TRACE_CALL(call, "the source answers %s", accepted ? "true" : "false");
    return accepted;
}

awc_call *awc_source_reset(awc_call *earlier, awc_ending ending)
{
    awc_call *call = awc_call_new_bare(earlier->test);
    call->ending = ending;
    if (!begin_operation(call, "Source.Reset", "the source is reset, and makes its next operation"))
        return call;
    call->use->returned = call->subject->ops->reset_source(call, earlier);
    if (!call->use->returned) {
        call->use->source_finished = true;
        awc_skip(call->test, "it has no Reset, and reading its task does not reset it");
    }
    return call;
}

bool awc_call_has_ended(awc_call *call)
{
    return call->links->original->use->source_finished ||
           awc_count(&call->links->original->body.finished);
}
