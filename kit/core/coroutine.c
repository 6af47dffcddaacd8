#include "core/coroutine.h"

#include "core/internal.h"

#include <inttypes.h>

void awc_move_task(awc_call *call)
{
    if (awc_concluded(call->test))
        return;
    AWC_TRACE_MEMBER(call, "Move",
                     "the task is moved to a new object, and the old one is destroyed");
    call->subject->coroutine->move(call);
}

void awc_assign_task(awc_call *to, awc_call *from, bool by_copy)
{
    if (awc_concluded(to->test))
        return;
    const awc_coroutine *coroutine = to->subject->coroutine;
    AWC_TRACE_MEMBER(from, "Assign", "the task is %s-assigned to that of call %" PRIu32,
                     by_copy ? "copy" : "move", to->links->number);
    to->use->dropped = to != from;
    awc_take_path(to->test, AWC_PATH_DROP);
    (by_copy ? coroutine->copy_assign : coroutine->move_assign)(to, from);
}

void awc_sync_wait(awc_call *call)
{
    if (awc_concluded(call->test))
        return;
    awc_take_path(call->test, AWC_PATH_READ | AWC_PATH_EXTRA_WAY);
    call->use->consuming = true;
    AWC_TRACE_MEMBER(call, "sync_wait", "the task is given to sync_wait");
    call->subject->coroutine->wait(call);
}
