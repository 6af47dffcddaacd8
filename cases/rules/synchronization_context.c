#include "support.h"

static void note_current(awc_test *t, void *current)
{
    *(awc_sync **)current = awc_sync_current(t);
}

AWC_CASE(builder_does_not_post,
         .needs = AWC_BUILDER | AWC_ANY_AWAITER | AWC_AWAITER | AWC_SYNC_CONTEXT,
         .variants = PROBE_KINDS)
{
    awc_sync *sync = awc_sync_new(t);
    awc_sync **current = AWC_NEW(t, awc_sync *);
    awc_probe *probe = probe_of_kind(t, AWC_PROBE_PENDING, t->variant);
    awc_sync_install(t, sync);
    awc_call_method(t,
                    AWC_SCRIPT(AWC_AWAIT(probe), AWC_DO(note_current, current), AWC_RETURN(1000)));
    awc_sync_install(t, NULL);

    if (awc_count(&sync->posted) == 0)
        awc_probe_fire(probe);
    awc_settle(t);

    awc_expect(t, awc_count(&sync->posted) == 0,
               "The builder posted to the caller's synchronization context.");
    awc_expect(t, awc_count(&sync->started) + awc_count(&sync->completed) == 0,
               "The builder told the caller's synchronization context of the operation.");
    awc_expect(t, *current != sync,
               "The builder made the caller's synchronization context current when it resumed.");
}

AWC_CASE(awaited_task_still_posts,
         .needs = AWC_BUILDER | AWC_ANY_AWAITER | AWC_PLATFORM_TASKS | AWC_SYNC_CONTEXT)
{
    awc_sync *sync = awc_sync_new(t);
    awc_probe *probe = awc_probe_pending(t);
    awc_sync_install(t, sync);
    awc_call *call = awc_call_method(
        t, AWC_SCRIPT(AWC_AWAIT_FOREIGN(AWC_FOREIGN_TASK, probe), AWC_RETURN(1000)));
    awc_sync_install(t, NULL);
    awc_sync_pump(sync);

    awc_probe_fire(probe);
    awc_settle(t);

    awc_expect(t, awc_count(&call->body.finished) == 0,
               "The method awaited a Task under a synchronization context, and resumed without "
               "going through it.");
    awc_sync_pump(sync);
    awc_expect_ending(call);
}

/* Another thread's context could not be checked or put right afterwards. */
static void install_own_context(awc_test *t, void *onlooker)
{
    witness_note(t, onlooker);
    if (((witness *)onlooker)->saw_it)
        awc_sync_install(t, awc_sync_new(t));
}

AWC_CASE(context_change_is_undone, .needs = AWC_BUILDER | AWC_SYNC_CONTEXT, .variants = PATH_COUNT)
{
    completion_path path = t->variant;
    witness *onlooker = witness_new(t);
    awc_probe *probe = probe_for_path(t, path);
    awc_call *call = awc_call_new(
        t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_DO(install_own_context, onlooker), AWC_RETURN(1000)));
    call->probe = probe;

    onlooker->watching = true;
    awc_call_start(call);
    run_to_end(call);
    onlooker->watching = false;

    if (!onlooker->saw_it)
        awc_skip(t, "its methods run on other threads than their callers and resumers");
    awc_expect(t, awc_sync_install(t, NULL) == NULL,
               "A synchronization context that the body installed was still current for the %s.",
               path == SUSPENDED ? "resumer" : "caller");
}

typedef struct subscription {
    awc_call *call;
    awc_subscription how;
    bool late;
    awc_subscriber *subscriber;
} subscription;

static void subscribe(void *argument)
{
    subscription *made = argument;
    made->subscriber =
        (made->late ? awc_subscribe : watch)(made->call, made->how, read_and_judge, made->call);
}

AWC_CASE(awaiter_returns_to_context, .needs = AWC_AWAITER | AWC_SYNC_CONTEXT,
         .variants = SUBSCRIPTION_COUNT * 2 * 2)
{
    unsigned variant = t->variant;
    subscription made = {.how = pick(&variant, SUBSCRIPTION_COUNT)};
    made.late = pick(&variant, 2);
    bool in_scheduler = variant;
    if (in_scheduler && !awc_has(t, AWC_PLATFORM_TASKS))
        awc_skip(t, "its platform has no TaskScheduler");
    if (awc_find_overload(t->subject, AWC_SWITCH, 0))
        awc_skip(t, "it is a switch with a destination of its own");
    made.call = made.late ? finished_since_poll(t, awc_returning(1000))
                          : awc_operation_pending(t, awc_returning(1000));
    if (awc_concluded(t))
        return;

    awc_sync *sync = awc_sync_new(t);
    if (in_scheduler) {
        t->subject->ops->run_in_scheduler(sync, (awc_continuation){subscribe, &made});
    } else {
        awc_sync_install(t, sync);
        subscribe(&made);
        awc_sync_install(t, NULL);
    }
    /* A cold method may post its own start. */
    if (made.call->probe && !made.late) {
        awc_sync_pump(sync);
        awc_operation_finish(made.call);
    } else if (!made.late) {
        awc_operation_finish(made.call);
    }
    awc_settle(t);

    if (!awc_count(&made.subscriber->ran))
        awc_wait(t, &sync->posted, sync->pumped + 1);
    awc_expect(t, !awc_count(&made.subscriber->ran),
               "A continuation given to %s%s ran without going through the subscriber's %s.",
               subscription_name(t, made.how), made.late ? " just after the task finished" : "",
               in_scheduler ? "TaskScheduler" : "synchronization context");
    awc_sync_pump(sync);
    expect_subscriber_runs(made.subscriber);
}

AWC_CASE(inlining_and_context, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_SYNC_CONTEXT)
{
    awc_call *call = awc_operation_pending(t, awc_returning(1000));
    awc_sync *sync = awc_sync_new(t);
    witness *onlooker = witness_new(t);
    awc_sync_install(t, sync);
    awc_subscriber *subscriber = watch(call, AWC_UNSAFE_ON_COMPLETED, witness_note, onlooker);
    awc_sync_pump(sync);
    unsigned earlier_posts = awc_count(&sync->posted);

    finish_witnessed(call, onlooker);
    awc_sync_install(t, NULL);
    pump_until(sync, &subscriber->ran);

    expect_subscriber_runs(subscriber);
    read_and_judge(t, call);
    const char *value = onlooker->saw_it                           ? "inline"
                        : awc_count(&sync->posted) > earlier_posts ? "posted"
                                                                   : "queued";
    awc_observe(t, value,
                "Under the subscriber's own synchronization context, a continuation is %s.",
                onlooker->saw_it ? "run at once" : value);
}
