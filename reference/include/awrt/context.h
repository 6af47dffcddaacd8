/* What is ambient on a thread: the execution context, with its async locals, and the
 * synchronization context. */
#ifndef AWRT_CONTEXT_H
#define AWRT_CONTEXT_H

#include "error.h"

AWRT_BEGIN_C

/* An immutable, counted set of async locals. NULL is the empty one. */
typedef struct awrt_context awrt_context;

/* Every call saves and checks this, so it is two words, and the first carries the flags. */
typedef struct awrt_ambient {
    uintptr_t flow; /* the context's address, and the bits below */
    awc_sync_context *sync;
} awrt_ambient;

enum {
    /* Clear while the context is borrowed from an outer scope, which spares a call two atomics. */
    AWRT_OWNS_CONTEXT = 1,
    AWRT_FLOW_SUPPRESSED = 2,
};

extern AWRT_THREAD_LOCAL awrt_ambient awrt_current;

/* An async local is named by its address: `static awrt_local request_id;`. */
typedef struct awrt_local {
    char unused;
} awrt_local;

/* 0 when unset. */
intptr_t awrt_local_get(const awrt_local *local);
/* Sets the value for the rest of this method and whatever it starts; 0 unsets it. Without memory
 * it changes nothing and returns false. */
bool awrt_local_set(const awrt_local *local, intptr_t value);

/* While flow is suppressed, a method that suspends resumes with no async locals. */
AWRT_INLINE void awrt_suppress_flow(bool suppressed)
{
    awrt_current.flow &= ~(uintptr_t)AWRT_FLOW_SUPPRESSED;
    awrt_current.flow |= suppressed ? AWRT_FLOW_SUPPRESSED : 0;
}

/* Makes `sync`, which may be NULL, current on this thread; returns the previous one. */
AWRT_INLINE awc_sync_context *awrt_sync_context_swap(awc_sync_context *sync)
{
    awc_sync_context *previous = awrt_current.sync;
    awrt_current.sync = sync;
    return previous;
}

/* Does not take NULL. */
void awrt_context_release(awrt_context *context);

/* The general forms of the inline functions below. */
AWRT_COLD awrt_context *awrt_context_capture_slowly(void);
AWRT_COLD void awrt_ambient_restore(awrt_ambient outer);
AWRT_COLD void awrt_context_run_slowly(awrt_context *captured, awc_continuation work);

/* The context that should flow from here. The caller owns it. */
AWRT_INLINE awrt_context *awrt_context_capture(void)
{
    return AWRT_RARELY(awrt_current.flow) ? awrt_context_capture_slowly() : NULL;
}

/* Opens a scope: awrt_scope_leave undoes whatever changes after this. */
AWRT_INLINE awrt_ambient awrt_scope_enter(void)
{
    awrt_ambient outer = {awrt_current.flow, awrt_current.sync};
    if (AWRT_RARELY(outer.flow & AWRT_OWNS_CONTEXT))
        awrt_current.flow = outer.flow - AWRT_OWNS_CONTEXT;
    return outer;
}

AWRT_INLINE void awrt_scope_leave(awrt_ambient outer)
{
    if (AWRT_RARELY(awrt_current.flow != outer.flow || awrt_current.sync != outer.sync))
        awrt_ambient_restore(outer);
}

/* Runs `work` in a scope of its own under `captured`, which it takes. */
AWRT_INLINE void awrt_context_run(awrt_context *captured, awc_continuation work)
{
    if (AWRT_RARELY((uintptr_t)captured | awrt_current.flow | (uintptr_t)awrt_current.sync)) {
        awrt_context_run_slowly(captured, work);
        return;
    }
    work.run(work.argument);
    awrt_scope_leave(AWC_ZERO_(awrt_ambient));
}

AWRT_END_C

#endif
