/* Using a task: its awaiter's members, and the ways to consume it that are built from them. */
#include "core/internal.h"

/* False if the case is over. It is skipped if the kit has had to await the task to start it. */
static bool is_usable(awc_call *call)
{
    if (call->task.awaited_to_start)
        awc_skip(call->test, "its methods start only when they are awaited");
    return !awc_concluded(call->test) && call->use->returned;
}

awc_call *awc_clone(awc_call *call)
{
    awc_call *copy = awc_call_new_bare(call->test);
    copy->subject = call->subject;
    copy->form = call->form;
    copy->result_type = call->result_type;
    copy->links->original = call->links->original;
    copy->links->number = call->links->number;
    copy->ending = call->ending;
    if (is_usable(call)) {
        copy->use->started = copy->use->returned = true;
        AWC_TRACE_MEMBER(call, "Copy", "the task is copied");
        call->subject->ops->clone(call, copy);
    }
    return copy;
}

static bool poll_task(awc_call *call)
{
    call->use->polled = true;
    awc_awaiter_member = "IsCompleted";
    bool completed = call->subject->ops->is_completed(call);
    awc_awaiter_member = NULL;
    AWC_TRACE_MEMBER(call, "IsCompleted", "task.IsCompleted is %s", completed ? "true" : "false");
    return completed;
}

bool awc_is_completed(awc_call *call)
{
    return is_usable(call) && poll_task(call);
}

static void note_consumed(awc_call *call)
{
    call->use->consumed = true;
    if (!awc_has(call->test, AWC_OVERLAP) && call->test->sole_operation == call->links->original)
        call->test->sole_operation = NULL;
}

static awc_outcome read_task(awc_call *call)
{
    awc_outcome outcome = {AWC_NO_OUTCOME};
    note_consumed(call);
    awc_take_path(call->test, AWC_PATH_READ);
    call->subject->ops->read(call, &outcome);
    AWC_TRACE_MEMBER(call, "GetResult", "task.GetResult gives %s",
                     awc_outcome_text(call->test, outcome));
    return outcome;
}

awc_outcome awc_read(awc_call *call)
{
    return is_usable(call) ? read_task(call) : (awc_outcome){AWC_NO_OUTCOME};
}

void awc_drop(awc_call *call)
{
    if (!is_usable(call) || call->use->dropped)
        return;
    call->use->dropped = true;
    if (!call->use->consumed)
        awc_take_path(call->test, AWC_PATH_DROP);
    AWC_TRACE_MEMBER(call, "Drop", "the task is dropped");
    call->subject->ops->drop(call);
}

const char *awc_status_name(awc_status status)
{
    static const char *const names[] = {"pending", "succeeded", "faulted", "cancelled"};
    return status <= AWC_STATUS_CANCELLED ? names[status] : "no known status";
}

awc_status awc_status_of(awc_call *call)
{
    if (!is_usable(call))
        return AWC_STATUS_PENDING;
    awc_status status = call->subject->ops->status(call);
    AWC_TRACE_MEMBER(call, "Status", "the task's status is %s", awc_status_name(status));
    return status;
}

static void subscribe(awc_call *call, awc_subscription how, awc_continuation continuation)
{
    if (how == AWC_UNSAFE_ON_COMPLETED && !(call->subject->features & AWC_CRITICAL))
        how = AWC_ON_COMPLETED;
    call->use->subscribed = true;
    awc_take_path(call->test, AWC_PATH_SUBSCRIBE);
    awc_awaiter_member = how == AWC_UNSAFE_ON_COMPLETED ? "UnsafeOnCompleted" : "OnCompleted";
    AWC_TRACE_MEMBER(call, awc_awaiter_member, "task.%s", awc_awaiter_member);
    call->subject->ops->subscribe(call, how, continuation);
    awc_awaiter_member = NULL;
}

/* False if the continuation should not have run. */
static bool enter_continuation(awc_call *call, atomic_uint *entries)
{
    awc_test *t = call->test;
    AWC_TRACE_CALL(call, "the task's continuation runs");
    if (atomic_fetch_add_explicit(entries, 1, memory_order_relaxed) > 0) {
        awc_fail_with(t, AWC_BREACH_MISFIRED_CONTINUATION, AWC_SYMPTOM_WRONG,
                      "The task ran one continuation twice.");
        return false;
    }
    /* After a timer, what the continuation reads tells a timeout from a defect. */
    if (!awc_call_has_ended(call) && !awc_is_misusing(t) && !t->timer_raced) {
        awc_fail_with(t, AWC_BREACH_MISFIRED_CONTINUATION, AWC_SYMPTOM_WRONG,
                      "The task ran its continuation before it had an outcome%s.",
                      call->form == AWC_FORM_SOURCE
                          ? ""
                          : ", and before the method had run its finally block");
        return false;
    }
    return !awc_failed(t);
}

