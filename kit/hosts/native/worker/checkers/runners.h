/* The explore, tsan and valgrind checkers, as a worker for C plugins runs them. */
#ifndef AWC_HOSTS_NATIVE_WORKER_CHECKERS_RUNNERS_H
#define AWC_HOSTS_NATIVE_WORKER_CHECKERS_RUNNERS_H

#include "explore/explore.h"
#include "hosts/native/worker/fibers/fibers.h"

/* Loads the plugin whose path is argv[0]. Two clauses may follow, either of them empty: why some of
 * its code cannot be seen, and why a search of it is not exhaustive. */
awc_catalog awc_load_for_checkers(int argc, char **argv);
awc_catalog awc_load_for_tsan(int argc, char **argv);

/* Each is an awc_runner. The last needs ThreadSanitizer's runtime in the program. */
/* Runs a case of the `rules` checker for the sake of the explorer's heap, unless it is heavy. */
void awc_explore_sequential_case(awc_test *t, const char *schedule);
void awc_run_explorer(awc_test *t, const char *schedule);
void awc_run_memcheck(awc_test *t, const char *schedule);
void awc_run_tsan(awc_test *t, const char *schedule);

/* What the three share. */

typedef struct awc_race_plan {
    bool weak_behaviours;
    uint64_t reduced_work, bounded_work;
    /* A limit to both, and the work of random schedules, for a type with libraries or standing
     * threads. Few of its many races can be exhausted, so each takes all the work that it is
     * allowed. */
    uint64_t work_if_large;
    void (*judge_schedule)(awc_test *t);
    awc_stress stress; /* with no rounds, the case cannot be checked */
} awc_race_plan;

/* Explores the case, or runs it on real threads if the plugin is beyond the explorer. */
void awc_run_race(awc_test *t, const char *schedule, const awc_race_plan *plan);
/* Why the plugin may synchronise in ways that no hook sees, or NULL. */
const char *awc_unseen_code(void);
/* Fills in the options that the plugin needs. Returns NULL, or why it cannot be explored. */
const char *awc_prepare_exploration(awc_fiber_options *options);
/* These bracket cases on real threads. False, with a conclusion, if the plugin cannot start. */
bool awc_prepare_real_run(awc_test *t);
void awc_end_real_run(awc_test *t);
void awc_turn_pooling_off(void);

/* One variant of another rule's case. */
typedef void awc_inner_runner(awc_test *t, const char *schedule, const void *data);
/* Runs every case that `includes` accepts on t's form, or the one that `schedule` names. It leaves
 * out what the briefing says to, stops at a failure, and sums the evidence. */
void awc_run_suite(awc_test *t, const char *schedule, bool (*includes)(const awc_case *definition),
                   awc_inner_runner *run, const void *data);
/* Does that with awc_run_race and the cases of the races. */
void awc_run_all_races(awc_test *t, const char *schedule, const awc_race_plan *plan);

#endif
