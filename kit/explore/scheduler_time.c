/* Virtual time. It passes when nothing else can happen, except that in a race the earliest timer
 * may fire at any step. */
#include "explore/scheduler_state.h"

#define SECOND INT64_C(1000000000)

enum {
    /* These end timers and waits that start again for ever. */
    EARLY_FIRINGS = 4,
    ARMED_THAT_RACE = 8,
    TIMEOUTS_WHILE_SETTLING = 3,
    TIMEOUTS_WHILE_WAITING = 120,
    TIMEOUTS_OF_A_SCENARIO = 100000,

    /* A scenario's deadlines this close are equal: reading the clock moves it a little. */
    EQUAL_NS = 500000,
    /* A loop that watches the clock has to end too, so the clock gets faster as it is read. */
    FIRST_TICK_NS = 100,
    SPINNING_TICK_NS = 2000, /* so that a brief spin before blocking ends before it is parked */
    READS_PER_DOUBLING = 1000,
    MOST_DOUBLINGS = 32,
};

static const char few_timers_race[] = "only its first timers were fired at every step";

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
    awc_backlog_reset();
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
    if (awc_spin_note_clock())
        now += SPINNING_TICK_NS;
    unsigned doublings = reads++ / READS_PER_DOUBLING;
    return now += (int64_t)FIRST_TICK_NS
                  << (doublings < MOST_DOUBLINGS ? doublings : MOST_DOUBLINGS);
}

