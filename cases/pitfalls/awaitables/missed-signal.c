#include "other_thread.h"

static struct {
    pthread_mutex_t lock;
    atomic_bool fired;
    awc_continuation waiter;
} frame = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void fire(void)
{
    say("the signal fires");
    pthread_mutex_lock(&frame.lock);
    frame.fired = true;
    awc_continuation waiter = frame.waiter;
    frame.waiter.run = NULL;
    pthread_mutex_unlock(&frame.lock);
    if (waiter.run)
        waiter.run(waiter.argument);
}

typedef awc_void next_frame;

static bool next_frame_is_completed(void *awaiter)
{
    (void)awaiter;
    return frame.fired;
}

static void next_frame_on_completed(void *awaiter, awc_continuation continuation)
{
    (void)awaiter;
#if CHECKS_AGAIN
    if (frame.fired) {
        awrt_platform.queue(continuation);
        return;
    }
#endif
    other_thread_may_run_here();
#if FIXED
    pthread_mutex_lock(&frame.lock);
    if (frame.fired)
        awrt_platform.queue(continuation);
    else
        frame.waiter = continuation;
    pthread_mutex_unlock(&frame.lock);
#else
    frame.waiter = continuation;
#endif
}

static awc_error *next_frame_get_result(void *awaiter, void *result)
{
    (void)awaiter;
    (void)result;
    return NULL;
}

AWC_PLAIN_AWAITER(next_frame)

AWC_ASYNC(awrt_task, test, AWC_NO_PARAMS, AWC_AWAITS(next_frame), AWC_NO_LOCALS)
{
    AWC_AWAIT(next_frame, (next_frame){0}, NULL);
}
AWC_END_ASYNC

int main(void)
{
    other_thread.work = fire;
    awrt_task testing = test();
    if (frame.waiter.run)
        return wrong("The signal has fired, and the method will never be resumed.");
    return has_failed(testing) ? wrong("The method failed.") : right("The method was resumed.");
}
