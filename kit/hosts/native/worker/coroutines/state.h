/* What the files that drive a C++ coroutine type share. */
#ifndef AWC_HOSTS_NATIVE_WORKER_COROUTINES_STATE_H
#define AWC_HOSTS_NATIVE_WORKER_COROUTINES_STATE_H

#include "core/coroutine.h"
#include "hosts/native/worker/host.h"

#include <awaitcheck/coroutine/abi.h>

/* Lies where a C plugin's task would, in the call's handle. */
typedef struct awc_coroutine_state {
    const awc_coroutine_variant *variant;
    void *task, *awaiter; /* the C++ objects, or NULL */
    uint64_t frame;

    awc_instruction instruction; /* what the body is at */

    awc_continuation continuation;
    atomic_bool may_resume; /* await_ready has said yes, or the continuation has been run */
    awc_outcome outcome; /* what the body's latest await of a probe gave, or an await of the task */
} awc_coroutine_state;

static inline awc_coroutine_state *awc_state_of(const awc_call *call)
{
    return (awc_coroutine_state *)awc_handle_of(call)->task;
}

/* What the C++ calls. */
extern const awc_coroutine_host awc_coroutine_callbacks;

/* Destroys the awaiter, if there is one, and then the task. After a failure it leaves both. */
void awc_destroy_task(awc_call *call);

/* frames.c: the life of each frame. A number stays valid when its call has been forgotten. */
uint64_t awc_frame_begin(awc_call *call);
void awc_frame_body_ends(uint64_t frame);
void awc_frame_locals_destroyed(uint64_t frame);
void awc_frame_destroyed(uint64_t frame);
bool awc_frame_exists(uint64_t frame);
/* False, and the case fails, if the task's coroutine is still on its way to final_suspend. */
bool awc_expect_final_suspend(awc_call *call);

/* results.c: the life of each result object. */
void awc_result_constructed(void);
bool awc_result_copied(const void *address, size_t alignment, const awc_result_state *state);
void awc_result_destroyed(const void *address, size_t alignment, const awc_result_state *state);
int64_t awc_live_results(void);

#endif
