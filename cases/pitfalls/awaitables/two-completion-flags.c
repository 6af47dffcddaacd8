#include "other_thread.h"

/* One operation, which is used again as soon as it has been read. */
static struct {
    int value;
#if BROKEN
    atomic_bool finished;
#endif
    awc_continuation waiter;
    _Atomic(awc_continuation *) next; /* NULL, the waiter or the mark */
} operation;

static awc_continuation mark;

static void complete(int value)
{
    say("the writer completes the operation with %d", value);
    operation.value = value;
#if BROKEN
    operation.finished = true;
#endif
    other_thread_may_run_here();
    awc_continuation *taken = atomic_exchange(&operation.next, &mark);
    if (taken)
        taken->run(taken->argument);
}

typedef awc_void reading;

static bool reading_is_completed(void *awaiter)
{
    (void)awaiter;
#if BROKEN
    return operation.finished;
#else
    return operation.next == &mark;
#endif
}

static void reading_on_completed(void *awaiter, awc_continuation continuation)
{
    (void)awaiter;
    awc_continuation *none = NULL;
    operation.waiter = continuation;
    if (!atomic_compare_exchange_strong(&operation.next, &none, &operation.waiter))
        awrt_platform.queue(continuation);
}

static awc_error *reading_get_result(void *awaiter, int *result)
{
    (void)awaiter;
    say("the reader gets %d", operation.value);
    *result = operation.value;
    operation.value = 0;
#if BROKEN
    operation.finished = false;
#endif
    operation.next = NULL;
    return NULL;
}

AWC_PLAIN_AWAITER(reading)

static int first, second;

AWC_ASYNC(awrt_task, consume, AWC_NO_PARAMS, AWC_AWAITS(reading), AWC_NO_LOCALS)
{
    AWC_AWAIT(reading, (reading){0}, &first);
    AWC_AWAIT(reading, (reading){0}, &second);
}
AWC_END_ASYNC

static void start_reader(void)
{
    awrt_task_drop(consume());
}

int main(void)
{
    other_thread.work = start_reader;
    complete(1);
    complete(2);
    if (first != 1 || second != 2)
        return wrong("The second read returned %d, before anything was written for it.", second);
    return right("Each read got its own value.");
}
