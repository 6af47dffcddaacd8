#include "work_queue.h"

static bool handled;

AWC_ASYNC(awrt_task, load, AWC_NO_PARAMS, AWC_AWAITS(awrt_task), AWC_NO_LOCALS)
{
    AWC_AWAIT(awrt_task, start_io(AWRT_CONTINUE_INLINE), NULL);
}
AWC_END_ASYNC

AWC_ASYNC(awrt_task, click, AWC_NO_PARAMS, AWC_AWAITS(awrt_task), AWC_NO_LOCALS)
{
#if BROKEN
    block_on(load());
#else
    AWC_AWAIT(awrt_task, load(), NULL);
#endif
    handled = true;
}
AWC_END_ASYNC

static void on_click(void *unused)
{
    (void)unused;
    awrt_task_drop(click());
}

int main(void)
{
    static awc_sync_context ui = {.post = post_work};
    add_thread(&ui);
    queue_work((awc_continuation){on_click, NULL});
    wait_until_idle();

    finish_io(NULL);
    if (wait_until_idle())
        return wrong("Deadlock: the rest of load is queued for the thread that is waiting for it.");
    return handled ? right("The click was handled.") : wrong("The click was lost.");
}
