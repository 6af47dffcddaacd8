#include "support.h"

#include "core/coroutine.h"

#include <alloca.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

awc_probe *probe_of_kind(awc_test *t, awc_probe_mode mode, unsigned probe_kind)
{
    return awc_probe_new(t, mode, probe_kind ? AWC_OP_AWAIT_PLAIN : AWC_OP_AWAIT_CRITICAL);
}

awc_probe *probe_for_path(awc_test *t, completion_path path)
{
    return path == SUSPENDED ? awc_probe_pending(t) : awc_probe_ready(t);
}

const char *subscription_name(const awc_test *t, awc_subscription how)
{
    return how == AWC_UNSAFE_ON_COMPLETED && awc_has(t, AWC_CRITICAL) ? "UnsafeOnCompleted"
                                                                      : "OnCompleted";
}

const char *path_phrase(completion_path path)
{
    return path == SYNCHRONOUS ? "without suspending" : "after suspending";
}

const char *whose_value(int64_t value)
{
    switch (value) {
    case 0:
        return "no async-local value";
    case CALLER_VALUE:
        return "the async-local value of the method's caller";
    case BODY_VALUE:
        return "the async-local value that the method set";
    case RESUMER_VALUE:
        return "the async-local value of the code that resumed it";
    case CHILD_VALUE:
        return "the async-local value that the awaited method set";
    default:
        return "another call's async-local value";
    }
}

awc_ending readable_ending(awc_test *t, unsigned index)
{
    if (index % AWC_ENDING_COUNT != 0 && !(awc_has(t, AWC_AWAITER) && awc_can_fail(t)))
        awc_skip(t, "it has no failures that can be made and read");
    return awc_nth_ending(t, index);
}

void struct_machine_only(awc_test *t)
{
    if (t->form == AWC_FORM_CLASS && awc_first_machine(t->subject) == AWC_FORM_STRUCT)
        awc_skip(t, "the rule is checked with a struct machine");
}

awc_call *new_method_awaiting(awc_probe *probe, awc_ending ending)
{
    awc_call *call = awc_call_new(probe->test, AWC_SCRIPT(AWC_AWAIT(probe), AWC_END(ending)));
    call->probe = probe;
    return call;
}

awc_call *new_method(awc_test *t, completion_path path, awc_ending ending)
{
    return new_method_awaiting(probe_for_path(t, path), ending);
}

awc_call *start_operation(awc_test *t, completion_path path, awc_ending ending)
{
    if (path == SYNCHRONOUS && t->form != AWC_FORM_SOURCE) {
        awc_call *call = new_method(t, path, ending);
        awc_call_start(call);
        return call;
    }
    awc_call *call = awc_operation_pending(t, ending);
    if (path == SYNCHRONOUS)
        awc_operation_finish(call);
    return call;
}

void finish_operation(awc_call *call)
{
    if (!call->probe || call->probe->mode == AWC_PROBE_PENDING)
        awc_operation_finish(call);
}

void finish_as_action(awc_test *t, void *call)
{
    (void)t;
    awc_operation_finish(call);
}

void run_to_end(awc_call *call)
{
    finish_operation(call);
    awc_wait_finished(call);
    if (call->form == AWC_FORM_SOURCE || call->body.running_thread != awc_thread(call->test) ||
        !call->test->in_long_loop)
        awc_settle(call->test);
}

bool require_running(awc_call *call)
{
    if (call->form != AWC_FORM_SOURCE && !awc_starts_unasked(call))
        awc_skip(call->test, "its methods start only when they are awaited");
    return !awc_concluded(call->test);
}

bool require_early_drop(awc_test *t)
{
    if (t->subject->coroutine && !t->subject->coroutine->may_destroy_running)
        awc_skip(t, "its traits do not say `may_destroy_running`");
    return !awc_concluded(t);
}

static void poll_expecting_no(awc_call *call)
{
    if (awc_is_completed(call)) {
        read_and_judge(call->test, call);
        awc_skip(call->test, "it is complete from the start, so nothing subscribes to it");
    }
}

awc_subscriber *watch(awc_call *call, awc_subscription how, action_fn *action, void *argument)
{
    poll_expecting_no(call);
    return awc_subscribe(call, how, action, argument);
}

