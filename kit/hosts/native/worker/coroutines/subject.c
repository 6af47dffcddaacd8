/* A subject's operations, over the C++ that <awaitcheck/coroutine.hpp> writes. */
#include "hosts/native/worker/coroutines/subject.h"

#include "hosts/native/worker/coroutines/state.h"

static const awc_coroutine_type *type_of(const awc_call *call)
{
    return awc_type_of(call)->coroutine;
}

static const char *open_subject(const awc_subject *subject)
{
    const awc_task_type *table = subject->host_data;
    table->coroutine->connect(&awc_coroutine_callbacks);
    return awc_native_ops.open(subject);
}

static const awc_coroutine_variant *variant_for(const awc_call *call)
{
    const awc_coroutine_type *type = type_of(call);
    if (call->result_type == AWC_TYPE_WIDE)
        return &type->over_aligned;
    return call->result_type == AWC_TYPE_OBJECT && type->move_only.call ? &type->move_only
                                                                        : &type->usual;
}

static awc_coroutine_state *new_state(awc_call *call)
{
    awc_native_new_handle(call);
    awc_state_of(call)->variant = variant_for(call);
    return awc_state_of(call);
}

static void call_coroutine(awc_call *call)
{
    awc_coroutine_state *state = new_state(call);
    if (state->variant != &type_of(call)->usual) {
        AWC_TRACE_CALL(call, "its result type is %s",
                       call->result_type == AWC_TYPE_WIDE ? "aligned to 64 bytes" : "move-only");
        call->method = AWC_METHOD_SMALL;
    }
    state->frame = awc_frame_begin(call);
    state->task = state->variant->call(call, state->frame, call->method == AWC_METHOD_LARGE);
}

static void make_source(awc_call *call)
{
    awc_coroutine_state *state = new_state(call);
    awc_handle_of(call)->source = type_of(call)->make_source(&state->task);
}

static void finish_source(awc_call *call, awc_ending ending)
{
    bool fails = ending.kind != AWC_RETURNED;
    awc_value value = fails ? (awc_value){{0}} : awc_make_value(call, ending.number);
    type_of(call)->finish_source(awc_handle_of(call)->source, &value,
                                 fails ? awc_make_error(call, ending.number) : NULL);
}

/* NULL if the library threw, or the task is awaited from a coroutine of its own type. */
static void *awaiter_of(awc_coroutine_state *state)
{
    if (state->task && !state->awaiter && state->variant->get_awaiter)
        state->awaiter = state->variant->get_awaiter(state->task);
    return state->awaiter;
}

static bool is_completed(awc_call *call)
{
    awc_coroutine_state *state = awc_state_of(call);
    if (!state->may_resume && awaiter_of(state) && state->variant->await_ready(state->awaiter))
        state->may_resume = true;
    return state->may_resume;
}

static void resume_subscriber(void *argument)
{
    awc_coroutine_state *state = argument;
    state->may_resume = true;
    state->continuation.run(state->continuation.argument);
}

static void subscribe(awc_call *call, awc_subscription how, awc_continuation continuation)
{
    (void)how;
    awc_coroutine_state *state = awc_state_of(call);
    state->continuation = continuation;
    awc_continuation resume = {resume_subscriber, state};
    if (state->task && state->variant->start)
        state->variant->start(state->task, call, resume);
    else if (awaiter_of(state))
        state->variant->await_suspend(state->awaiter, resume);
}

void awc_destroy_task(awc_call *call)
{
    awc_coroutine_state *state = awc_state_of(call);
    void *task = state->task, *awaiter = state->awaiter;
    state->task = state->awaiter = NULL;
    if (awaiter && !awc_failed(call->test))
        state->variant->destroy_awaiter(awaiter);
    if (task && !awc_failed(call->test))
        state->variant->destroy(task);
}

static void read_task(awc_call *call, awc_outcome *outcome)
{
    awc_coroutine_state *state = awc_state_of(call);
    if (!awc_expect_final_suspend(call))
        return;
    if (awaiter_of(state))
        state->variant->await_resume(state->awaiter, call);
    *outcome = state->outcome;
    awc_destroy_task(call);
}

/* The language never leaves an await between its resumption and await_resume. */
static void drop(awc_call *call)
{
    awc_outcome unused;
    if (awc_state_of(call)->may_resume)
        read_task(call, &unused);
    else
        awc_destroy_task(call);
}

