#include "cell.h"
#include "other_thread.h"

enum {
    REPLY = 42,
    TIMED_OUT = -1,
};

static cell request;

static void finish(int outcome)
{
#if FIXED
    static atomic_bool claimed;
    if (atomic_exchange(&claimed, true))
        return;
#endif
    cell_complete(&request, outcome);
}

static void on_reply(void)
{
    say("the reply arrives");
    finish(REPLY);
}

static void on_timer(void)
{
    say("the timer fires");
#if CHECKS_FIRST
    if (request.done)
        return;
#endif
    other_thread_may_run_here();
    finish(TIMED_OUT);
}

int main(void)
{
    other_thread.work = on_reply;
    on_timer();
    if (request.value != REPLY)
        return wrong("The request was completed twice, and the time-out replaced its reply.");
    return right("The reply won, and the time-out changed nothing.");
}
