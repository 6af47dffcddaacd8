/* Task.Delay. */
#ifndef AWRT_DELAY_H
#define AWRT_DELAY_H

#include "cancellation.h"
#include "task.h"

AWRT_BEGIN_C

/* Finishes after at least `milliseconds`, or is cancelled by `token` or by awrt_shutdown. One
 * thread keeps all the timers, and no waiter runs on it. */
awrt_task awrt_delay(uint32_t milliseconds, awrt_token *token);

AWRT_END_C

#endif
