/* The case's own thread does all the looking. Any other thread that waits sleeps with no timeout,
 * so that it counts as blocked, and is told when nothing is left that could wake it. */
#include "worker/plain_env.h"

#include "core/internal.h"
#include "worker/futex.h"
#include "worker/pool.h"
#include "worker/proc.h"
#include "worker/processor.h"
#include "worker/quiescence.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum {
    /* For a subject with threads or timers, whose future the kit cannot see. */
    GENEROUS_WAIT_MS = 5000,
    RESTLESS_AFTER_MS = 1000,
    RESTLESS_SETTLE_MS = 2,
    /* Beyond these, a case that waits for timers is left to a scheduler if there is one. */
    SHORT_WAIT_MS = 20,
    FEW_SLOW_STEPS = 16,
    EAGER_PUMPS = 1000,
    FIRST_PAUSE_NS = 20000,
    HURRIED_PAUSE_NS = 250000,
    LONGEST_PAUSE_NS = 2000000,
};

/* Threads other than the case's that are waiting, or settling. */
typedef struct sleepers {
    atomic_uint count;
    atomic_uint releases;
} sleepers;

typedef struct actor_thread {
    awc_test *test;
    awc_actor *actor;
    int number;
    pthread_t handle;
    awc_signal *go, done;
} actor_thread;

static sleepers waiters, settlers;
static atomic_uint changes, sleeping;
static awc_signal *_Atomic watched_signal; /* the one that the case's thread waits for */
static atomic_int next_thread_number;
static _Thread_local int this_thread_number = -1;
static _Thread_local bool is_actor;
static bool restless; /* the subject has something that never comes to rest */

static void announce_change(void)
{
    changes++;
    if (sleeping)
        awc_futex_wake(&changes, INT_MAX);
}

static void sleep_until_change(unsigned seen, const struct timespec *limit)
{
    sleeping++;
    awc_futex_wait(&changes, seen, limit);
    sleeping--;
}

static int thread_number(awc_test *t)
{
    if (this_thread_number < 0) {
        this_thread_number = ++next_thread_number;
        t->slow_steps++;
    }
    return this_thread_number;
}

static void raise_signal(awc_test *t, awc_signal *signal)
{
    if (this_thread_number != 0 && !is_actor)
        t->observation->used_threads = true;
    atomic_fetch_add(&signal->count, 1);
    if (signal == watched_signal || waiters.count)
        announce_change();
    else
        changes++;
}

static bool is_reached(awc_signal *signal, unsigned count)
{
    return signal && awc_count(signal) >= count;
}

static bool wait_aside(sleepers *group, awc_signal *signal, unsigned count)
{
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
    announce_change();
    return true;
}

