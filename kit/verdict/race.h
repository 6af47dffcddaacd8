/* Finds, in the trace of a failing schedule, the few steps that make it fail. */
#ifndef AWC_VERDICT_RACE_H
#define AWC_VERDICT_RACE_H

#include "verdict/results.h"
#include "verdict/trace.h"

typedef enum awc_race_shape {
    AWC_RACE_UNKNOWN,    /* no two threads touch the same memory */
    AWC_RACE_ORDER,      /* `rival` runs before `victim`, with no preemption */
    AWC_RACE_PREEMPTION, /* `rival` runs between `earlier` and `victim` */
    AWC_RACE_STALE_LOAD, /* `victim` misses what `rival` stored */
    AWC_RACE_DATA_RACE,  /* nothing orders `rival` before `victim` */
    AWC_RACE_DEADLOCK,   /* `victim` waits for ever for the lock that `rival` took */
    AWC_RACE_WEAK_SWAP,  /* `victim` is a compare-and-swap that fails for no reason */
} awc_race_shape;

/* Each points into the trace. All but `victim` may be NULL, and so is that of an unknown shape. */
typedef struct awc_race {
    awc_race_shape shape;
    const awc_event *victim;     /* the access that lost; the switch, if it never ran */
    const awc_event *rival;      /* the other thread's access */
    const awc_event *earlier;    /* the access of the victim's thread that led up to it */
    const awc_event *witness;    /* where the rival's thread read what `earlier` wrote */
    const awc_event *preemption; /* the switch */
    const awc_event *weak_link;  /* the atomic operation that should have ordered them */
} awc_race;

/* True if its trace is that of a schedule which the explorer chose. */
bool awc_finding_is_race(const awc_finding *finding);
/* With no victim if the finding is no race. */
awc_race awc_race_of(const awc_finding *finding);
/* The last access of another thread before `event` that conflicts with it, or NULL. */
const awc_event *awc_rival_of(const GArray *trace, const awc_event *event);
/* The event of this kind that the same thread had last before `event`, or NULL. */
const awc_event *awc_event_before(const GArray *trace, const awc_event *event, awc_event_kind kind);
/* The kit's next step on the thread of `event`, or NULL. */
const awc_event *awc_step_after(const GArray *trace, const awc_event *event);
/* If `event` waits for ever for a lock: the event that says where its owner took it; or NULL. */
const awc_event *awc_lock_holder(const GArray *trace, const awc_event *event);
/* Where a thread that holds a lock is itself stuck, or NULL. */
const awc_event *awc_stuck_holder(const GArray *trace, const awc_event *holder);
bool awc_touch_same_memory(const awc_event *one, const awc_event *other);

static inline bool awc_is_of_lock(const awc_event *event)
{
    return event->memory.use == AWC_USE_LOCK || event->memory.use == AWC_USE_UNLOCK;
}

#endif