static void clone_task(awc_call *call, awc_call *copy)
{
    new_state(copy)->task = type_of(call)->copy(awc_state_of(call)->task);
}

static void forget(awc_call *call)
{
    (void)call;
}

/* The object at `task` takes the place of the one that held the call's task. */
static void replace_task(awc_call *call, void *task)
{
    awc_destroy_task(call);
    awc_state_of(call)->task = task;
}

static void move(awc_call *call)
{
    replace_task(call, type_of(call)->move(awc_state_of(call)->task));
}

static void assign(void (*assignment)(void *to, void *from), awc_call *to, awc_call *from)
{
    void *target = awc_state_of(to)->task;
    assignment(target, awc_state_of(from)->task);
    awc_state_of(to)->task = NULL;
    replace_task(from, target);
}

static void move_assign(awc_call *to, awc_call *from)
{
    assign(type_of(to)->move_assign, to, from);
}

static void copy_assign(awc_call *to, awc_call *from)
{
    assign(type_of(to)->copy_assign, to, from);
}

static void wait_for_task(awc_call *call)
{
    type_of(call)->wait(awc_state_of(call)->task, call);
    awc_destroy_task(call);
    if (!awc_failed(call->test))
        awc_call_deliver(call, &awc_state_of(call)->outcome);
}

static bool has_frame(awc_call *call)
{
    return awc_frame_exists(awc_state_of(call)->frame);
}

static const awc_subject_ops *coroutine_ops(void)
{
    static awc_subject_ops ops;
    ops = awc_native_ops;
    ops.open = open_subject;
    ops.call = call_coroutine;
    ops.make_source = make_source;
    ops.finish_source = finish_source;
    ops.is_completed = is_completed;
    ops.subscribe = subscribe;
    ops.read = read_task;
    ops.drop = drop;
    ops.clone = clone_task;
    ops.forget = forget;
    return &ops;
}

static uint32_t features_of(const awc_task_type *table)
{
    const awc_coroutine_type *type = table->coroutine;
    return AWC_COROUTINE | AWC_BUILDER | AWC_AWAITER | AWC_CONTROLLED | AWC_COUNTED | AWC_SUCCESS |
           AWC_OVERLAP | AWC_ADAPTED | (table->valueless ? AWC_VALUELESS : AWC_RESULT) |
           (type->awaits_any_awaiter ? AWC_ANY_AWAITER : 0) | (type->copy ? AWC_CLONE : 0) |
           (type->make_source ? AWC_SOURCE | AWC_FAILING_SOURCE : 0) |
           (awc_native_ops.allocated_bytes ? AWC_ALLOCATIONS : 0);
}

void awc_describe_coroutine(awc_subject *subject, awc_loaded_type *loaded)
{
    awc_task_type *table = &loaded->table;
    const awc_coroutine_type *type = table->coroutine;
    *subject = (awc_subject){.name = table->name,
                             .language = "C++",
                             .role = AWC_ROLE_TASK_TYPE,
                             .standing = AWC_UNDRIVABLE,
                             .standing_reason = "it was built with another release of "
                                                "<awaitcheck/coroutine.hpp>; build it again",
                             .ops = coroutine_ops(),
                             .host_data = table};
    if (type->abi_version != AWC_COROUTINE_ABI_VERSION)
        return;

    table->task_size = sizeof(awc_coroutine_state);
    loaded->coroutine = (awc_coroutine){
        .may_destroy_running = type->may_destroy_running,
        .move = type->move ? move : NULL,
        .move_assign = type->move_assign ? move_assign : NULL,
        .copy_assign = type->copy_assign ? copy_assign : NULL,
        .wait = type->wait ? wait_for_task : NULL,
        .has_frame = has_frame,
        .live_results = awc_live_results,
        .lacks_tail_calls = type->lacks_tail_calls,
    };
    subject->coroutine = &loaded->coroutine;
    subject->features = features_of(table);
    subject->result_types = 1U << AWC_TYPE_DEFAULT | !table->valueless << AWC_TYPE_OBJECT |
                            (type->over_aligned.call != NULL) << AWC_TYPE_WIDE;
    subject->shape_faults[AWC_SHAPE_MEMBERS] = type->promise_fault;
    subject->shape_faults[AWC_SHAPE_AWAITER] = type->awaiter_fault;
    subject->standing = type->obstacle ? AWC_UNDRIVABLE : AWC_CHECKABLE;
    subject->standing_reason = type->obstacle;
}