static void run_subscriber(void *argument)
{
    awc_subscriber *subscriber = argument;
    awc_test *t = subscriber->call->test;
    if (!enter_continuation(subscriber->call, &subscriber->entries))
        return;
    subscriber->thread = awc_thread(t);
    subscriber->context = awc_context_get(t);
    if (subscriber->action)
        subscriber->action(t, subscriber->argument);
    awc_raise(t, &subscriber->ran);
}

awc_subscriber *awc_subscribe(awc_call *call, awc_subscription how,
                              void (*action)(awc_test *t, void *argument), void *argument)
{
    awc_subscriber *subscriber = AWC_NEW(call->test, awc_subscriber);
    subscriber->call = call;
    subscriber->action = action;
    subscriber->argument = argument;
    awc_take_path(call->test, awc_call_has_ended(call) ? AWC_PATH_LATE_SUBSCRIBE : 0);
    if (is_usable(call))
        subscribe(call, how, (awc_continuation){run_subscriber, subscriber});
    return subscriber;
}

bool awc_subscriber_wait(awc_subscriber *subscriber)
{
    return awc_wait(subscriber->call->test, &subscriber->ran, 1);
}

int awc_way_count(const awc_test *t)
{
    return AWC_WAY_EXTRA + t->subject->consumer_count;
}

const char *awc_way_name(const awc_test *t, int way)
{
    static const char *const names[] = {"await", "OnCompleted",
                                        "await in a method of the same type"};
    return way < AWC_WAY_EXTRA ? names[way] : t->subject->consumers[way - AWC_WAY_EXTRA];
}

static void deliver(awc_call *call, awc_outcome outcome)
{
    call->task.outcome = outcome;
    note_consumed(call);
    awc_raise(call->test, &call->task.delivered);
}

void awc_call_deliver(awc_call *call, const awc_outcome *outcome)
{
    awc_test *t = call->test;
    if (call->invocation) {
        awc_invocation_end(call, *outcome);
        return;
    }
    AWC_TRACE_CALL(call, "%s gives %s", awc_way_name(t, call->use->way),
                   awc_outcome_text(t, *outcome));
    if (atomic_fetch_add_explicit(&call->use->continuation_entries, 1, memory_order_relaxed) > 0) {
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_WRONG,
                      "Consumed by %s, the task gave a second outcome.",
                      awc_way_name(t, call->use->way));
    }
    deliver(call, *outcome);
}

static void read_and_deliver(void *argument)
{
    awc_call *call = argument;
    if (enter_continuation(call, &call->use->continuation_entries))
        deliver(call, read_task(call));
}

static bool can_have_parent(const awc_call *call)
{
    return (call->subject->features & AWC_BUILDER) && call->result_type == AWC_TYPE_DEFAULT;
}

static void await_from_parent(awc_call *call)
{
    awc_call *parent =
        awc_call_new(call->test, AWC_SCRIPT(AWC_AWAIT_TASK(call, .catches = true), AWC_RETURN(1)));
    parent->subject = call->subject;
    awc_call_start(parent);
    awc_begin_await(parent);
}

void awc_begin_consume(awc_call *call, int way)
{
    if (awc_concluded(call->test) || !(call->subject->features & AWC_AWAITER) ||
        !call->use->returned || call->use->consuming || call->use->dropped)
        return;
    awc_beat(call->test);
    awc_take_path(call->test, AWC_PATH_READ);
    call->use->consuming = true;
    call->use->way = way;
    if (way >= AWC_WAY_EXTRA) {
        awc_take_path(call->test, AWC_PATH_EXTRA_WAY);
        AWC_TRACE_MEMBER(call, awc_way_name(call->test, way), "the task is consumed by %s",
                         awc_way_name(call->test, way));
        call->subject->ops->consume(call, way - AWC_WAY_EXTRA);
    } else if (way == AWC_WAY_PARENT && can_have_parent(call)) {
        await_from_parent(call);
    } else if (poll_task(call)) {
        deliver(call, read_task(call));
    } else if (!awc_failed(call->test)) {
        subscribe(call, way == AWC_WAY_ON_COMPLETED ? AWC_ON_COMPLETED : AWC_UNSAFE_ON_COMPLETED,
                  (awc_continuation){read_and_deliver, call});
    }
}

void awc_begin_await(awc_call *call)
{
    awc_begin_consume(call, AWC_WAY_AWAIT);
}

void awc_continue_await(awc_call *call)
{
    if (!is_usable(call))
        return;
    call->use->consuming = true;
    subscribe(call, AWC_UNSAFE_ON_COMPLETED, (awc_continuation){read_and_deliver, call});
}

awc_outcome awc_await(awc_call *call)
{
    awc_begin_await(call);
    if (awc_wait(call->test, &call->task.delivered, 1))
        return call->task.outcome;
    return (awc_outcome){AWC_NO_OUTCOME};
}