/* With every thread blocked, moves on whatever the kit itself is holding back. */
static bool unblock(const awc_subject *subject, bool give_up_waits)
{
    if (awc_pool_has_work()) {
        awc_pool_release(subject->ops->enter_thread, announce_change);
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
static bool has_run_out(stopwatch *watch, int64_t limit)
{
    if (milliseconds(CLOCK_MONOTONIC) - watch->began <= limit || awc_pool_busy_threads())
        return false;
    int64_t used = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - milliseconds(CLOCK_THREAD_CPUTIME_ID);
    if (!watch->processor_time)
        watch->processor_time = used;
    return !awc_has_runnable_thread(getpid()) || used - watch->processor_time > limit;
}

/* Runs the subject's event loop, and queued work. True if there may be more to run here. */
static bool run_ready_work(awc_test *t)
{
    /* Two thread switches a round would make a long loop a hundred times slower. */
    if (t->hurried && !awc_pool_busy_threads() && awc_pool_run_one())
        return true;
    return t->subject->ops->pump(t->subject);
}

/* True if waiting any longer is of no use. */
static bool has_come_to_rest(awc_test *t, awc_signal *signal, unsigned count, bool *on_timer)
{
    unsigned seen = changes;
    awc_rest rest = awc_survey(t->subject->ops, 1 + awc_pool_idle_threads(), signal != NULL);
    if (rest == AWC_NOT_AT_REST || run_ready_work(t) || changes != seen)
        return false;
    if (is_reached(signal, count))
        return true;
    bool final = rest == AWC_AT_REST || !signal;
    *on_timer |= !final;
    return !unblock(t->subject, signal && final) && final;
}

static bool is_better_scheduled(awc_test *t, const stopwatch *watch)
{
    return t->briefing->has_scheduler && !t->observation->measures &&
           (t->slow_steps > FEW_SLOW_STEPS ||
            milliseconds(CLOCK_MONOTONIC) - watch->began > SHORT_WAIT_MS);
}

/* Waits for the signal, or with none until nothing can run. */
static bool watch(awc_test *t, awc_signal *signal, unsigned count)
{
    int64_t limit = signal ? GENEROUS_WAIT_MS : restless ? RESTLESS_SETTLE_MS : RESTLESS_AFTER_MS;
    stopwatch since_change = {milliseconds(CLOCK_MONOTONIC)};
    unsigned last_change = changes;
    bool on_timer = false;
    struct timespec pause = {0, signal && t->hurried ? HURRIED_PAUSE_NS : FIRST_PAUSE_NS};
    watched_signal = signal;
    for (unsigned round = 0; !awc_failed(t); round++) {
        unsigned seen = changes;
        if (is_reached(signal, count) && !awc_pool_busy_threads())
            break;
        bool worked = run_ready_work(t);
        if (!worked && awc_pool_has_work() && !awc_pool_busy_threads())
            awc_pool_release(t->subject->ops->enter_thread, announce_change);

        /* Another thread is likely to answer before a survey could. */
        bool early = (round == 0 || seen != last_change) &&
                     (awc_pool_busy_threads() || (signal && t->hurried));
        if (!worked && !early && has_come_to_rest(t, signal, count, &on_timer))
            break;

        if ((on_timer || (worked && round > EAGER_PUMPS)) && is_better_scheduled(t, &since_change))
            awc_leave_env(t);
        if (seen != last_change) {
            last_change = seen;
            since_change = (stopwatch){milliseconds(CLOCK_MONOTONIC)};
        } else if (has_run_out(&since_change, limit)) {
            restless |= !signal;
            t->observation->timed_out |= signal != NULL;
            break;
        }
        if (!worked || round > EAGER_PUMPS) {
            if (t->hurried && !awc_is_race(t))
                awc_claim_processor();
            sleep_until_change(seen, &pause);
            if (pause.tv_nsec < LONGEST_PAUSE_NS)
                pause.tv_nsec += pause.tv_nsec / 4;
        }
        /* Queued work that spins or blocks is left to the parent's limits. */
        if (!awc_pool_busy_threads())
            awc_beat(t);
    }
    t->slow_steps += on_timer;
    t->observation->used_threads |= on_timer;
    return !awc_failed(t) && is_reached(signal, count);
}

static bool wait_for_signal(awc_test *t, awc_signal *signal, unsigned count)
{
    if (thread_number(t) != 0)
        return is_reached(signal, count) || wait_aside(&waiters, signal, count);
    return (is_reached(signal, count) && !awc_pool_busy_threads()) || watch(t, signal, count);
}

static void settle(awc_test *t)
{
    if (thread_number(t) != 0)
        wait_aside(&settlers, NULL, 0);
    else
        watch(t, NULL, 0);
}

static void *run_actor(void *argument)
{
    actor_thread *thread = argument;
    this_thread_number = thread->number;
    is_actor = true;
    if (thread->test->subject->ops->enter_thread)
        thread->test->subject->ops->enter_thread();
    while (!awc_count(thread->go))
        sched_yield();
    thread->actor->run(thread->test, thread->actor->argument);
    raise_signal(thread->test, &thread->done);
    return NULL;
}

static void start(awc_test *t, awc_actor *actors, size_t count)
{
    awc_signal *go = AWC_NEW(t, awc_signal);
    for (size_t i = 0; i < count; i++) {
        actor_thread *thread = actors[i].thread = AWC_NEW(t, actor_thread);
        *thread = (actor_thread){t, &actors[i], ++next_thread_number, .go = go};
        if (pthread_create(&thread->handle, NULL, run_actor, thread) != 0)
            abort();
    }
    atomic_store(&go->count, 1);
}

static bool join(awc_test *t, awc_actor *actor)
{
    actor_thread *thread = actor->thread;
    if (!thread)
        return true;
    if (!wait_for_signal(t, &thread->done, 1))
        return false;
    actor->thread = NULL;
    pthread_join(thread->handle, NULL);
    return true;
}

static void queue(awc_test *t, awc_continuation work)
{
    (void)t;
    awc_pool_queue(work);
    announce_change();
}

const awc_env awc_plain_env = {start,  join,  raise_signal, wait_for_signal,
                               settle, queue, thread_number};

void awc_plain_env_adopt_thread(void)
{
    this_thread_number = 0;
}

bool awc_plain_env_is_stuck(const awc_subject *subject)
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
    } else if (now - unchanged_since > RESTLESS_AFTER_MS) {
        unblock(subject, false);
    }
    return false;
}
