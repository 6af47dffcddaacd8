/* Runs a race under the explorer, or on real threads if the plugin is beyond it. */
#include "hosts/native/worker/checkers/runners.h"
#include "hosts/native/worker/fibers/image.h"

#include <stdio.h>

static const char *explore(awc_test *t, const char *schedule, const awc_race_plan *plan)
{
    awc_fiber_options options = {plan->weak_behaviours};
    const char *obstacle = awc_prepare_exploration(&options);
    if (obstacle)
        return obstacle;
    bool is_large = (options.set_up || awc_plugin_image.has_libraries) && !awc_is_scenario(t);
    uint64_t most = is_large ? plan->work_if_large : UINT64_MAX;
    const awc_explorer explorer = {
        .backend = &awc_fiber_backend,
        .memory_model = plan->weak_behaviours ? "C11 with stale loads" : "sequentially consistent",
        .reduced_work = plan->reduced_work < most ? plan->reduced_work : most,
        .bounded_work = plan->bounded_work < most ? plan->bounded_work : most,
        .random_work = is_large ? most : 0,
        .judge = plan->judge_schedule,
    };
    if (!awc_fibers_enter(&options))
        return "there is no memory for the explorer";
    obstacle = awc_explore_case(t, schedule, &explorer);
    awc_fibers_leave();
    t->observation->retire_worker |= t->observation->conclusion == AWC_BROKEN;
    return obstacle;
}

void awc_run_race(awc_test *t, const char *schedule, const awc_race_plan *plan)
{
    const char *obstacle = explore(t, schedule, plan);
    /* A scenario that the explorer cannot control may do real I/O, which must not be repeated. */
    if (obstacle && awc_is_scenario(t)) {
        awc_observation_conclude(t->observation, AWC_CANNOT_CHECK, obstacle);
    } else if (obstacle && !plan->stress.rounds) {
        t->observation->conclusion = AWC_CANNOT_CHECK;
        snprintf(t->observation->summary, sizeof t->observation->summary,
                 "%s, and on real threads this checker would not see how it synchronises",
                 obstacle);
    } else if (obstacle && awc_prepare_real_run(t)) {
        awc_stress_case(t, &plan->stress, obstacle);
        awc_end_real_run(t);
    }
}

void awc_run_explorer(awc_test *t, const char *schedule)
{
    static const awc_race_plan plan = {
        .weak_behaviours = true,
        .reduced_work = 3000000,
        .bounded_work = 10000000,
        .work_if_large = 150000,
        .stress.rounds = 150,
    };
    awc_run_race(t, schedule, &plan);
}

void awc_explore_sequential_case(awc_test *t, const char *schedule)
{
    static const awc_race_plan plan = {.reduced_work = 20000, .bounded_work = 20000};
    awc_met_freed_block = false;
    if (t->definition->heavy)
        awc_observation_conclude(t->observation, AWC_CANNOT_CHECK, "it is too long to explore");
    else
        awc_run_race(t, schedule, &plan);
    if (awc_met_freed_block)
        t->observation->breach = AWC_BREACH_FREED_MEMORY;
}

static bool is_race(const awc_case *definition)
{
    return awc_rules[definition->rule].checker == AWC_CHECKER_EXPLORE;
}

static void run_inner_race(awc_test *t, const char *schedule, const void *plan)
{
    awc_run_race(t, schedule, plan);
}

void awc_run_all_races(awc_test *t, const char *schedule, const awc_race_plan *plan)
{
    awc_run_suite(t, schedule, is_race, run_inner_race, plan);
    awc_end_real_run(t);
}
