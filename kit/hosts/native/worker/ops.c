/* The subject's operations, over a plugin's table. */
#include "hosts/native/worker/host.h"
#include "hosts/native/worker/native.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

awc_test *awc_native_test;

static void queue(awc_continuation work)
{
    awc_test *t = awc_native_test;
    /* Work from `init` or `shutdown` has no case to wait for. */
    if (!t) {
        work.run(work.argument);
        return;
    }
    atomic_store_explicit(&t->has_queued, true, memory_order_relaxed);
    t->env->queue(t, work);
}

static void report_error(awc_route route, awc_error *error)
{
    awc_outcome outcome = awc_error_outcome(error);
    awc_error_release(error);
    if (awc_native_test)
        awc_stray_error(awc_native_test, route, &outcome);
}

static void report_unobserved(awc_error *error)
{
    report_error(AWC_ROUTE_UNOBSERVED, error);
}

static awc_host host = {sizeof host, malloc, free, queue, report_unobserved};

void awc_native_use_allocator(void *(*allocate)(size_t size), void (*release)(void *block))
{
    host.allocate = allocate;
    host.free = release;
}

static const awc_subject *opened;

static void set_up_thread(const awc_task_type *type, const awc_task_type *twin)
{
    if (type->init_thread)
        type->init_thread();
    if (twin && twin->init_thread && twin->init_thread != type->init_thread)
        twin->init_thread();
}

void awc_native_set_up_thread(void)
{
    set_up_thread(opened->host_data, opened->twin ? opened->twin->host_data : NULL);
}

const char *awc_native_set_up(const awc_subject *subject)
{
    const awc_task_type *type = subject->host_data;
    const awc_task_type *twin = subject->twin ? subject->twin->host_data : NULL;
    opened = subject;
    awc_native_test = NULL;
    const char *error = type->init ? type->init(&host) : NULL;
    /* Twins that share their set-up get it once. */
    if (!error && twin && twin->init && twin->init != type->init)
        error = twin->init(&host);
    if (!error)
        set_up_thread(type, twin);
    return error;
}

static const char *open_subject(const awc_subject *subject)
{
    return opened ? NULL : awc_native_set_up(subject);
}

static void enter_thread(void)
{
    static _Thread_local bool entered;
    if (!entered)
        awc_native_set_up_thread();
    entered = true;
}

static void close_subject(const awc_subject *subject)
{
    const awc_task_type *type = subject->host_data;
    awc_native_test = NULL;
    if (type->shutdown)
        type->shutdown();
}

static bool ended_cleanly;

static void begin(awc_test *t)
{
    awc_native_test = t;
    awc_objects_restart(!ended_cleanly);
    ended_cleanly = false;
}

static void end(awc_test *t)
{
    ended_cleanly = !awc_failed(t);
}

awc_native_handle *awc_native_new_handle(awc_call *call)
{
    call->links->handle =
        awc_allocate(call->test, sizeof(awc_native_handle) + awc_type_of(call)->task_size);
    awc_handle_of(call)->owns_task = call->subject->features & AWC_AWAITER;
    return call->links->handle;
}

static void *task_of(const awc_call *call)
{
    return awc_handle_of(call)->task;
}

static void call_method(awc_call *call)
{
    awc_native_new_handle(call);
    if (call->machine_size)
        awc_native_call_sized_method(call);
    else
        awc_native_call_method(call);
}

void awc_native_make_source(awc_call *call)
{
    awc_native_handle *handle = awc_native_new_handle(call);
    handle->source = awc_type_of(call)->source_create(handle->task);
}

static bool try_finish_source(awc_call *call, awc_ending ending)
{
    void *source = awc_handle_of(call)->source;
    if (ending.kind != AWC_RETURNED)
        return awc_type_of(call)->source_try_set_exception(source,
                                                           awc_make_error(NULL, ending.number));
    awc_value value = awc_make_value(call, ending.number);
    return awc_type_of(call)->source_try_set_result(source, &value);
}

void awc_native_finish_source(awc_call *call, awc_ending ending)
{
    void *source = awc_handle_of(call)->source;
    awc_handle_of(call)->source = NULL;
    if (ending.kind == AWC_RETURNED) {
        awc_value value = awc_make_value(call, ending.number);
        awc_type_of(call)->source_set_result(source, &value);
    } else {
        awc_type_of(call)->source_set_exception(source, awc_make_error(call, ending.number));
    }
}

static bool is_completed(awc_call *call)
{
    return awc_type_of(call)->is_completed(task_of(call));
}

static void subscribe(awc_call *call, awc_subscription how, awc_continuation continuation)
{
    const awc_task_type *type = awc_type_of(call);
    max_align_t copy[type->task_size / sizeof(max_align_t) + 1];
    memcpy(copy, task_of(call), type->task_size);
    (how == AWC_UNSAFE_ON_COMPLETED ? type->unsafe_on_completed : type->on_completed)(copy,
                                                                                      continuation);
}

