/* What passes between the kit and the C++ that <awaitcheck/coroutine.hpp> writes. Users need none
 * of it. The kit keeps all state and does all judging; a `call` is its own, and opaque here. */
#ifndef AWAITCHECK_COROUTINE_ABI_H
#define AWAITCHECK_COROUTINE_ABI_H

#include "../plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define AWC_COROUTINE_ABI_VERSION 1

/* The bytes of a result object. `seal` is its address while it lives, and the complement after. */
typedef struct awc_result_state {
    awc_value value;
    uintptr_t seal;
    uintptr_t is_moved_from;
} awc_result_state;

/* What a coroutine's body does next. */
typedef enum awc_coroutine_step {
    AWC_CO_RETURN,
    AWC_CO_THROW,
    AWC_CO_AWAIT_VOID, /* these three await the kit, by what their await_suspend returns */
    AWC_CO_AWAIT_BOOL,
    AWC_CO_AWAIT_HANDLE,
    AWC_CO_AWAIT_CHILD, /* the task of another call */
    AWC_CO_AWAIT_LEAF,  /* a new coroutine that only returns */
} awc_coroutine_step;

enum {
    AWC_CO_SMALL_LOCALS = 1, /* in 64-bit words */
    AWC_CO_LARGE_LOCALS = 128,
};

typedef struct awc_coroutine_host {
    /* A frame has a number from the call until its parameters are destroyed. */
    void (*frame_destroyed)(uint64_t frame);
    void (*locals_destroyed)(uint64_t frame);

    awc_coroutine_step (*next_step)(void *call, uint64_t *locals);
    /* Ends each await. True if the body has to rethrow what it caught. */
    bool (*awaited)(void *call);
    /* Each ends the body, and gives what it is to return or throw. */
    awc_value (*make_value)(void *call);
    awc_error *(*make_error)(void *call);
    bool (*is_std_exception)(const awc_error *error);

    bool (*probe_is_ready)(void *call);
    void (*probe_suspend)(void *call, awc_continuation continuation);
    awc_error *(*probe_resume)(void *call);
    /* The call whose outcome this await gives: the child's, or else its own. */
    void *(*awaited_call)(void *call);
    void *(*task_of)(void *call);

    /* What awaiting the call's task gave. A NULL result is that of `void`, and `foreign` describes
     * an exception that is not the kit's. With a NULL call, the exception came out of a function.
     */
    void (*gave_result)(void *call, const awc_result_state *result);
    void (*gave_error)(void *call, const awc_error *error, const char *foreign);

    /* `state` is a copy of what lies at `address`. False if there is no object there. */
    bool (*result_copied)(const void *address, size_t alignment, const awc_result_state *state);
    void (*result_destroyed)(const void *address, size_t alignment, const awc_result_state *state);
    void (*result_constructed)(void);

    void *(*allocate)(size_t size); /* until the case ends */
} awc_coroutine_host;

/* A task type with one result type. Each task and awaiter has a heap block of its own, so that a
 * checker sees an access after its end. */
typedef struct awc_coroutine_variant {
    void *(*call)(void *call, uint64_t frame, bool large); /* NULL if it threw */
    void (*destroy)(void *task);

    void *(*get_awaiter)(void *task);
    bool (*await_ready)(void *awaiter);
    void (*await_suspend)(void *awaiter, awc_continuation continuation);
    void (*await_resume)(void *awaiter, void *call);
    void (*destroy_awaiter)(void *awaiter);
    /* In place of those five, if only the type's own coroutines can await it. */
    void (*start)(void *task, void *call, awc_continuation continuation);
} awc_coroutine_variant;

typedef struct awc_coroutine_type {
    uint32_t abi_version;
    /* Sentences that name what does not fit. With any of them, there is no code. */
    const char *promise_fault, *awaiter_fault, *obstacle;

    void (*connect)(const awc_coroutine_host *host);
    awc_coroutine_variant usual, move_only, over_aligned; /* the last two may be empty */

    /* The rest is about the usual variant, and NULL where the type does not offer it. */
    void *(*move)(void *task);
    void *(*copy)(void *task);
    void (*move_assign)(void *to, void *from);
    void (*copy_assign)(void *to, void *from);
    void (*wait)(void *task, void *call);
    void *(*make_source)(void **task);
    /* Consumes the source, and the error or else the value. */
    void (*finish_source)(void *source, const awc_value *value, awc_error *error);

    bool awaits_any_awaiter;
    bool may_destroy_running;
    /* Whether the type may rely on symmetric transfer, which this build makes no tail call. */
    bool (*lacks_tail_calls)(void);
} awc_coroutine_type;

#ifdef __cplusplus
}
#endif

#endif
