#include "worker/waiting.h"

#include "core/internal.h"
#include "worker/futex.h"
#include "worker/pool.h"
#include "worker/proc.h"
#include "worker/processor.h"
#include "worker/quiescence.h"

/* Limits on the time without a change, for a subject with threads or timers, whose future the kit
 * cannot see. */
enum {
    SIGNAL_LIMIT_MS = 5000,
    REST_LIMIT_MS = 1000,
    LATER_REST_LIMIT_MS = 2, /* once the subject has failed to come to rest */
};

enum {
    /* Beyond these, a case that waits for timers is left to a scheduler if there is one. */
    SHORT_WAIT_MS = 20,
    FEW_SLOW_STEPS = 16,
    /* An event loop that still asks to be run after this many rounds is polling. */
    ROUNDS_WITHOUT_PAUSE = 1000,
    FIRST_PAUSE_NS = 20000,
    FIRST_PAUSE_IN_LONG_LOOP_NS = 250000,
    LONGEST_PAUSE_NS = 2000000,
};

/* Threads other than the case's that are waiting, or settling. */
typedef struct sleepers {
    atomic_uint count;
    atomic_uint releases;
} sleepers;

static sleepers waiters, settlers;
static atomic_uint changes, sleeping;
static const awc_signal *_Atomic watched_signal; /* the one that the case's thread waits for */
static bool never_rests;

void awc_announce_change(void)
{
    changes++;
    if (sleeping)
        awc_futex_wake(&changes, INT_MAX);
}

void awc_announce_signal(const awc_signal *signal)
{
    if (signal == watched_signal || waiters.count)
        awc_announce_change();
    else
        changes++;
}

static void sleep_until_change(unsigned seen, const struct timespec *limit)
{
    sleeping++;
    awc_futex_wait(&changes, seen, limit);
    sleeping--;
}

static bool is_reached(awc_signal *signal, unsigned count)
{
    return signal && awc_count(signal) >= count;
}

bool awc_wait_on_other_thread(awc_signal *signal, unsigned count)
{
    if (is_reached(signal, count))
        return true;
    sleepers *group = signal ? &waiters : &settlers;
    unsigned releases = group->releases;
    group->count++;
    for (unsigned seen = changes; !is_reached(signal, count) && group->releases == releases;
         seen = changes)
        sleep_until_change(seen, NULL);
    group->count--;
    return is_reached(signal, count);
}

static bool release(sleepers *group)
{
    if (!group->count)
        return false;
    group->releases++;
    awc_announce_change();
    return true;
}

/* With every thread blocked, moves on whatever the kit itself is holding back. */
static bool unblock(const awc_subject *subject, bool give_up_waits)
{
    if (awc_pool_has_work()) {
        awc_pool_release(subject->ops->enter_thread, awc_announce_change);
        return true;
    }
    return release(&settlers) || (give_up_waits && release(&waiters));
}

static int64_t milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

typedef struct stopwatch {
    int64_t began, processor_time;
} stopwatch;

/* While other threads can run, only the processor time that they get counts, so that a busy
 * machine is not taken for a stalled subject. */
static bool has_run_out(stopwatch *since, int64_t limit)
{
    if (milliseconds(CLOCK_MONOTONIC) - since->began <= limit || awc_pool_busy_threads())
        return false;
    int64_t used = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - milliseconds(CLOCK_THREAD_CPUTIME_ID);
    if (!since->processor_time)
        since->processor_time = used;
    return !awc_has_runnable_thread(getpid()) || used - since->processor_time > limit;
}

/* Runs the subject's event loop, and queued work. True if there may be more to run here. */
static bool run_ready_work(awc_test *t)
{
    /* Two thread switches a round would make a long loop a hundred times slower. */
    if (t->in_long_loop && !awc_pool_busy_threads() && awc_pool_run_one())
        return true;
    return t->subject->ops->pump(t->subject);
}

/* One wait of the case's thread. */
typedef struct watch {
    awc_test *test;
    awc_signal *signal; /* NULL if it waits for rest */
    unsigned count;
    unsigned round, last_change;
    stopwatch since_change;
    struct timespec pause;
    bool saw_timer; /* everything was asleep, but a timer or I/O could wake it */
} watch;

static bool has_arrived(awc_signal *signal, unsigned count)
{
    return is_reached(signal, count) && !awc_pool_busy_threads();
}

/* With nothing to run here, gives the queued work a thread. True if something ran here. */
static bool move_work_on(awc_test *t)
{
    if (run_ready_work(t))
        return true;
    if (awc_pool_has_work() && !awc_pool_busy_threads())
        awc_pool_release(t->subject->ops->enter_thread, awc_announce_change);
    return false;
}

