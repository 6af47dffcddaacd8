/* Runs a case under every schedule that matters, or on real threads where that cannot be done. */
#ifndef AWC_EXPLORE_EXPLORE_H
#define AWC_EXPLORE_EXPLORE_H

#include "core/test.h"
#include "explore/scheduler.h"

typedef struct awc_explorer {
    const awc_backend *backend;
    const char *memory_model; /* for the evidence: "sequentially consistent" */
    /* Limits in units of awc_search_work, so that verdicts do not depend on the machine. The
     * second is for all preemption-bounded passes together; if they do not finish, half as much
     * again goes to passes that bound every switch. A scenario gets random schedules instead. */
    uint64_t reduced_work, bounded_work;
    /* Optional: called after each schedule, to report what a checker saw with
     * awc_observation_fail.
     */
    void (*judge)(awc_test *t);
    awc_origin_fn *origin; /* optional */
    uint64_t random_work;  /* optional: for the random schedules of other subjects */
    uint64_t opening_work; /* optional: for a few random schedules before the search */
} awc_explorer;

typedef struct awc_stress {
    unsigned rounds;
    /* Optional: the order that the kit's signals make, for a race detector. */
    void (*release)(const void *object);
    void (*acquire)(const void *object);
    /* Optional: called after each round. */
    void (*judge)(awc_test *t);
} awc_stress;

/* Does the work of an awc_runner: leaves the verdict and the evidence in t->observation, and for a
 * failure the trace and token of a schedule with the fewest preemptions. A caveat in any run makes
 * the evidence `bounded`. Failures with a symptom that the briefing knows are passed over. Returns
 * NULL; or, with the observation empty, why the subject has to be given to awc_stress_case. */
const char *awc_explore_case(awc_test *t, const char *schedule, const awc_explorer *explorer);

/* Runs a sequential case once, with its threads and timers in the usual order and in virtual time.
 * Returns NULL; or, with the observation empty, why that cannot be done. */
const char *awc_schedule_case(awc_test *t, const awc_backend *backend);

/* Runs the case again and again under its own env, with the actors let go at once. `reason` is a
 * clause for the evidence, such as "it starts threads". */
void awc_stress_case(awc_test *t, const awc_stress *stress, const char *reason);

/* The env of a case under the scheduler. Each piece of queued work gets a thread. */
extern const awc_env awc_scheduled_env;

#endif
