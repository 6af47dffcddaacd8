/* The explore, tsan and valgrind checkers, as a worker for C plugins runs them. */
#ifndef AWC_HOSTS_NATIVE_WORKER_CHECKERS_RUNNERS_H
#define AWC_HOSTS_NATIVE_WORKER_CHECKERS_RUNNERS_H

#include "explore/explore.h"
#include "hosts/native/worker/fibers/fibers.h"

/* Loads the plugin whose path is argv[0]. argv[1], if it is there, is a clause that says why some
 * of its code cannot be seen. */
awc_catalog awc_load_for_checkers(int argc, char **argv);

/* Each is an awc_runner. The last needs ThreadSanitizer's runtime in the program. */
void awc_run_explorer(awc_test *t, const char *schedule);
void awc_run_memcheck(awc_test *t, const char *schedule);
void awc_run_tsan(awc_test *t, const char *schedule);

/* What the three share. */

typedef struct awc_race_plan {
    awc_fiber_options fibers;
    uint64_t reduced_work, bounded_work;
    void (*judge_schedule)(awc_test *t);
    void (*around_exploration)(bool entering); /* optional */
    awc_stress stress;                         /* with no rounds, the case cannot be checked */
} awc_race_plan;

/* Explores the case, or runs it on real threads if the plugin is beyond the explorer. */
void awc_run_race(awc_test *t, const char *schedule, const awc_race_plan *plan);
/* Why the plugin may synchronise in ways that no hook sees, or NULL. */
const char *awc_unseen_code(void);
/* Call before running a case on real threads. A plugin that could start its own there is not
 * explored afterwards, and `reason` is given for that. */
void awc_note_real_run(const char *reason);

/* One variant of another rule's case. */
typedef void awc_inner_runner(awc_test *t, const char *schedule, const void *data);
/* Runs every case that `includes` accepts on t's form, or the one that `schedule` names. It leaves
 * out what the briefing says to, stops at a failure, and sums the evidence. */
void awc_run_suite(awc_test *t, const char *schedule, bool (*includes)(const awc_case *definition),
                   awc_inner_runner *run, const void *data);
/* Does that with awc_run_race and the cases of the races. */
void awc_run_all_races(awc_test *t, const char *schedule, const awc_race_plan *plan);

#endif
