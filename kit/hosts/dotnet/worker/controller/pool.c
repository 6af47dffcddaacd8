/* Work items, threads and timers. A scenario can have any number of them, one after another. */
#include "core/internal.h"
#include "hosts/dotnet/worker/controller/state.h"

#include <string.h>

enum {
    /* Work takes time, or a loop that queues itself would keep every timer from firing. */
    WORK_PER_PAUSE = 32,
    PAUSE_NS = 3000000,

    /* Work that does nothing new waits ever longer, until it has outlasted the longest timer. */
    IDLE_WORK_BEFORE_WAITING = 200,
    IDLE_WORK_PER_DOUBLING = 8,
    MOST_DOUBLINGS = 34,

    REMEMBERED_STORES = 4096,
};

static uint64_t stores[REMEMBERED_STORES]; /* hashes of a site and a value */
static bool has_stores;

void awc_forget_stores(void)
{
    if (has_stores)
        memset(stores, 0, sizeof stores);
    has_stores = false;
}

void awc_note_progress(void)
{
    awc_controller.schedule.idle_since = awc_controller.schedule.queued;
}

void awc_note_store(uintptr_t site, uint64_t value)
{
    if (awc_controller.schedule.queued < WORK_PER_PAUSE)
        return;
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = (site * golden_ratio + value) * golden_ratio;
    uint64_t *remembered = &stores[(hash >> 32) % REMEMBERED_STORES];
    if (*remembered != hash)
        awc_note_progress();
    *remembered = hash;
    has_stores = true;
}

/* How much later than it asks for the scenario's next work item or timer is to start. */
static int64_t count_work(void)
{
    awc_controller_schedule *schedule = &awc_controller.schedule;
    unsigned idle = ++schedule->queued - schedule->idle_since;
    if (idle < IDLE_WORK_BEFORE_WAITING)
        return 0;
    unsigned doublings = (idle - IDLE_WORK_BEFORE_WAITING) / IDLE_WORK_PER_DOUBLING;
    if (doublings == MOST_DOUBLINGS) {
        awc_fail_with(awc_controller.test, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG, "Livelock.");
        awc_sched_fail(awc_own_whereabouts()->caller,
                       "Livelock: the test can never finish. It has gone through %u work items or "
                       "timers in a row that changed nothing, and no other is left.",
                       idle);
    }
    return (int64_t)PAUSE_NS << doublings;
}

static void run_work(void *work)
{
    awc_controller.hooks.run_work((int32_t)(intptr_t)work);
}

void awc_start_work(awc_point at)
{
    awc_continuation work = {run_work};
    memcpy(&work.argument, &at.number, sizeof work.argument);
    /* The queues of the real pool, and the kernel, fence. */
    awc_model_barrier();
    if (awc_controller_runs_scenario()) {
        if (awc_own_whereabouts()->is_unseen)
            awc_sched_caveat("framework code that was not rewritten starts work for it");
        int64_t delay = count_work();
        if (!delay && awc_controller.schedule.queued % WORK_PER_PAUSE == 0)
            delay = PAUSE_NS;
        if (delay || !awc_sched_has_room_for_thread()) {
            awc_sched_caveat("it has so many work items that some waited for all the others");
            awc_sched_put_off(awc_sched_now() + delay, work);
            return;
        }
    }
    int thread = awc_sched_spawn(work, true);
    awc_sched_trace(0, "starts thread %d, for a work item of the pool or a thread of its own",
                    thread);
}

static void run_timer(void *work)
{
    awc_sched_trace(0, "a timer fires");
    awc_controller.test->timer_raced |= awc_is_race(awc_controller.test);
    awc_controller.schedule.timer_fired = true;
    run_work(work);
}

static void run_wrappers_timer(void *work)
{
    awc_controller.schedule.wrapper_fired_early |= awc_sched_has_rival();
    run_timer(work);
}

static void run_guard(void *work)
{
    awc_sched_trace(0, "a timer of the test's own fires, since nothing else can run");
    awc_controller.schedule.guard_fired = true;
    /* A periodic timer starts its next period from here. */
    awc_own_whereabouts()->is_test = true;
    run_work(work);
}

int64_t awc_start_timer(awc_point at)
{
    int64_t deadline = at.number + (awc_controller_runs_scenario() ? count_work() : 0);
    const awc_whereabouts *starter = awc_own_whereabouts();
    awc_continuation fire = {starter->is_test      ? run_guard
                             : starter->wraps_task ? run_wrappers_timer
                                                   : run_timer,
                             (void *)at.address};
    return (starter->is_test ? awc_sched_set_guard : awc_sched_set_timer)(deadline, fire);
}
