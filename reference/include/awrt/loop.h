/* A single-threaded loop: the synchronization context of a user interface. */
#ifndef AWRT_LOOP_H
#define AWRT_LOOP_H

#include "task.h"

AWRT_BEGIN_C

typedef struct awrt_loop awrt_loop;

/* NULL without memory. */
awrt_loop *awrt_loop_create(void);
/* No method may still be waiting to come back to the loop. */
void awrt_loop_destroy(awrt_loop *loop);

/* For posting to the loop from any thread. */
awc_sync_context *awrt_loop_context(awrt_loop *loop);

/* Calls `entry` with the loop current, and runs what is posted on this thread until the task and
 * every async void method have ended and nothing is queued. Returns the task's error, or else the
 * first failure of an async void method; the others are reported as unobserved. */
awc_error *awrt_loop_run(awrt_loop *loop, awrt_task (*entry)(void *argument), void *argument);

AWRT_END_C

#endif
