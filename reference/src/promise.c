#include <awrt/builder.h>

/* A waiter after the first. */
typedef struct waiter {
    awc_continuation continuation;
    struct waiter *next;
} waiter;

_Thread_local bool awrt_await_is_failing;
/* The latest that this thread had no memory to wait for. It only names the error of an early read,
 * so it can fail no other. */
static _Thread_local uintptr_t given_up;

bool awrt_promise_give_up(awrt_promise *promise)
{
    given_up = (uintptr_t)promise;
    return true;
}

static void resume_early(awrt_promise *promise, awc_continuation continuation)
{
    awrt_promise_give_up(promise);
    awrt_run_here(continuation);
}

awc_error *awrt_builder_await_error(bool completed)
{
    awrt_await_is_failing = false;
    return completed ? NULL : awrt_out_of_memory();
}

static waiter *waiters_of(uintptr_t state)
{
    return (waiter *)(state & ~(uintptr_t)AWRT_STATE_FLAGS);
}

awrt_promise *awrt_promise_out_of_memory(void)
{
    /* Its own handle is never released. */
    static awrt_promise failed = {
        .state = AWRT_FINISHED,
        .handles = 1,
        .claimed = true,
        .error = &awrt_out_of_memory_error.base,
    };
    return awrt_promise_retain(&failed);
}

static void destroy(awrt_promise *promise)
{
    awc_error *error = promise->error;
    bool unobserved = error && !error->cancelled &&
                      !atomic_load_explicit(&promise->observed, memory_order_relaxed);
    if (!error && promise->release_result)
        promise->release_result(promise->payload);
    awrt_block_free(promise, promise->home);

    if (unobserved)
        awrt_platform.unobserved(error);
    else
        awc_error_release(error);
}

awrt_promise *awrt_promise_retain(awrt_promise *promise)
{
    atomic_fetch_add_explicit(&promise->handles, 1, memory_order_relaxed);
    return promise;
}

void awrt_promise_release(awrt_promise *promise)
{
    /* Nobody can clone the last handle while its owner is releasing it. */
    if (atomic_load_explicit(&promise->handles, memory_order_acquire) > 1 &&
        atomic_fetch_sub_explicit(&promise->handles, 1, memory_order_acq_rel) > 1)
        return;
    if (awrt_promise_is_finished(promise) ||
        atomic_fetch_or_explicit(&promise->state, AWRT_ABANDONED, memory_order_acq_rel) &
            AWRT_FINISHED)
        destroy(promise);
}

awc_status awrt_promise_status(awrt_promise *promise)
{
    if (!awrt_promise_is_finished(promise))
        return AWC_STATUS_PENDING;
    if (!promise->error)
        return AWC_STATUS_SUCCEEDED;
    return promise->error->cancelled ? AWC_STATUS_CANCELLED : AWC_STATUS_FAULTED;
}

unsigned awrt_promise_id(awrt_promise *promise)
{
    static atomic_uint last_id;
    unsigned id = atomic_load(&promise->id);
    while (id == 0) {
        unsigned fresh = atomic_fetch_add(&last_id, 1) + 1;
        if (atomic_compare_exchange_strong(&promise->id, &id, fresh))
            id = fresh;
    }
    return id;
}

awc_error *awrt_promise_observe(awrt_promise *promise)
{
    if (promise->error)
        atomic_store_explicit(&promise->observed, true, memory_order_relaxed);
    return promise->error;
}

/* False if the promise has finished. The release pairs with the exchange in publish. */
static bool add_first_waiter(awrt_promise *promise, awc_continuation continuation)
{
    promise->first = continuation;
    return !(atomic_fetch_or_explicit(&promise->state, AWRT_FIRST_READY, memory_order_acq_rel) &
             AWRT_FINISHED);
}

static bool add_later_waiter(awrt_promise *promise, waiter *node)
{
    uintptr_t state = atomic_load_explicit(&promise->state, memory_order_acquire);
    while (!(state & AWRT_FINISHED)) {
        node->next = waiters_of(state);
        uintptr_t linked = (uintptr_t)node | (state & AWRT_STATE_FLAGS);
        if (atomic_compare_exchange_weak_explicit(&promise->state, &state, linked,
                                                  memory_order_acq_rel, memory_order_acquire))
            return true;
    }
    return false;
}

void awrt_promise_subscribe_slowly(awrt_promise *promise, awc_continuation continuation,
                                   unsigned options)
{
    if (awrt_needs_binding(options) && !awrt_bind(&continuation, options)) {
        resume_early(promise, continuation);
        return;
    }

    uintptr_t state = AWRT_FINISHED;
    if (promise)
        state = atomic_fetch_or_explicit(&promise->state, AWRT_FIRST_TAKEN, memory_order_acquire);

    if (!(state & (AWRT_FINISHED | AWRT_FIRST_TAKEN))) {
        if (add_first_waiter(promise, continuation))
            return;
    } else if (!(state & AWRT_FINISHED)) {
        waiter *node = awrt_platform.allocate(sizeof *node);
        if (!node) {
            resume_early(promise, continuation);
            return;
        }
        node->continuation = continuation;
        if (add_later_waiter(promise, node))
            return;
        awrt_platform.free(node);
    }
    /* Never inline: a loop of late subscriptions would otherwise grow the stack. */
    awrt_dispatch_later(continuation);
}

/* Each is queued, oldest first, so that one that blocks cannot hold up the others. */
static void dispatch_later_waiters(waiter *newest)
{
    waiter *oldest = NULL;
    while (newest) {
        waiter *node = newest;
        newest = node->next;
        node->next = oldest;
        oldest = node;
    }
    while (oldest) {
        waiter node = *oldest;
        awrt_platform.free(oldest);
        awrt_dispatch_later(node.continuation);
        oldest = node.next;
    }
}

void awrt_promise_notify(awrt_promise *promise, uintptr_t state, bool may_run_inline)
{
    /* Only a waiter's borrowed handle keeps the promise alive now, so read before waking any. */
    awc_continuation first = {NULL, NULL};
    if (state & AWRT_FIRST_READY)
        first = promise->first;
    if (state & AWRT_ABANDONED)
        destroy(promise);

    may_run_inline = may_run_inline && awrt_may_run_inline();
    if (first.run && !may_run_inline)
        awrt_dispatch_later(first);
    dispatch_later_waiters(waiters_of(state));
    if (first.run && may_run_inline)
        awrt_dispatch(first);
}

awc_error *awrt_promise_read_slowly(awrt_promise *promise, const awrt_result_type *type,
                                    void *result)
{
    awc_error *error = NULL;
    if (awrt_promise_is_finished(promise))
        error = awc_error_retain(awrt_promise_observe(promise));
    else if (given_up == (uintptr_t)promise)
        error = awrt_out_of_memory();
    else
        error = AWRT_ERROR(EINPROGRESS, "the task was read before it had finished");
    given_up = 0;

    if (!error && result && type->copy)
        type->copy(result, promise->payload);
    else if (!error && result)
        memcpy(result, promise->payload, type->size);
    awrt_promise_release(promise);
    return error;
}

void awrt_box_resume(void *box)
{
    awrt_promise *promise = box;
    awrt_context_run(promise->context, (awc_continuation){promise->move_next, promise->payload});
}
