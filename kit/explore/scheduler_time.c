/* Virtual time. It passes when nothing else can happen, except that in a race the earliest timer
 * may fire at any step. */
#include "explore/scheduler_state.h"

#define SECOND INT64_C(1000000000)

enum {
    /* These end timers and waits that start again for ever. */
    EARLY_FIRINGS = 4,
    TIMEOUTS_WHILE_SETTLING = 3,
    TIMEOUTS_WHILE_WAITING = 120,
    /* A loop that watches the clock has to end too, so the clock gets faster as it is read. */
    FIRST_TICK_NS = 100,
    READS_PER_DOUBLING = 1000,
    MOST_DOUBLINGS = 32,
};

typedef struct timer {
    int64_t id; /* 0 unless it is armed */
    int64_t deadline;
    awc_continuation fire;
} timer;

static timer timers[AWC_MAX_THREADS]; /* by the thread that waits for each */
static awc_threads timer_threads;
static int64_t now, latest_id;
static unsigned reads, timeouts, early_firings;

void awc_time_reset(void)
{
    timer_threads = 0;
    now = latest_id = 0;
    reads = timeouts = early_firings = 0;
}

int64_t awc_sched_now(void)
{
    return now;
}

void awc_sched_pass_time_to(int64_t time)
{
    if (time > now)
        now = time;
}

int64_t awc_sched_read_clock(void)
{
    unsigned doublings = reads++ / READS_PER_DOUBLING;
    return now += (int64_t)FIRST_TICK_NS
                  << (doublings < MOST_DOUBLINGS ? doublings : MOST_DOUBLINGS);
}

bool awc_time_sleep_until(int64_t deadline, uintptr_t site)
{
    awc_logical_thread *self = awc_sched_self();
    if (!self->listens_to)
        return true;
    self->deadline = deadline;
    bool woken =
        awc_sched_block((awc_access){.site = site}, AWC_THREAD_SLEEPING, NULL, AWC_NEVER_GIVES_UP);
    self->deadline = AWC_NO_DEADLINE;
    self->listens_to = NULL;
    return woken;
}

bool awc_sched_sleep_until(int64_t deadline, uintptr_t site)
{
    if (deadline != AWC_NO_DEADLINE)
        awc_sched_caveat(AWC_TIMEOUT_CAVEAT);
    return awc_time_sleep_until(deadline, site);
}

/* Only a thread that would otherwise give up for good sits out a daemon's long timeout. */
static bool waits_for(const awc_logical_thread *waiter, const awc_logical_thread *sleeper)
{
    if (!waiter || awc_thread_is_about_to_fail(waiter))
        return timeouts < TIMEOUTS_WHILE_WAITING;
    if (waiter->patience == AWC_GIVES_UP_FIRST)
        return false;
    if (!sleeper->daemon && waiter->state == AWC_THREAD_SETTLING)
        return timeouts < TIMEOUTS_WHILE_WAITING;
    return timeouts < TIMEOUTS_WHILE_SETTLING && sleeper->deadline - now <= SECOND;
}

int awc_time_out_before(int waiter)
{
    const awc_logical_thread *threads = awc_sched.threads;
    int earliest = AWC_NO_THREAD;
    bool is_awaited = false;
    AWC_EACH_THREAD (number, awc_sched_everyone()) {
        const awc_logical_thread *sleeper = &threads[number];
        if (sleeper->state != AWC_THREAD_SLEEPING || sleeper->deadline == AWC_NO_DEADLINE)
            continue;
        is_awaited |= waits_for(waiter == AWC_NO_THREAD ? NULL : &threads[waiter], sleeper);
        if (earliest == AWC_NO_THREAD || sleeper->deadline < threads[earliest].deadline)
            earliest = number;
    }
    if (!is_awaited) {
        timeouts = 0;
        return AWC_NO_THREAD;
    }
    /* Being late is always allowed, and keeps a fast periodic timer from starving a slow one. */
    now += INT64_C(1) << (timeouts++ * 2 / 5);
    awc_sched_pass_time_to(threads[earliest].deadline);
    return earliest;
}

void awc_time_note_progress(void)
{
    timeouts = 0;
}

void awc_time_begin_race(void)
{
    early_firings = 0;
    if (timer_threads)
        awc_sched_wake(timers, true);
}

static void touch_timers(void)
{
    awc_sched_step(awc_access_to(AWC_EFFECT_WRITE, timers, 1, 0));
}

static bool may_fire_early(const timer *self)
{
    AWC_EACH_THREAD (other, timer_threads)
        if (timers[other].id && timers[other].deadline < self->deadline)
            return false;
    if (awc_sched.calm)
        return false;
    if (early_firings == EARLY_FIRINGS) {
        awc_sched_caveat("only its first timers were fired at every step");
        return false;
    }
    early_firings++;
    return true;
}

static void await_timer(void *unused)
{
    (void)unused;
    timer *self = &timers[awc_sched.current];
    for (bool due = false;; due = !awc_time_sleep_until(self->deadline, 0)) {
        touch_timers();
        if (!self->id || due || may_fire_early(self))
            break;
        awc_sched_listen(timers);
    }
    timer_threads &= ~AWC_THREAD_BIT(awc_sched.current);
    if (!self->id)
        return;
    awc_sched_pass_time_to(self->deadline);
    awc_sched_wake(timers, true);
    self->fire.run(self->fire.argument);
}

int64_t awc_sched_set_timer(int64_t deadline, awc_continuation fire)
{
    touch_timers();
    int thread = awc_sched_spawn((awc_continuation){await_timer, NULL}, true);
    timer_threads |= AWC_THREAD_BIT(thread);
    timers[thread] = (timer){++latest_id, deadline, fire};
    return latest_id;
}

void awc_sched_cancel_timer(int64_t id)
{
    touch_timers();
    AWC_EACH_THREAD (thread, timer_threads)
        if (timers[thread].id == id)
            timers[thread].id = 0;
    awc_sched_wake(timers, true);
}
