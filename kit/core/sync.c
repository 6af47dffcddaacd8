#include "core/internal.h"

void awc_sync_post(awc_sync *sync, awc_continuation work)
{
    unsigned slot = atomic_fetch_add(&sync->claimed, 1) % AWC_MAX_POSTS;
    if (atomic_load(&sync->posts[slot].ready)) {
        awc_fail_with(sync->test, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                      "More than %d callbacks were posted to the synchronization context at once.",
                      AWC_MAX_POSTS);
        return;
    }
    awc_trace(sync->test, "Post to the synchronization context");
    sync->posts[slot].work = work;
    atomic_store(&sync->posts[slot].ready, true);
    awc_raise(sync->test, &sync->posted);
}

void awc_sync_operation_started(awc_sync *sync)
{
    awc_trace(sync->test, "OperationStarted");
    awc_raise(sync->test, &sync->started);
}

void awc_sync_operation_completed(awc_sync *sync)
{
    awc_trace(sync->test, "OperationCompleted");
    sync->posts_at_completion = awc_count(&sync->posted);
    awc_raise(sync->test, &sync->completed);
}

awc_sync *awc_sync_new(awc_test *t)
{
    awc_sync *sync = AWC_NEW(t, awc_sync);
    sync->test = t;
    AWC_PUSH(t->syncs, sync, next);
    return sync;
}

awc_sync *awc_sync_install(awc_test *t, awc_sync *sync)
{
    if (awc_failed(t) || !awc_has(t, AWC_SYNC_CONTEXT))
        return NULL;
    if (sync)
        awc_take_path(t, AWC_PATH_CONTEXT);
    return t->subject->ops->sync_swap(t->subject, sync);
}

awc_sync *awc_sync_current(awc_test *t)
{
    awc_sync *current = awc_sync_install(t, NULL);
    awc_sync_install(t, current);
    return current;
}

bool awc_sync_run_posted(awc_sync *sync)
{
    awc_test *t = sync->test;
    unsigned before = sync->pumped;
    while (!awc_concluded(t) && atomic_load(&sync->posts[sync->pumped % AWC_MAX_POSTS].ready)) {
        unsigned slot = sync->pumped++ % AWC_MAX_POSTS;
        awc_wait(t, &sync->posted, sync->pumped);
        awc_continuation work = sync->posts[slot].work;
        atomic_store(&sync->posts[slot].ready, false);

        awc_trace(t, "the synchronization context runs a callback");
        awc_sync *previous = awc_sync_install(t, sync);
        work.run(work.argument);
        awc_sync_install(t, previous);
    }
    return sync->pumped != before;
}

void awc_sync_pump(awc_sync *sync)
{
    do
        awc_settle(sync->test);
    while (awc_sync_run_posted(sync));
}

int64_t awc_context_get(awc_test *t)
{
    return !awc_failed(t) && awc_has(t, AWC_CONTEXT) ? t->subject->ops->context_get(t->subject) : 0;
}

void awc_context_set(awc_test *t, int64_t value)
{
    if (awc_failed(t) || !awc_has(t, AWC_CONTEXT))
        return;
    awc_take_path(t, AWC_PATH_CONTEXT);
    awc_trace(t, "the async local is set to %d", (int)value);
    t->subject->ops->context_set(t->subject, value);
}
