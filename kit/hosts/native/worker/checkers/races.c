/* Decides whether a plugin can be explored, and runs a race either way. */
#include "hosts/native/worker/checkers/runners.h"
#include "hosts/native/worker/fibers/image.h"
#include "hosts/native/worker/native.h"
#include "worker/proc.h"

#include <stdio.h>

static const char *unseen_code;
static const char *own_threads;
static unsigned threads_before_loading;

awc_catalog awc_load_for_checkers(int argc, char **argv)
{
    static char text[160];
    threads_before_loading = awc_count_own_threads();
    awc_native_use_allocator(awc_hooked_malloc, awc_hooked_free);
    awc_catalog catalog = awc_native_load(argc, argv);
    if (catalog.error)
        return catalog;

    if (!awc_image_attach(argv[0])) {
        unseen_code = "its imports cannot be redirected";
    } else if (!awc_plugin_image.instrumented) {
        unseen_code = "it was not compiled with -fsanitize=thread";
    } else if (awc_plugin_image.foreign_import) {
        snprintf(text, sizeof text, "it uses %s, from another library",
                 awc_plugin_image.foreign_import);
        unseen_code = text;
    } else if (argc > 1) {
        unseen_code = argv[1];
    }
    return catalog;
}

const char *awc_unseen_code(void)
{
    return unseen_code;
}

/* Later, the kit has threads of its own. */
static void look_for_threads_once(void)
{
    static bool looked;
    if (!looked && awc_count_own_threads() > threads_before_loading)
        own_threads = "it starts threads";
    looked = true;
}

void awc_note_real_run(const char *reason)
{
    look_for_threads_once();
    if (awc_plugin_image.can_start_threads && !own_threads)
        own_threads = reason;
}

static const char *find_obstacle(void)
{
    look_for_threads_once();
    return unseen_code ? unseen_code : own_threads;
}

static const char *explore(awc_test *t, const char *schedule, const awc_race_plan *plan)
{
    const awc_explorer explorer = {
        .backend = &awc_fiber_backend,
        .memory_model =
            plan->fibers.weak_behaviours ? "C11 with stale loads" : "sequentially consistent",
        .reduced_work = plan->reduced_work,
        .bounded_work = plan->bounded_work,
        .judge = plan->judge_schedule,
    };
    if (!awc_fibers_enter(&plan->fibers))
        return "there is no memory for the explorer";
    if (plan->around_exploration)
        plan->around_exploration(true);
    const char *obstacle = awc_explore_case(t, schedule, &explorer);
    awc_fibers_leave();
    t->observation->retire_worker |= t->observation->conclusion == AWC_BROKEN;
    if (plan->around_exploration)
        plan->around_exploration(false);
    return obstacle;
}

void awc_run_race(awc_test *t, const char *schedule, const awc_race_plan *plan)
{
    const char *obstacle = find_obstacle();
    if (!obstacle)
        obstacle = explore(t, schedule, plan);
    if (obstacle && plan->stress.rounds) {
        awc_note_real_run(obstacle);
        awc_stress_case(t, &plan->stress, obstacle);
    } else if (obstacle) {
        t->observation->conclusion = AWC_CANNOT_CHECK;
        snprintf(t->observation->summary, sizeof t->observation->summary,
                 "%s, and on real threads this checker would not see how it synchronises",
                 obstacle);
    }
}

void awc_run_explorer(awc_test *t, const char *schedule)
{
    static const awc_race_plan plan = {
        .fibers.weak_behaviours = true,
        .reduced_work = 3000000,
        .bounded_work = 10000000,
        .stress.rounds = 150,
    };
    awc_run_race(t, schedule, &plan);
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
}