/* Just after a change, another thread is likely to answer before a survey could. */
static bool expects_answer(const watch *self, unsigned seen)
{
    bool has_changed = self->round == 0 || seen != self->last_change;
    return has_changed && (awc_pool_busy_threads() || (self->signal && self->test->in_long_loop));
}

/* Surveys the threads. True if waiting any longer is of no use. */
static bool has_come_to_rest(watch *self)
{
    const awc_subject *subject = self->test->subject;
    bool wants_signal = self->signal != NULL;
    unsigned seen = changes;
    awc_rest rest = awc_survey(subject->ops, 1 + awc_pool_idle_threads(), wants_signal);
    if (rest == AWC_NOT_AT_REST || run_ready_work(self->test) || changes != seen)
        return false;
    if (is_reached(self->signal, self->count))
        return true;
    if (wants_signal && rest == AWC_MAY_WAKE) {
        self->saw_timer = true;
        unblock(subject, false);
        return false;
    }
    return !unblock(subject, wants_signal);
}

static bool is_better_scheduled(const watch *self)
{
    awc_test *t = self->test;
    return t->briefing->has_scheduler && !t->observation->measures &&
           (t->slow_steps > FEW_SLOW_STEPS ||
            milliseconds(CLOCK_MONOTONIC) - self->since_change.began > SHORT_WAIT_MS);
}

/* Each change starts the time again. */
static bool has_timed_out(watch *self, unsigned seen)
{
    if (seen != self->last_change) {
        self->last_change = seen;
        self->since_change = (stopwatch){milliseconds(CLOCK_MONOTONIC)};
        return false;
    }
    int64_t rest_limit = never_rests ? LATER_REST_LIMIT_MS : REST_LIMIT_MS;
    return has_run_out(&self->since_change, self->signal ? SIGNAL_LIMIT_MS : rest_limit);
}

static void note_timeout(const watch *self)
{
    if (self->signal)
        self->test->observation->timed_out = true;
    else
        never_rests = true;
}

static void pause_until_change(watch *self, unsigned seen)
{
    if (self->test->in_long_loop && !awc_is_race(self->test))
        awc_claim_processor();
    sleep_until_change(seen, &self->pause);
    if (self->pause.tv_nsec < LONGEST_PAUSE_NS)
        self->pause.tv_nsec += self->pause.tv_nsec / 4;
}

/* False if the wait is over. */
static bool wait_one_round(watch *self)
{
    awc_test *t = self->test;
    unsigned seen = changes;
    if (has_arrived(self->signal, self->count))
        return false;

    bool is_idle = !move_work_on(t);
    if (is_idle && !expects_answer(self, seen) && has_come_to_rest(self))
        return false;

    bool is_polling = !is_idle && self->round > ROUNDS_WITHOUT_PAUSE;
    if ((self->saw_timer || is_polling) && is_better_scheduled(self))
        awc_leave_env(t);
    if (has_timed_out(self, seen)) {
        note_timeout(self);
        return false;
    }
    if (is_idle || is_polling)
        pause_until_change(self, seen);
    /* Queued work that spins or blocks is left to the parent's limits. */
    if (!awc_pool_busy_threads())
        awc_beat(t);
    return true;
}

bool awc_wait_on_case_thread(awc_test *t, awc_signal *signal, unsigned count)
{
    if (has_arrived(signal, count))
        return true;
    watch self = {
        .test = t,
        .signal = signal,
        .count = count,
        .last_change = changes,
        .since_change = {milliseconds(CLOCK_MONOTONIC)},
        .pause.tv_nsec = signal && t->in_long_loop ? FIRST_PAUSE_IN_LONG_LOOP_NS : FIRST_PAUSE_NS,
    };
    watched_signal = signal;
    while (!awc_failed(t) && wait_one_round(&self))
        self.round++;
    t->slow_steps += self.saw_timer;
    t->observation->used_threads |= self.saw_timer;
    return !awc_failed(t) && is_reached(signal, count);
}

bool awc_all_threads_are_stuck(const awc_subject *subject)
{
    static unsigned last_change;
    static int64_t unchanged_since;
    unsigned seen = changes;
    if (awc_survey(subject->ops, awc_pool_idle_threads(), true) == AWC_AT_REST)
        return !unblock(subject, true) && changes == seen;

    /* A thread that waits by polling never comes to rest. */
    int64_t now = milliseconds(CLOCK_MONOTONIC);
    if (seen != last_change || !unchanged_since) {
        last_change = seen;
        unchanged_since = now;
    } else if (now - unchanged_since > REST_LIMIT_MS) {
        unblock(subject, false);
    }
    return false;
}
