#include "ops.h"

#include "bridge.h"
#include "core/internal.h"
#include "runtime.h"

#include <stdio.h>
#include <string.h>

static awc_dotnet_serve *serve;

static void *handle_of(awc_call *call)
{
    return call->links->handle;
}

static void cannot_drive(awc_test *t, const char *reason)
{
    awc_cannot_drive(t, "%s", reason);
}

static void side_effect_missed(awc_call *call)
{
    if (awc_is_race(call->test))
        awc_fail_with(call->test, AWC_BREACH_GENERAL, AWC_SYMPTOM_WRONG,
                      "The code after the await did not see what the method wrote before it "
                      "finished.");
}

static const char *connect_driver(const awc_dotnet_library *library)
{
    static const awc_dotnet_callbacks callbacks = {
        handle_of,
        awc_method_next,
        awc_method_awaited,
        awc_method_finally,
        awc_method_locals_damaged,
        awc_method_set_state_machine,
        awc_probe_is_completed,
        awc_probe_register,
        awc_probe_get_result,
        awc_call_deliver,
        awc_sync_post,
        awc_sync_operation_started,
        awc_sync_operation_completed,
        awc_stray_error,
        cannot_drive,
        side_effect_missed,
        awc_invocation_add_result,
    };
    const char *failure = awc_dotnet_start(library->dotnet_root);
    if (failure)
        return failure;
    awc_dotnet_connect *connect =
        awc_dotnet_function("Awaitcheck.Driver", "Awaitcheck.Entry", "Connect");
    if (!connect)
        return "the installation's Awaitcheck.Driver.dll could not be loaded";
    serve = connect(&callbacks, library->folder, library->original_folder);
    return NULL;
}

static int32_t index_of(const awc_subject *subject)
{
    const awc_dotnet_library *library = subject->host_data;
    return (int32_t)(subject - library->subjects);
}

static int64_t ask(awc_dotnet_request request, const void *target, int64_t first, int64_t second)
{
    return serve(request, (intptr_t)target, first, second);
}

static void *as_pointer(int64_t answer)
{
    void *pointer = NULL;
    memcpy(&pointer, &answer, sizeof pointer);
    return pointer;
}

static awc_dotnet_call describe(awc_call *call)
{
    return (awc_dotnet_call){call,
                             &call->links->handle,
                             index_of(call->subject),
                             call->form,
                             call->method,
                             (int32_t)call->machine_size,
                             call->result_type,
                             call->tracks_lifetime,
                             call->test->in_long_loop};
}

static const char *open_subject(const awc_subject *subject)
{
    if (subject->standing_reason)
        return subject->standing_reason;
    const char *failure = serve ? NULL : connect_driver(subject->host_data);
    /* The generator writes no code for a subject that has nothing to drive. */
    if (failure || !subject->result_types)
        return failure;
    return as_pointer(ask(DO_OPEN, NULL, index_of(subject), 0));
}

static void close_subject(const awc_subject *subject)
{
    if (serve && subject->features & AWC_ADAPTED)
        ask(DO_CLOSE, NULL, 0, 0);
}

static void hold_pool(bool held)
{
    static atomic_bool is_held;
    if (atomic_exchange(&is_held, held) != held)
        ask(DO_HOLD_POOL, NULL, held, 0);
}

static void begin(awc_test *t)
{
    ask(DO_BEGIN, t, t->env->is_scheduled, 0);
}

/* Only for the run that is reported: reading a stack's lines is slow. */
static void add_stack(awc_test *t)
{
    awc_observation *observation = t->observation;
    if (observation->conclusion != AWC_BROKEN || observation->listing[0] ||
        (awc_is_race(t) && !observation->event_count))
        return;
    int32_t line = 0;
    const char *file = as_pointer(ask(DO_FIND_STACK, observation->summary, (intptr_t)&line, 0));
    if (!file)
        return;
    int length = (int)strcspn(file, "\n");
    snprintf(observation->listing, sizeof observation->listing, "%s", file + length + 1);
    snprintf(observation->location.file, sizeof observation->location.file, "%.*s", length, file);
    observation->location.line = line;
}

static void end(awc_test *t)
{
    hold_pool(false);
    add_stack(t);
    ask(DO_END, t, 0, 0);
}

/* Of the ballast that generator/MethodCode.cs offers. Each size takes the JIT a while, and a
 * builder cannot copy a machine into bytes of its own, so a few do. */
static size_t machine_size(const awc_subject *subject, size_t bytes)
{
    (void)subject;
    return bytes <= 128 ? 128 : bytes <= 512 ? 512 : bytes <= 8192 ? 8192 : 0;
}

static void call_method(awc_call *call)
{
    awc_dotnet_call request = describe(call);
    ask(DO_CALL, &request, 0, 0);
}

static void make_source(awc_call *call)
{
    awc_dotnet_call request = describe(call);
    if (!(call->subject->features & AWC_CONTROLLED) && !awc_is_race(call->test) &&
        !call->test->env->is_scheduled)
        hold_pool(true);
    ask(DO_MAKE_SOURCE, &request, 0, 0);
}

static void finish_source(awc_call *call, awc_ending ending)
{
    ask(DO_FINISH_SOURCE, call->links->handle, ending.kind, ending.number);
}

