/* The thread pool as a thread of the schedule. Its real thread runs work only by returning to the
 * runtime, so a seat of the baton stands in for it and lends it the turn. */
#include "hosts/dotnet/worker/baton/state.h"

#include <stdlib.h>

/* A schedule that is cut short leaves the real thread and its seat waiting for ever, so the next
 * real thread gets semaphores of its own. */
typedef struct handover {
    sem_t turn, at_rest;
} handover;

static handover *_Atomic pool;
/* The thread of this schedule that stands for the pool. */
static enum {
    ABSENT,
    RUNNING,
    ASLEEP
} state;
static int number;
static bool working; /* the real thread has the turn, or was left with it */

static void await_turn(void)
{
    awc_baton_control_thread(false);
    sem_post(&pool->at_rest);
    awc_take(&pool->turn);
    awc_baton_control_thread(awc_baton.scheduling);
}

static void run_queued_work(void)
{
    working = true;
    sem_post(&pool->turn);
    awc_take(&pool->at_rest);
    working = false;
}

void awc_pool_prepare(void)
{
    if (!pool || working) {
        pool = malloc(sizeof *pool);
        if (!pool)
            awc_fall_back("there is no memory for the thread pool");
        sem_init(&pool->turn, 0, 0);
        sem_init(&pool->at_rest, 0, 0);
        if (working)
            awc_baton.hooks.add_pool_thread();
        else
            awc_baton.hooks.hold_pool(await_turn);
        awc_take(&pool->at_rest);
    }
    state = ABSENT;
    working = false;
    while (awc_baton.hooks.queued_work())
        run_queued_work();
}

static void stand_in(void *unused)
{
    (void)unused;
    while (state == RUNNING) {
        /* What is run depends on what other threads have queued by now. */
        awc_sched_access(AWC_EFFECT_WRITE, &awc_framework, 1, 0);
        awc_sched_trace(0, "the thread pool runs what is queued");
        run_queued_work();
        if (!awc_baton.hooks.queued_work()) {
            state = ASLEEP;
            awc_sched_listen(&state);
            awc_sched_sleep(false, 0);
        }
    }
}

void awc_pool_notice_work(void)
{
    if (state == RUNNING || !awc_baton.schedule.called_framework || !awc_baton.hooks.queued_work())
        return;
    bool present = state == ASLEEP;
    state = RUNNING;
    if (present)
        awc_sched_wake(&state, true);
    else
        number = awc_sched_spawn((awc_continuation){stand_in, NULL}, true);
}

void awc_pool_dismiss(void)
{
    if (state != ASLEEP)
        return;
    state = ABSENT;
    awc_sched_wake(&state, true);
    awc_sched_join(number, AWC_GIVES_UP_LATE);
}

bool awc_pool_is_starved(void)
{
    /* While the thread works, the item that holds it is in the queue too. */
    return awc_baton.hooks.queued_work() > (working ? 1 : 0);
}
