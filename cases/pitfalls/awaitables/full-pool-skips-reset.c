#include "cell.h"

enum {
    POOL_LIMIT = 2,
    BURST = POOL_LIMIT + 1,
};

static cell *pool[BURST + 1], *waiting[BURST];
static size_t pooled, waiters;
static int frame_seen;

static void give_back(cell *awaiter)
{
    if (pooled < POOL_LIMIT) {
        cell_reset(awaiter);
#if FIXED
        pool[pooled++] = awaiter; /* only if there is room */
#endif
    }
#if BROKEN
    pool[pooled++] = awaiter; /* also if it was not reset */
#endif
}

static cell *next_frame(void)
{
    static cell fresh[BURST];
    static size_t made;
    cell *awaiter = pooled ? pool[--pooled] : &fresh[made++];
    awaiter->after_read = give_back;
    return waiting[waiters++] = awaiter;
}

static void run_frame(int number)
{
    say("frame %d begins", number);
    while (waiters)
        cell_complete(waiting[--waiters], number);
}

AWC_ASYNC(awrt_task, script, AWC_NO_PARAMS, AWC_AWAITS(cell_awaiter), AWC_NO_LOCALS)
{
    AWC_AWAIT(cell_awaiter, next_frame(), &frame_seen);
}
AWC_END_ASYNC

int main(void)
{
    for (int i = 0; i < BURST; i++)
        awrt_task_drop(script());
    run_frame(1);

    awrt_task_drop(script());
    run_frame(2);
    if (frame_seen != 2)
        return wrong("The last script did not wait, and saw frame %d again.", frame_seen);
    return right("The last script waited for frame 2.");
}