static bool try_finish_source(awc_call *call, awc_ending ending)
{
    return ask(DO_TRY_FINISH_SOURCE, call->links->handle, ending.kind, ending.number);
}

static bool reset_source(awc_call *call, awc_call *earlier)
{
    awc_dotnet_call request = describe(call);
    return ask(DO_RESET_SOURCE, earlier->links->handle, (intptr_t)&request, 0);
}

static void invoke(awc_call *call)
{
    const awc_invocation *use = call->invocation;
    awc_dotnet_call request = describe(call);
    awc_dotnet_invocation arguments = {use->instance,
                                       use->holder,
                                       use->token,
                                       use->inputs,
                                       use->context,
                                       use->argument.number,
                                       (int32_t)(use->overload - call->subject->overloads),
                                       (int32_t)use->input_count,
                                       use->argument.kind};
    ask(DO_INVOKE, &request, (intptr_t)&arguments, 0);
}

static bool is_completed(awc_call *call)
{
    return ask(DO_IS_COMPLETED, call->links->handle, 0, 0);
}

static void subscribe(awc_call *call, awc_subscription how, awc_continuation continuation)
{
    ask(DO_SUBSCRIBE, call->links->handle, how, (intptr_t)&continuation);
}

static void read_outcome(awc_call *call, awc_outcome *outcome)
{
    *outcome = (awc_outcome){0};
    ask(DO_READ, call->links->handle, (intptr_t)outcome, 0);
}

static void drop(awc_call *call)
{
    ask(DO_DROP, call->links->handle, 0, 0);
}

static void clone_task(awc_call *call, awc_call *copy)
{
    awc_dotnet_call request = describe(call);
    request.call = copy;
    request.handle = &copy->links->handle;
    ask(DO_CLONE, call->links->handle, (intptr_t)&request, 0);
}

static awc_status status(awc_call *call)
{
    return (awc_status)ask(DO_STATUS, call->links->handle, 0, 0);
}

static bool same_task(awc_call *first, awc_call *second)
{
    return ask(DO_SAME_TASK, first->links->handle, (intptr_t)second->links->handle, 0);
}

static void consume(awc_call *call, int way)
{
    ask(DO_CONSUME, call->links->handle, way, 0);
}

static void forget(awc_call *call)
{
    if (call->links->handle)
        ask(DO_FORGET, call->links->handle, 0, 0);
    call->links->handle = NULL;
}

static int64_t context_get(const awc_subject *subject)
{
    return ask(DO_CONTEXT_GET, subject, 0, 0);
}

static void context_set(const awc_subject *subject, int64_t value)
{
    ask(DO_CONTEXT_SET, subject, value, 0);
}

static void context_suppress(const awc_subject *subject, bool suppressed)
{
    ask(DO_CONTEXT_SUPPRESS, subject, suppressed, 0);
}

static awc_sync *sync_swap(const awc_subject *subject, awc_sync *sync)
{
    return as_pointer(ask(DO_SYNC_SWAP, subject, (intptr_t)sync, 0));
}

static void run_in_scheduler(awc_sync *sync, awc_continuation work)
{
    ask(DO_RUN_IN_SCHEDULER, sync, 0, (intptr_t)&work);
}

static int64_t allocated_bytes(void)
{
    return ask(DO_ALLOCATED_BYTES, NULL, 0, 0);
}

static void collect(void)
{
    ask(DO_COLLECT, NULL, 0, 0);
}

static bool holds(awc_call *call, awc_held what)
{
    return ask(DO_HOLDS, call->links->handle, what, 0);
}

static void discard(awc_continuation continuation)
{
    ask(DO_DISCARD, continuation.argument, 0, 0);
}

static bool pump(const awc_subject *subject)
{
    hold_pool(false);
    return subject->features & AWC_ADAPTED && ask(DO_PUMP, NULL, 0, 0);
}

static awc_activity activity(int64_t *progress)
{
    return serve ? (awc_activity)ask(DO_ACTIVITY, NULL, (intptr_t)progress, 0) : AWC_WORKING;
}

const char *awc_dotnet_find_unset_state(void)
{
    return as_pointer(ask(DO_FIND_UNSET_STATE, NULL, 0, 0));
}

const awc_subject_ops awc_dotnet_ops = {
    .open = open_subject,
    .close = close_subject,
    .begin = begin,
    .end = end,
    .call = call_method,
    .machine_size = machine_size,
    .make_source = make_source,
    .finish_source = finish_source,
    .try_finish_source = try_finish_source,
    .reset_source = reset_source,
    .invoke = invoke,
    .is_completed = is_completed,
    .subscribe = subscribe,
    .read = read_outcome,
    .drop = drop,
    .clone = clone_task,
    .status = status,
    .same_task = same_task,
    .consume = consume,
    .forget = forget,
    .context_get = context_get,
    .context_set = context_set,
    .context_suppress = context_suppress,
    .sync_swap = sync_swap,
    .run_in_scheduler = run_in_scheduler,
    .allocated_bytes = allocated_bytes,
    .collect = collect,
    .holds = holds,
    .discard = discard,
    .pump = pump,
    .find_obstacle = awc_dotnet_find_obstacle,
    .activity = activity,
    .is_runtime_thread = awc_dotnet_is_runtime_thread,
};