void read_and_deliver(awc_test *t, void *argument)
{
    awc_call *call = argument;
    call->task.outcome = awc_read(call);
    awc_raise(t, &call->task.delivered);
}

bool says_complete(awc_call *call)
{
    if (awc_is_completed(call))
        return true;
    awc_enter(call->test, AWC_PHASE_CLEAN_UP);
    awc_continue_await(call);
    return false;
}

awc_call *finished_since_poll(awc_test *t, awc_ending ending)
{
    awc_call *call = awc_operation_pending(t, ending);
    poll_expecting_no(call);
    require_running(call);
    run_to_end(call);
    return call;
}

void expect_subscriber_runs(awc_subscriber *subscriber)
{
    if (awc_subscriber_wait(subscriber))
        return;
    awc_fail_with(subscriber->call->test, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                  "The operation ended in %s, but its task never ran the waiting continuation.",
                  awc_ending_text(subscriber->call->test, subscriber->call->ending));
}

void complete_unread(awc_call *call)
{
    if (awc_is_completed(call))
        return;
    awc_subscriber *subscriber = awc_subscribe(call, AWC_UNSAFE_ON_COMPLETED, NULL, NULL);
    finish_operation(call);
    expect_subscriber_runs(subscriber);
    awc_settle(call->test);
}

void read_and_judge(awc_test *t, void *call)
{
    (void)t;
    awc_expect_outcome(call, awc_read(call));
}

void pump_until(awc_sync *sync, awc_signal *signal)
{
    do
        awc_sync_pump(sync);
    while (!awc_count(signal) && awc_wait(sync->test, &sync->posted, sync->pumped + 1));
}

witness *witness_new(awc_test *t)
{
    witness *onlooker = AWC_NEW(t, witness);
    onlooker->thread = awc_thread(t);
    return onlooker;
}

void witness_note(awc_test *t, void *argument)
{
    witness *onlooker = argument;
    if (awc_thread(t) == onlooker->thread && onlooker->watching)
        onlooker->saw_it = true;
}

awc_call *run_witnessed_method(awc_test *t, witness *onlooker)
{
    awc_call *call = awc_call_new(t, AWC_SCRIPT(AWC_DO(witness_note, onlooker), AWC_RETURN(1000)));
    onlooker->watching = true;
    awc_call_start(call);
    onlooker->watching = false;
    awc_wait_finished(call);
    return call;
}

void finish_witnessed(awc_call *call, witness *onlooker)
{
    if (call->probe)
        awc_probe_wait(call->probe);
    onlooker->watching = true;
    awc_operation_finish(call);
    onlooker->watching = false;
}

void collect_garbage(awc_test *t)
{
    awc_begin_measuring(t);
    awc_settle(t);
    if (awc_concluded(t) || !awc_has(t, AWC_COLLECTED))
        return;
    t->subject->ops->collect();
    awc_settle(t);
}

bool has_frame(awc_call *call)
{
    const awc_coroutine *coroutine = call->subject->coroutine;
    return coroutine && !awc_concluded(call->test) && coroutine->has_frame(call);
}

void expect_no_frame(awc_call *call, const char *history)
{
    if (has_frame(call))
        awc_settle(call->test);
    awc_expect(call->test, !has_frame(call), "%s, but the coroutine's frame was never destroyed.",
               history);
}

unsigned stray_count(awc_test *t, awc_route route)
{
    return awc_count(&t->strays[route].count);
}

size_t random_below(uint64_t *state, size_t limit)
{
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return (size_t)(*state >> 11) % limit;
}

__attribute__((noinline)) void run_with_stack(awc_test *t, size_t bytes, action_fn *action,
                                              void *argument)
{
    size_t left = awc_stack_left();
    char *ballast = alloca(left > bytes ? left - bytes : 1);
    __asm__ volatile("" : : "r"(ballast) : "memory");
    action(t, argument);
    __asm__ volatile("" : : "r"(ballast) : "memory");
}

void await_then(awc_call *call, action_fn *action, void *argument)
{
    if (awc_is_completed(call))
        action(call->test, argument);
    else
        awc_subscribe(call, AWC_UNSAFE_ON_COMPLETED, action, argument);
}

void add_to_listing(awc_test *t, const char *format, ...)
{
    char *listing = t->observation->listing;
    size_t used = strlen(listing);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(listing + used, sizeof t->observation->listing - used, format, arguments);
    va_end(arguments);
}
