/* The object behind every task: the suspended method, then its outcome, and who waits for it.
 *
 * It has two owners: the producer until it finishes, and the handles, as one, until the last is
 * released. Each says so with one atomic step on `state`, and the second to do so frees it. */
#ifndef AWRT_PROMISE_H
#define AWRT_PROMISE_H

#include "block.h"
#include "continuation.h"

AWRT_BEGIN_C

/* `copy` and `release` are NULL for plain data. */
typedef struct awrt_result_type {
    size_t size;
    void (*copy)(void *to, const void *from);
    void (*release)(void *result);
} awrt_result_type;

/* The low bits of `state`. The rest points to the waiters after the first, newest first. */
enum {
    AWRT_FINISHED = 1,
    AWRT_ABANDONED = 2,   /* no handle is left */
    AWRT_FIRST_TAKEN = 4, /* a subscriber is writing `first` */
    AWRT_FIRST_READY = 8,
    AWRT_STATE_FLAGS = 15,
};

typedef enum awrt_sharing {
    AWRT_SHARED, /* a Task: any number of handles and waiters */
    AWRT_UNIQUE, /* a ValueTask: one of each, which saves two atomic steps in three */
} awrt_sharing;

typedef struct awrt_promise {
    atomic_uintptr_t state;
    awc_continuation first;
    atomic_uint handles;
    atomic_uint id; /* 0 until someone asks */
    awrt_home home;
    atomic_bool claimed;  /* of a source: by one of those who race to finish it */
    atomic_bool observed; /* of an error: someone has read it */
    union {
        struct { /* while the method is suspended */
            awrt_context *context;
            void (*move_next)(void *machine);
        };
        struct { /* once it has finished */
            awc_error *error;
            void (*release_result)(void *result);
        };
    };
    /* The state machine, and later the result. */
    alignas(max_align_t) unsigned char payload[];
} awrt_promise;

/* A handle to a promise that has failed with awrt_out_of_memory(). */
AWRT_COLD awrt_promise *awrt_promise_out_of_memory(void);

/* Adds a handle to a shared promise. */
awrt_promise *awrt_promise_retain(awrt_promise *promise);
/* Gives up a handle, finished or not. */
void awrt_promise_release(awrt_promise *promise);
awc_status awrt_promise_status(awrt_promise *promise);
/* Never 0. Numbers are handed out in the order in which they are asked for. */
unsigned awrt_promise_id(awrt_promise *promise);
/* The error of a finished promise, borrowed, or NULL. It will not be reported as unobserved. */
awc_error *awrt_promise_observe(awrt_promise *promise);

/* The general forms of the inline functions below. A NULL promise counts as finished. */
void awrt_promise_subscribe_slowly(awrt_promise *promise, awc_continuation continuation,
                                   unsigned options);
void awrt_promise_notify(awrt_promise *promise, uintptr_t state, bool may_run_inline);
AWRT_COLD awc_error *awrt_promise_read_slowly(awrt_promise *promise, const awrt_result_type *type,
                                              void *result);

/* A pending promise with one handle, or NULL if the block is. */
AWRT_INLINE awrt_promise *awrt_promise_init(awrt_block block)
{
    awrt_promise *promise = (awrt_promise *)block.memory;
    if (AWRT_RARELY(!promise))
        return NULL;
    atomic_init(&promise->state, 0);
    atomic_init(&promise->handles, 1);
    atomic_init(&promise->id, 0);
    promise->home = block.home;
    return promise;
}

AWRT_INLINE bool awrt_promise_is_finished(awrt_promise *promise)
{
    return atomic_load_explicit(&promise->state, memory_order_acquire) & AWRT_FINISHED;
}

/* Set while an await of a method that could not be boxed is about to throw. */
extern AWRT_THREAD_LOCAL bool awrt_await_is_failing;
/* Returns true. If this thread now reads the promise unfinished, it gets awrt_out_of_memory(). */
AWRT_COLD bool awrt_promise_give_up(awrt_promise *promise);

/* IsCompleted. An await that is failing reads the task too, which lets go of its handle. */
AWRT_INLINE bool awrt_promise_is_readable(awrt_promise *promise)
{
    return awrt_promise_is_finished(promise) ||
           (AWRT_RARELY(awrt_await_is_failing) && awrt_promise_give_up(promise));
}

/* Borrows a handle until `continuation` runs, which keeps `first` alive for the producer. Without
 * memory it runs at once, and finds the promise unfinished. */
AWRT_INLINE void awrt_promise_subscribe(awrt_promise *promise, awrt_sharing sharing,
                                        awc_continuation continuation, unsigned options)
{
    if (sharing == AWRT_SHARED || AWRT_RARELY(!promise || awrt_needs_binding(options))) {
        awrt_promise_subscribe_slowly(promise, continuation, options);
        return;
    }
    promise->first = continuation;
    uintptr_t pending = 0;
    if (!atomic_compare_exchange_strong_explicit(&promise->state, &pending,
                                                 AWRT_FIRST_TAKEN | AWRT_FIRST_READY,
                                                 memory_order_release, memory_order_acquire))
        awrt_dispatch_later(continuation);
}

/* Moves in `error`, or `result` if that is NULL. It overwrites the state machine. */
AWRT_INLINE void awrt_promise_store(awrt_promise *promise, const awrt_result_type *type,
                                    const void *result, awc_error *error)
{
    promise->error = error;
    promise->release_result = type->release;
    if (error)
        atomic_init(&promise->observed, false);
    else if (result) /* it is never NULL here, which gcc -O1 can fail to see */
        memcpy(promise->payload, result, type->size);
}

/* Disposes of an outcome that has nowhere to go. */
AWRT_INLINE void awrt_outcome_release(const awrt_result_type *type, const void *result,
                                      awc_error *error)
{
    if (error)
        awc_error_release(error);
    else if (type->release)
        type->release((void *)result);
}

/* Either of the next two is the producer's last touch. */
AWRT_INLINE void awrt_promise_publish(awrt_promise *promise, bool may_run_inline)
{
    /* Releases the outcome to readers, and acquires the waiters. */
    uintptr_t state =
        atomic_exchange_explicit(&promise->state, AWRT_FINISHED, memory_order_acq_rel);
    if (state != 0)
        awrt_promise_notify(promise, state, may_run_inline);
}

AWRT_INLINE void awrt_promise_finish(awrt_promise *promise, awrt_sharing sharing)
{
    if (sharing == AWRT_UNIQUE &&
        (atomic_load_explicit(&promise->state, memory_order_acquire) & AWRT_FIRST_READY)) {
        /* The only handle is lent to a subscription, so nobody else can change the state. */
        awc_continuation first = promise->first;
        atomic_store_explicit(&promise->state, AWRT_FINISHED, memory_order_release);
        awrt_dispatch(first);
    } else {
        awrt_promise_publish(promise, true);
    }
}

/* Consumes a handle. Returns the error, or NULL after filling `result`, which may be NULL. */
AWRT_INLINE awc_error *awrt_promise_read(awrt_promise *promise, awrt_sharing sharing,
                                         const awrt_result_type *type, void *result)
{
    bool last = sharing == AWRT_UNIQUE ||
                atomic_load_explicit(&promise->handles, memory_order_acquire) == 1;
    if (AWRT_RARELY(!last || !awrt_promise_is_finished(promise) || promise->error))
        return awrt_promise_read_slowly(promise, type, result);

    if (result)
        memcpy(result, promise->payload, type->size);
    else
        awrt_outcome_release(type, promise->payload, NULL);
    awrt_block_free(promise, promise->home);
    return NULL;
}

AWRT_END_C

#endif
