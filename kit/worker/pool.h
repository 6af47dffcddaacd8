/* The thread pool that the plain env gives native subjects. Work waits until it is released, so
 * that a case sees the same order every time. */
#ifndef AWC_WORKER_POOL_H
#define AWC_WORKER_POOL_H

#include <awaitcheck/plugin.h>

void awc_pool_queue(awc_continuation work);
bool awc_pool_has_work(void);
/* Has one more thread call `begin`, which may be NULL, empty the queue, and then call `done`. */
void awc_pool_release(void (*begin)(void), void (*done)(void));
/* Runs one piece of work on this thread; false if there was none. */
bool awc_pool_run_one(void);
unsigned awc_pool_busy_threads(void);
unsigned awc_pool_idle_threads(void);

#endif