static void touch_timers(void)
{
    awc_sched_step(awc_access_to(AWC_EFFECT_WRITE, timers, 1, 0));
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

bool awc_sched_sleep_guarded(int64_t deadline, uintptr_t site)
{
    bool woken = awc_time_sleep_until(deadline, site);
    /* Later timers have been waiting behind this deadline. */
    if (awc_sched.is_scenario && deadline != AWC_NO_DEADLINE && timer_threads) {
        touch_timers();
        awc_sched_wake(timers, true);
    }
    return woken;
}

bool awc_sched_sleep_until(int64_t deadline, uintptr_t site)
{
    if (deadline != AWC_NO_DEADLINE)
        awc_sched_caveat(AWC_TIMEOUT_CAVEAT);
    return awc_sched_sleep_guarded(deadline, site);
}

static int64_t deadline_of(int thread)
{
    const awc_logical_thread *sleeper = &awc_sched.threads[thread];
    return sleeper->state == AWC_THREAD_SLEEPING ? sleeper->deadline : AWC_NO_DEADLINE;
}

/* Of these threads' sleeps, and of the backlog. */
static int64_t earliest_deadline(awc_threads threads)
{
    int64_t earliest = awc_backlog_earliest();
    AWC_EACH_THREAD (number, awc_sched_everyone() & threads)
        if (deadline_of(number) < earliest)
            earliest = deadline_of(number);
    return earliest;
}

int awc_time_start_due(void)
{
    awc_threads due = awc_backlog_start(now + EQUAL_NS);
    AWC_EACH_THREAD (number, awc_sched_everyone()) {
        if (deadline_of(number) > now + EQUAL_NS)
            continue;
        awc_sched_pass_time_to(deadline_of(number));
        awc_sched.threads[number].gave_up = true;
        awc_sched_unblock(number);
        due |= AWC_THREAD_BIT(number);
    }
    AWC_EACH_THREAD (number, due)
        AWC_EACH_THREAD (other, awc_sched_everyone() & ~awc_sched.runnable)
            awc_search_order(awc_sched.search, other, number);
    if (due && timer_threads)
        awc_sched_wake(timers, true);
    return due ? __builtin_ctz(due) : AWC_NO_THREAD;
}

/* Only a thread that would otherwise give up for good sits out a daemon's long timeout. */
static bool waits_for(const awc_logical_thread *waiter, const awc_logical_thread *sleeper)
{
    unsigned most = awc_sched.is_scenario ? TIMEOUTS_OF_A_SCENARIO : TIMEOUTS_WHILE_WAITING;
    if (!waiter || awc_thread_is_about_to_fail(waiter))
        return timeouts < most;
    if (waiter->patience == AWC_GIVES_UP_FIRST)
        return false;
    if (!sleeper->daemon && waiter->state == AWC_THREAD_SETTLING)
        return timeouts < TIMEOUTS_WHILE_WAITING;
    /* What a scenario leaves behind can still throw, however late. */
    bool has_ended = awc_sched.is_scenario && waiter->state == AWC_THREAD_SETTLING;
    return timeouts < TIMEOUTS_WHILE_SETTLING && (has_ended || sleeper->deadline - now <= SECOND);
}

/* All that is due at the earliest deadline starts together, so that it races. */
static int time_out_in_scenario(const awc_logical_thread *waiter)
{
    awc_logical_thread earliest = {.daemon = true, .deadline = earliest_deadline(~0U)};
    bool is_awaited = earliest.deadline <= now || waits_for(waiter, &earliest);
    AWC_EACH_THREAD (number, awc_sched_everyone()) {
        const awc_logical_thread *thread = &awc_sched.threads[number];
        is_awaited |= deadline_of(number) != AWC_NO_DEADLINE && waits_for(waiter, thread);
        if (thread->daemon && thread->state == AWC_THREAD_FINISHED)
            awc_sched.reusable |= AWC_THREAD_BIT(number);
    }
    if (earliest.deadline == AWC_NO_DEADLINE || !is_awaited)
        return AWC_NO_THREAD;
    timeouts += earliest.deadline > now;
    awc_sched_pass_time_to(earliest.deadline);
    int started = awc_time_start_due();
    /* Only a thread that ends makes room, and one may be waiting for a later deadline. */
    while (started == AWC_NO_THREAD) {
        int64_t next = AWC_NO_DEADLINE;
        AWC_EACH_THREAD (number, awc_sched_everyone())
            next = deadline_of(number) < next ? deadline_of(number) : next;
        if (next == AWC_NO_DEADLINE)
            awc_sched_give_up("one schedule needs too many threads");
        awc_sched_pass_time_to(next);
        started = awc_time_start_due();
    }
    return started;
}

int awc_time_out_before(int waiter)
{
    if (awc_sched.is_scenario)
        return time_out_in_scenario(waiter == AWC_NO_THREAD ? NULL : &awc_sched.threads[waiter]);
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

static bool may_fire_early(const timer *self)
{
    int64_t due = self->deadline - (awc_sched.is_scenario ? EQUAL_NS : 0);
    AWC_EACH_THREAD (other, timer_threads)
        if (timers[other].id && timers[other].deadline < due)
            return false;
    if (awc_sched.is_scenario && earliest_deadline(~timer_threads) < due)
        return false;
    if (awc_sched.in_order)
        return false;
    if (early_firings == EARLY_FIRINGS) {
        awc_sched_caveat(few_timers_race);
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

void awc_sched_put_off(int64_t deadline, awc_continuation work)
{
    awc_backlog_add(0, deadline, work);
}

int64_t awc_sched_set_guard(int64_t deadline, awc_continuation fire)
{
    touch_timers();
    awc_backlog_add(++latest_id, deadline, fire);
    return latest_id;
}

int64_t awc_sched_set_timer(int64_t deadline, awc_continuation fire)
{
    touch_timers();
    /* Each takes a thread for as long as it is armed. */
    if (awc_sched.is_scenario &&
        (early_firings == EARLY_FIRINGS || __builtin_popcount(timer_threads) == ARMED_THAT_RACE ||
         !awc_sched_has_room_for_thread())) {
        awc_sched_caveat(few_timers_race);
        awc_backlog_add(++latest_id, deadline, fire);
        return latest_id;
    }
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
    awc_backlog_remove(id);
    awc_sched_wake(timers, true);
}
