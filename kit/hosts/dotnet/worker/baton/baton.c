/* Chooses between the search and real threads. */
#include "explore/explore.h"
#include "hosts/dotnet/worker/baton/sites.h"
#include "hosts/dotnet/worker/baton/state.h"
#include "worker/processor.h"
#include "worker/serve.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    REDUCED_WORK = 100000,
    BOUNDED_WORK = 300000,
    FIRST_ROUNDS = 4,
    FURTHER_ROUNDS = 40,
    POINTS_PER_PAUSE = 24,
};

awc_baton_state awc_baton;

/* On real threads a pause stands in for a preemption, so that races show on one processor too. */
static int32_t pause_sometimes(int32_t kind, const void *address, int32_t size, int32_t site,
                               int32_t collections)
{
    (void)kind, (void)address, (void)size, (void)site, (void)collections;
    static atomic_uint points;
    uint32_t draw = atomic_fetch_add_explicit(&points, 1, memory_order_relaxed);
    unsigned seed = draw * 2654435761U;
    if (atomic_load_explicit(&awc_baton.scheduling, memory_order_relaxed) &&
        rand_r(&seed) % POINTS_PER_PAUSE == 0)
        usleep(1);
    return false;
}

void awc_baton_attach(const awc_hooks *hooks, const char *folder)
{
    awc_baton.hooks = *hooks;
    awc_sites_open(folder);
    hooks->attach(awc_restart_reason() ? pause_sometimes : awc_baton_reach);
}

static int64_t work_done_by_pool(const awc_test *t)
{
    int64_t progress = 0;
    t->subject->ops->activity(&progress);
    return progress;
}

void awc_baton_sample(awc_test *t, const char *reason)
{
    awc_baton.scheduling = true;
    int64_t work_before = work_done_by_pool(t);
    awc_stress_case(t, &(awc_stress){FIRST_ROUNDS}, reason);
    /* A round takes as long as the timers that it waits for. */
    if (strcmp(reason, AWC_STARTS_A_TIMER) != 0 || work_done_by_pool(t) == work_before) {
        awc_stress_case(t, &(awc_stress){FURTHER_ROUNDS}, reason);
        t->observation->evidence.schedules += FIRST_ROUNDS;
    }
    awc_baton.scheduling = false;
}

static const char *explore(awc_test *t, const char *schedule, bool addresses_change)
{
    static const awc_explorer explorer = {
        .backend = &awc_baton_backend,
        .memory_model = "sequentially consistent",
        .reduced_work = REDUCED_WORK,
        .bounded_work = BOUNDED_WORK,
    };
    awc_baton.test = t;
    awc_baton.addresses_change = addresses_change;
    return awc_explore_case(t, schedule, &explorer);
}

void awc_baton_run(awc_test *t, const char *schedule)
{
    if (awc_restart_reason()) {
        awc_baton_sample(t, awc_restart_reason());
        return;
    }
    awc_claim_processor();
    const char *obstacle = explore(t, schedule, false);
    if (awc_baton.schedule.objects_moved)
        obstacle = explore(t, schedule, true);
    if (obstacle)
        awc_fall_back("%s", obstacle);
    awc_release_processor();
}
