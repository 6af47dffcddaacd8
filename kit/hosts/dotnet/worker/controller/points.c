/* Turns each hook that rewritten code reaches into a step of the scheduler. */
#include "core/internal.h"
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"

#include <unistd.h>

/* The place of a step that a hook inside the runtime takes. */
static _Thread_local uintptr_t own_site;

void awc_controller_forget_site(void)
{
    own_site = 0;
}

static int64_t use_lock(awc_point at)
{
    unsigned events = awc_controller.test->observation->event_count;
    bool taken = true;
    if (at.kind == AWC_POINT_LOCK)
        awc_sched_lock(at.address, true, at.site);
    else if (at.kind == AWC_POINT_TRY_LOCK)
        taken = awc_sched_try_lock(at.address, true, at.site);
    else
        awc_sched_unlock(at.address, at.site);
    if (taken) {
        awc_model_locked_instruction();
        awc_trace_lock(at.site, events);
    }
    if (at.kind == AWC_POINT_UNLOCK)
        awc_sched_wake(at.address, true); /* those who wait with a timeout */
    return taken;
}

/* An object of the kernel, or one that orders memory as if it were. */
static void synchronise(awc_point at, awc_effect effect)
{
    if (!awc_sched_access(effect, at.address, 1, at.site))
        return;
    awc_trace_step(at.site);
    awc_model_acquire(at.address);
    awc_model_barrier();
    awc_model_release(at.address);
}

static bool wait_until(awc_point at)
{
    bool is_guard = awc_own_whereabouts()->is_test;
    bool woken = (is_guard ? awc_sched_sleep_guarded : awc_sched_sleep_until)(at.number, at.site);
    if (!woken && at.kind == AWC_POINT_PARK && awc_controller_runs_scenario())
        awc_sched_trace(at.site, "its wait times out, since nothing else can run");
    return woken;
}

/* A thread that sleeps once may still race. One that keeps sleeping is waiting for the others, and
 * may give up after a count, so they get to finish. */
static void sleep_until(awc_point at)
{
    enum {
        SLEEPS_THAT_RACE = 2
    };
    unsigned *sleeps = &awc_controller.schedule.sleeps[awc_sched_current()];
    if (++*sleeps <= SLEEPS_THAT_RACE && at.number != AWC_NO_DEADLINE &&
        !awc_own_whereabouts()->is_test) {
        awc_sched_pass_time_to(at.number);
        awc_sched_yield(at.site);
        awc_model_flush();
        return;
    }
    awc_sched_listen(sleeps);
    wait_until(at);
}

static void call_unseen(awc_point at)
{
    bool reads = at.kind == AWC_POINT_UNSEEN_READ || at.kind == AWC_POINT_COLLECTION_READ;
    awc_effect effect = reads ? AWC_EFFECT_READ : AWC_EFFECT_WRITE;
    /* A call that no other thread can overlap hides nothing. */
    awc_note_progress();
    bool has_company =
        awc_controller_runs_scenario() ? awc_sched_has_rival() : !awc_sched_is_alone();
    if (has_company && !awc_sched_is_in_order())
        awc_sched_caveat("it calls framework code that was not rewritten");
    if (at.address) {
        synchronise(at, effect);
        return;
    }
    if (awc_sched_access(effect, NULL, SIZE_MAX, at.site))
        awc_trace_step(at.site);
    awc_model_flush(); /* it may synchronise */
}

static _Noreturn void fail_overlap(awc_point at)
{
    awc_site place = awc_site_at(at.site);
    awc_sched_fail(at.site,
                   "%s %s while another thread is changing the same collection, which is not "
                   "thread-safe.",
                   place.method, place.action);
}

