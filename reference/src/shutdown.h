/* The steps of awrt_shutdown. */
#ifndef AWRT_SHUTDOWN_H
#define AWRT_SHUTDOWN_H

#include <stdbool.h>

/* True while awrt_shutdown runs. */
bool awrt_is_shutting_down(void);

/* Cancels every delay, and each new one until the timers are reopened. */
void awrt_timers_close(void);
void awrt_timers_reopen(void);

/* Waits until nothing is queued or running, and joins the workers. */
void awrt_pool_stop(void);

#endif
