#include "work_queue.h"

enum {
    THREADS = 2
};

static int served;

AWC_ASYNC(awrt_task, load, AWC_NO_PARAMS, AWC_AWAITS(awrt_task), AWC_NO_LOCALS)
{
    AWC_AWAIT(awrt_task, start_io(AWRT_CONTINUE_ASYNCHRONOUSLY), NULL);
}
AWC_END_ASYNC

AWC_ASYNC(awrt_task, serve, AWC_NO_PARAMS, AWC_AWAITS(awrt_task), AWC_NO_LOCALS)
{
#if BROKEN
    block_on(load());
#else
    AWC_AWAIT(awrt_task, load(), NULL);
#endif
    served++;
}
AWC_END_ASYNC

static void on_request(void *unused)
{
    (void)unused;
    awrt_task_drop(serve());
}

int main(void)
{
    awrt_platform.queue = queue_work;
    for (int i = 0; i < THREADS; i++)
        add_thread(NULL);
    for (int i = 0; i < THREADS; i++) {
        say("request %d arrives", i + 1);
        queue_work((awc_continuation){on_request, NULL});
        wait_until_idle();
    }

    size_t stranded = 0;
    for (int i = 0; i < THREADS; i++) {
        finish_io(NULL);
        stranded = wait_until_idle();
    }
    if (stranded)
        return wrong("Starved: %zu continuations are queued, and every thread waits for one.",
                     stranded);
    return served == THREADS ? right("Both requests were served.") : wrong("A request was lost.");
}