static int64_t take_step(awc_point at)
{
    switch (at.kind) {
    case AWC_POINT_LOCK:
    case AWC_POINT_TRY_LOCK:
    case AWC_POINT_UNLOCK:
        return use_lock(at);
    case AWC_POINT_LOCK_DEPTH:
        return awc_sched_lock_depth(at.address);
    case AWC_POINT_PROBE:
        synchronise(at, AWC_EFFECT_WRITE);
        return 0;
    case AWC_POINT_SIGNAL:
        synchronise(at, AWC_EFFECT_WRITE);
        awc_sched_wake(at.address, true);
        return 0;
    case AWC_POINT_PARK:
        awc_sched_listen(at.address);
        return wait_until(at);
    case AWC_POINT_YIELD:
        awc_controller.schedule.yielded |= AWC_THREAD_BIT(awc_sched_current());
        awc_sched_yield(at.site);
        return 0;
    case AWC_POINT_SLEEP:
        sleep_until(at);
        return 0;
    case AWC_POINT_NOW:
        return awc_sched_now();
    case AWC_POINT_READ_CLOCK:
        awc_note_progress();
        return awc_sched_read_clock();
    case AWC_POINT_SPAWN:
        awc_start_work(at);
        return 0;
    case AWC_POINT_SET_TIMER:
        return awc_start_timer(at);
    case AWC_POINT_CANCEL_TIMER:
        awc_sched_cancel_timer(at.number);
        return 0;
    case AWC_POINT_UNSEEN:
    case AWC_POINT_UNSEEN_READ:
    case AWC_POINT_COLLECTION:
    case AWC_POINT_COLLECTION_READ:
        call_unseen(at);
        return 0;
    case AWC_POINT_OVERLAP:
        fail_overlap(at);
    case AWC_POINT_CALL:
    case AWC_POINT_THROW:
        return awc_reach_caller(at);
    case AWC_POINT_NATIVE_CALL:
        awc_fall_back("%s %s", awc_site_at(at.site).method, awc_site_at(at.site).action);
    default:
        return awc_reach_memory(at);
    }
}

static _Noreturn void meet_obstacle(awc_point at)
{
    uintptr_t site = awc_controller.scheduling && !awc_controller.setting_up
                         ? awc_own_whereabouts()->own_site
                         : 0;
    awc_site place = awc_site_at(site);
    if (site)
        awc_fall_back("%s %s, and %.*s", place.method, place.action, (int)at.number,
                      (const char *)at.address);
    awc_fall_back("%.*s", (int)at.number, (const char *)at.address);
}

static void note_from_any_thread(awc_point at)
{
    if (at.kind == AWC_POINT_OBSTACLE)
        meet_obstacle(at);
    if (at.kind != AWC_POINT_OUTSIDE) {
        awc_controller.setting_up = at.kind == AWC_POINT_SET_UP_BEGINS;
        awc_controller.must_search_again |= at.number != 0;
    } else if (awc_controller.scheduling && gettid() != awc_controller.kernel_thread) {
        awc_controller.stranger_site = at.site;
    }
}

void awc_check_collections(int32_t collections)
{
    if (collections != awc_controller.schedule.collections && !awc_controller.addresses_change)
        awc_controller.addresses_change = awc_controller.must_search_again = true;
    if (awc_controller.must_search_again)
        awc_sched_give_up("it does not start each schedule in the same state");
}

int64_t awc_controller_reach(int32_t kind, const void *address, int64_t number, int32_t site,
                             int32_t collections)
{
    if (site >= 0)
        own_site = (uintptr_t)site + 1;
    awc_point at = {kind, address, number, own_site};
    if (kind >= AWC_POINT_OUTSIDE) {
        note_from_any_thread(at);
        return 0;
    }
    awc_check_collections(collections);
    atomic_store_explicit(&awc_controller.latest_site, at.site, memory_order_relaxed);
    atomic_store_explicit(&awc_controller.progress,
                          atomic_load_explicit(&awc_controller.progress, memory_order_relaxed) + 1,
                          memory_order_relaxed);
    if (awc_controller_runs_scenario())
        awc_note_point(at);
    return take_step(at);
}
