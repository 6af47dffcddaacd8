/* Waiting on real threads, and telling when a wait is in vain. The case's own thread does all the
 * looking. Any other thread that waits sleeps with no timeout, so that it counts as blocked, and is
 * told when nothing is left that could wake it. */
#ifndef AWC_WORKER_WAITING_H
#define AWC_WORKER_WAITING_H

#include "core/case.h"

/* The signal's count has risen. */
void awc_announce_signal(const awc_signal *signal);
/* Something else has happened that a waiting thread should look at. */
void awc_announce_change(void);

/* Each of these two waits until the signal has reached `count`, and is false if it never will. With
 * no signal, each waits until nothing else can run. */
bool awc_wait_on_case_thread(awc_test *t, awc_signal *signal, unsigned count);
bool awc_wait_on_other_thread(awc_signal *signal, unsigned count);

/* For a watchdog: true if every other thread is blocked and nothing could wake one. */
bool awc_all_threads_are_stuck(const awc_subject *subject);

#endif
