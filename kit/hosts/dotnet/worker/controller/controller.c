/* Chooses between the search and real threads. */
#include "explore/explore.h"
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"
#include "worker/serve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USUAL_SCHEDULE "0"
#define X86_CLAIM "x86-only"

enum {
    REDUCED_WORK = 150000,
    BOUNDED_WORK = 300000,
    OPENING_WORK = 50000,
    ATTEMPTS = 3,
    SAMPLED_ROUNDS = 44,
    POINTS_PER_PAUSE = 24,
};

awc_controller_state awc_controller;

/* On real threads a pause stands in for a preemption, so that races show on one processor too. */
static int64_t pause_sometimes(int32_t kind, const void *address, int64_t number, int32_t site,
                               int32_t collections)
{
    (void)kind, (void)address, (void)number, (void)site, (void)collections;
    static atomic_uint points;
    uint32_t draw = atomic_fetch_add_explicit(&points, 1, memory_order_relaxed);
    unsigned seed = draw * 2654435761U;
    if (atomic_load_explicit(&awc_controller.scheduling, memory_order_relaxed) &&
        rand_r(&seed) % POINTS_PER_PAUSE == 0)
        usleep(1);
    return 0;
}

void awc_controller_attach(const awc_hooks *hooks, const char *subject, const char *runtime)
{
    awc_controller.hooks = *hooks;
    awc_controller.kernel_thread = gettid();
    awc_sites_open(subject, runtime);
    hooks->attach(awc_restart_reason() ? pause_sometimes : awc_controller_reach);
    if (!awc_restart_reason() && !hooks->begin_set_up())
        awc_fall_back("the runtime did not load its rewritten core library");
}

void awc_controller_sample(awc_test *t, const char *reason)
{
    /* There its hour of Task.Delay would take an hour, and its I/O would be done many times. */
    if (awc_is_scenario(t)) {
        awc_observation_conclude(t->observation, AWC_CANNOT_CHECK, reason);
        return;
    }
    awc_controller.scheduling = true;
    awc_stress_case(t, &(awc_stress){SAMPLED_ROUNDS}, reason);
    awc_controller.scheduling = false;
}

static const char *explore_once(awc_test *t, const char *schedule)
{
    awc_explorer explorer = {
        .backend = &awc_controller_backend,
        .memory_model = awc_controller.limits.processor == AWC_ANY_PROCESSOR
                            ? "the .NET memory model"
                            : "x64's memory order",
        .reduced_work = REDUCED_WORK,
        .bounded_work = BOUNDED_WORK,
        .origin = awc_origin_of,
        .opening_work = awc_is_scenario(t) ? OPENING_WORK : 0,
    };
    awc_controller.must_search_again = false;
    return awc_explore_case(t, schedule, &explorer);
}

/* What a process does only once, such as filling a cache of the framework, can make a schedule
 * differ from its repetition. */
static void explore(awc_test *t, const char *schedule, awc_memory_limits limits)
{
    awc_controller.limits = limits;
    const char *obstacle = NULL;
    for (int attempts = 0; attempts < ATTEMPTS; attempts += !awc_controller.must_search_again) {
        obstacle = explore_once(t, schedule);
        bool diverged = obstacle ? strcmp(obstacle, AWC_DIVERGES) == 0
                                 : t->observation->conclusion == AWC_CANNOT_CHECK;
        if (!diverged && !awc_controller.must_search_again)
            break;
    }
    if (obstacle)
        awc_fall_back("%s", obstacle);
}

static bool is_broken(const awc_test *t)
{
    return t->observation->conclusion == AWC_BROKEN;
}

/* The subject's author cannot put a `volatile` there. */
static void look_past_framework(awc_test *t)
{
    awc_site fault = awc_site_at(awc_controller.schedule.framework_fault);
    explore(t, "", (awc_memory_limits){.trusts_framework = true});
    awc_evidence *evidence = &t->observation->evidence;
    if (evidence->coverage == AWC_COVERAGE_NONE)
        return;
    size_t length = strlen(evidence->note);
    evidence->coverage = AWC_BOUNDED;
    snprintf(evidence->note + length, sizeof evidence->note - length,
             "; a missing volatile in the framework's %.60s was left out", fault.method);
}

/* Looks for the plainest failure. A `volatile` would not cure a type that also fails with no stale
 * load, and a stale result says more than a stale side effect of the kit's method. */
static void simplify_failure(awc_test *t)
{
    char token[AWC_MAX_SCHEDULE];
    memcpy(token, t->observation->schedule, sizeof token);
    awc_controller_schedule failed = awc_controller.schedule;
    awc_memory_limits limits = awc_controller.limits;
    explore(t, "", (awc_memory_limits){AWC_SEQUENTIALLY_CONSISTENT});
    if (!is_broken(t) && failed.needs_arm)
        explore(t, "", (awc_memory_limits){AWC_X64});
    if (!is_broken(t) && strcmp(awc_site_at(failed.missed_store).method, AWC_KITS_METHOD) == 0) {
        limits.visible_store = failed.missed_store;
        explore(t, "", limits);
    }
    if (!is_broken(t))
        explore(t, token, limits);
}

static void mention_stale_load(awc_test *t)
{
    char *summary = t->observation->summary;
    size_t length = strlen(summary), room = sizeof t->observation->summary - length;
    if (!awc_controller.schedule.needs_arm)
        snprintf(summary + length, room, " It takes a stale load, which x64 can show too.");
    else
        snprintf(summary + length, room,
                 " It takes a stale load that only ARM can show, so the claim " X86_CLAIM
                 " leaves it out.");
}

static void begin_case(awc_test *t, bool addresses_change)
{
    if (!awc_controller.test)
        awc_controller.hooks.end_set_up();
    awc_controller.test = t;
    awc_controller.addresses_change = addresses_change;
}

void awc_controller_run_in_order(awc_test *t, const char *schedule)
{
    (void)schedule;
    const char *obstacle = awc_restart_reason();
    if (!obstacle) {
        begin_case(t, true);
        do {
            awc_controller.must_search_again = false;
            obstacle = awc_schedule_case(t, &awc_controller_backend);
        } while (awc_controller.must_search_again);
    }
    if (obstacle)
        awc_observation_conclude(t->observation, AWC_CANNOT_CHECK, obstacle);
    /* The races are to try the scheduler for themselves. */
    t->observation->retire_worker = awc_restart_reason() != NULL;
}

void awc_controller_run(awc_test *t, const char *schedule)
{
    if (awc_restart_reason()) {
        awc_controller_sample(t, awc_restart_reason());
        return;
    }
    begin_case(t, false);

    /* With no preemption, so that no thread is stopped inside the runtime's own first-use code. */
    explore_once(t, USUAL_SCHEDULE);
    explore(t, schedule,
            (awc_memory_limits){awc_is_claimed(t, X86_CLAIM) ? AWC_X64 : AWC_ANY_PROCESSOR});
    if (is_broken(t) && awc_controller.schedule.framework_fault && !schedule[0])
        look_past_framework(t);
    if (is_broken(t) && awc_controller.schedule.missed_store && !schedule[0])
        simplify_failure(t);
    if (is_broken(t) && awc_controller.schedule.missed_store)
        mention_stale_load(t);
}
