#include "cell.h"
#include "work_queue.h"

enum {
    WAITERS = 3
};

/* The queue of a mutex that main holds at first. */
static cell turns[WAITERS];
static size_t asked, granted;

static _Thread_local int depth;
static int deepest;

static void grant(void *turn)
{
    cell_complete(turn, 0);
}

static void release(void)
{
    say("Release, at depth %d", ++depth);
    if (depth > deepest)
        deepest = depth;
    if (granted < asked)
#if BROKEN
        grant(&turns[granted++]);
#else
        queue_work((awc_continuation){grant, &turns[granted++]});
#endif
    depth--;
}

AWC_ASYNC(awrt_task, visit, AWC_NO_PARAMS, AWC_AWAITS(cell_awaiter), AWC_NO_LOCALS)
{
    AWC_AWAIT(cell_awaiter, &turns[asked++], NULL);
    release();
}
AWC_END_ASYNC

int main(void)
{
    add_thread(NULL);
    for (int i = 0; i < WAITERS; i++)
        awrt_task_drop(visit());

    release();
    wait_until_idle();
    if (deepest > 1)
        return wrong("Release was nested %d deep: the stack grows with the queue.", deepest);
    return right("Each holder started on an empty stack.");
}