awc_outcome awc_native_take_value(awc_call *call, awc_value value)
{
    awc_outcome outcome = awc_value_outcome(call, &value);
    if (!(outcome.flags & (AWC_VALUE_DAMAGED | AWC_VALUE_UNKNOWN)))
        awc_value_release(&value);
    return outcome;
}

awc_error *awc_native_read(awc_call *call, awc_outcome *outcome)
{
    awc_value value = {{0}};
    awc_handle_of(call)->owns_task = false;
    awc_error *error = awc_type_of(call)->get_result(task_of(call), &value);
    *outcome = error ? awc_error_outcome(error) : awc_native_take_value(call, value);
    return error;
}

static void read_task(awc_call *call, awc_outcome *outcome)
{
    awc_error_release(awc_native_read(call, outcome));
}

static void drop(awc_call *call)
{
    if (!awc_handle_of(call)->owns_task)
        return;
    awc_handle_of(call)->owns_task = false;
    awc_type_of(call)->drop(task_of(call));
}

static void clone_task(awc_call *call, awc_call *copy)
{
    awc_type_of(call)->clone(task_of(call), awc_native_new_handle(copy)->task);
}

static awc_status status(awc_call *call)
{
    return awc_type_of(call)->status(task_of(call));
}

static bool same_task(awc_call *first, awc_call *second)
{
    return memcmp(task_of(first), task_of(second), awc_type_of(first)->task_size) == 0;
}

static void deliver(void *call, const awc_value *value, awc_error *error)
{
    awc_outcome outcome = error ? awc_error_outcome(error)
                                : awc_native_take_value(call, value ? *value : (awc_value){{0}});
    awc_error_release(error);
    awc_call_deliver(call, &outcome);
}

static void consume(awc_call *call, int way)
{
    awc_handle_of(call)->owns_task = false;
    awc_type_of(call)->consumers[way].consume(task_of(call), deliver, call);
}

static void forget(awc_call *call)
{
    /* A thread of the plugin's may still be on its way out of the method's frame. */
    while (call->test->in_long_loop && awc_count(&call->body.finished) &&
           awc_handle_of(call)->frame_is_live)
        sched_yield();
    awc_native_handle *handle = awc_handle_of(call);
    if (call->invocation)
        drop(call);
    if (handle->source && awc_type_of(call)->source_drop)
        awc_type_of(call)->source_drop(handle->source);
    if (handle->token)
        awc_type_of(call)->token_drop(handle->token);
}

static int64_t context_get(const awc_subject *subject)
{
    return ((const awc_task_type *)subject->host_data)->local_get();
}

static void context_set(const awc_subject *subject, int64_t value)
{
    ((const awc_task_type *)subject->host_data)->local_set((intptr_t)value);
}

static void context_suppress(const awc_subject *subject, bool suppressed)
{
    ((const awc_task_type *)subject->host_data)->suppress_flow(suppressed);
}

static void post(awc_sync_context *context, awc_continuation work)
{
    awc_sync_post((awc_sync *)context, work);
}

static void throw_posted_error(void *error)
{
    report_error(AWC_ROUTE_POSTED, error);
}

static void post_error(awc_sync_context *context, awc_error *error)
{
    post(context, (awc_continuation){throw_posted_error, error});
}

static void operation_started(awc_sync_context *context)
{
    awc_sync_operation_started((awc_sync *)context);
}

static void operation_completed(awc_sync_context *context)
{
    awc_sync_operation_completed((awc_sync *)context);
}

static awc_sync *sync_swap(const awc_subject *subject, awc_sync *sync)
{
    if (sync && !sync->native.post)
        sync->native = (awc_sync_context){post, post_error, operation_started, operation_completed};
    const awc_task_type *type = subject->host_data;
    awc_sync_context *previous = type->sync_context_swap(sync ? &sync->native : NULL);
    return previous && previous->post == post ? (awc_sync *)previous : NULL;
}

static bool holds(awc_call *call, awc_held what)
{
    return what == AWC_HELD_OUTCOME && awc_object_is_held(awc_handle_of(call)->outcome);
}

static bool pump(const awc_subject *subject)
{
    const awc_task_type *type = subject->host_data;
    return type->pump && type->pump();
}

awc_subject_ops awc_native_ops = {
    .open = open_subject,
    .close = close_subject,
    .begin = begin,
    .end = end,
    .call = call_method,
    .machine_size = awc_native_machine_size,
    .make_source = awc_native_make_source,
    .finish_source = awc_native_finish_source,
    .try_finish_source = try_finish_source,
    .invoke = awc_native_invoke,
    .is_completed = is_completed,
    .subscribe = subscribe,
    .read = read_task,
    .drop = drop,
    .clone = clone_task,
    .status = status,
    .status_tells_pending = true,
    .same_task = same_task,
    .consume = consume,
    .forget = forget,
    .context_get = context_get,
    .context_set = context_set,
    .context_suppress = context_suppress,
    .sync_swap = sync_swap,
    .holds = holds,
    .run_scenario = awc_native_run_scenario,
    .pump = pump,
    .enter_thread = enter_thread,
};
