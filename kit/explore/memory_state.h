/* What the files of the memory model share. */
#ifndef AWC_EXPLORE_MEMORY_STATE_H
#define AWC_EXPLORE_MEMORY_STATE_H

#include "explore/clock.h"
#include "explore/memory_model.h"

enum {
    /* How often a thread may read one store after a newer one exists. A loop has to end. */
    AWC_STALE_READS = 2,
};

/* What a thread knows of the others' past. */
typedef struct awc_view {
    awc_clock epochs;
    unsigned fenced;       /* the latest seq_cst fence before it, as a place in the single order */
    awc_clock by_barriers; /* what it knows only because one barrier ran before another */
    awc_clock in_order;    /* what it would know under total store order */
} awc_view;

/* A seq_cst operation. */
typedef struct awc_ordered_step {
    unsigned place;    /* in their single order, from 1 */
    unsigned position; /* in the schedule */
} awc_ordered_step;

typedef struct awc_store {
    uint64_t value;
    unsigned position;
    int writer;
    uintptr_t site;
    awc_threads seen_by, read_stale[AWC_STALE_READS];
    awc_clock seen_in; /* the epoch in which each of `seen_by` first wrote or read it */
    awc_ordered_step first_ordered; /* the first seq_cst operation that wrote or read it */
    bool releases;
    awc_view released;
    awc_view past; /* its writer's view; not kept under C11's rules */
} awc_store;

typedef struct awc_thread_view {
    awc_view now;
    bool has_fenced;
    awc_view at_release_fence;
    awc_view for_acquire_fence;
} awc_thread_view;

typedef struct awc_model_state {
    awc_model_options options;
    unsigned thread_count;
    awc_thread_view threads[AWC_MAX_THREADS];
} awc_model_state;

extern __attribute__((visibility("hidden"))) awc_model_state awc_model;

static inline bool awc_model_is_c11(void)
{
    return awc_model.options.rules == AWC_MEMORY_C11;
}

static inline bool awc_order_acquires(memory_order order)
{
    return order != memory_order_relaxed && order != memory_order_release;
}

static inline bool awc_order_releases(memory_order order)
{
    return order >= memory_order_release;
}

/* These three leave out what C11's rules do not use, which is most of a view. */

static inline void awc_view_copy(awc_view *into, const awc_view *other)
{
    into->epochs = other->epochs;
    into->fenced = other->fenced;
    if (awc_model_is_c11())
        return;
    into->by_barriers = other->by_barriers;
    into->in_order = other->in_order;
}

static inline void awc_view_clear(awc_view *view)
{
    static const awc_view empty;
    awc_view_copy(view, &empty);
}

static inline void awc_view_join(awc_view *into, const awc_view *other)
{
    awc_clock_join(&into->epochs, &other->epochs);
    if (other->fenced > into->fenced)
        into->fenced = other->fenced;
    if (awc_model_is_c11())
        return;
    awc_clock_join(&into->by_barriers, &other->by_barriers);
    awc_clock_join(&into->in_order, &other->in_order);
}

static inline void awc_view_acquire(int thread, const awc_view *released)
{
    awc_view_join(&awc_model.threads[thread].now, released);
}

/* True if whoever knows these epochs cannot read anything older than the store. */
static inline bool awc_store_is_within(const awc_store *store, const awc_clock *epochs)
{
    AWC_EACH_THREAD (thread, store->seen_by)
        if (store->seen_in.of[thread] <= epochs->of[thread])
            return true;
    return false;
}

/* memory_model.c */
/* Forgets the older values, or else gives the schedule up for this reason. */
void awc_model_make_room(const char *reason);

/* memory_order.c */
void awc_order_reset(void);
/* Also ends the thread's epoch. */
void awc_view_release(int thread, awc_view *into);
/* Notes that the running step, which has `order`, writes or reads the store. */
void awc_order_store(awc_store *store, memory_order order);
/* True if the single order keeps whatever comes after `place` from reading anything older. */
bool awc_store_is_ordered_before(const awc_store *store, unsigned place);
/* Has the search try the barrier that made the store known after the other threads' steps. */
void awc_postpone_barrier_after(const awc_store *store);

/* memory_dependencies.c */
void awc_dependencies_reset(void);
/* Starts a load by the running thread, and returns the view that holds for its address. */
const awc_view *awc_begin_load(const awc_atomic *load);
void awc_end_load(const awc_atomic *load, const awc_store *source, const awc_view *view);
bool awc_may_be_missed(const awc_store *store);
void awc_explain_stale_load(const awc_store *missed);

#endif
