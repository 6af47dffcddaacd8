/* Turns each hook that rewritten code reaches into a step of the scheduler. */
#include "hosts/dotnet/worker/baton/sites.h"
#include "hosts/dotnet/worker/baton/state.h"

#include <pthread.h>
#include <string.h>

typedef struct point {
    awc_point_kind kind;
    const void *address;
    size_t size;
    uintptr_t site;
} point;

static _Thread_local struct {
    bool controlled;
    uintptr_t stack_begin, stack_size;
} self;

/* These stand for all that the framework shares, and for all memory once objects have moved. */
const char awc_framework;
static const char anywhere;

static struct {
    const void *address;
    size_t size;
    uint64_t before;
} update;

void awc_baton_control_thread(bool controlled)
{
    self.controlled = controlled;
    pthread_attr_t attributes;
    if (self.stack_size || pthread_getattr_np(pthread_self(), &attributes) != 0)
        return;
    void *begin = NULL;
    pthread_attr_getstack(&attributes, &begin, &self.stack_size);
    pthread_attr_destroy(&attributes);
    self.stack_begin = (uintptr_t)begin;
}

/* What the scheduler is to know the point's memory or object by. */
static const void *object_of(point at)
{
    if (at.address)
        return awc_baton.addresses_change ? &anywhere : at.address;
    /* No address of a user's process has the top bit. */
    uintptr_t name = ~(UINTPTR_MAX >> 1) | (uint32_t)at.size;
    const void *object = &awc_framework;
    if (at.size)
        memcpy(&object, &name, sizeof object);
    return object;
}

static void access_memory(point at)
{
    if ((uintptr_t)at.address - self.stack_begin < self.stack_size || !at.address)
        return;
    size_t size = at.size;
    if (awc_baton.addresses_change) {
        size = 1;
        awc_sched_caveat("its objects move, so any two accesses were taken to conflict");
    }
    if (at.kind == AWC_POINT_UPDATE)
        awc_sched_update(object_of(at), size, at.site, 0);
    else
        awc_sched_access(at.kind == AWC_POINT_READ ? AWC_EFFECT_READ : AWC_EFFECT_WRITE,
                         object_of(at), size, at.site);
    awc_trace_step(at.site, at.address, at.size, at.kind);
    if (at.kind == AWC_POINT_UPDATE && at.size <= sizeof update.before) {
        update.address = at.address;
        update.size = at.size;
        memcpy(&update.before, at.address, at.size);
    }
}

static void finish_update(void)
{
    if (update.address && memcmp(&update.before, update.address, update.size) == 0)
        awc_sched_unchanged();
    update.address = NULL;
}

static bool use_lock(point at)
{
    unsigned events = awc_baton.test->observation->event_count;
    bool taken = true;
    if (at.kind == AWC_POINT_LOCK)
        awc_sched_lock(object_of(at), true, at.site);
    else if (at.kind == AWC_POINT_TRY_LOCK)
        taken = awc_sched_try_lock(object_of(at), true, at.site);
    else
        awc_sched_unlock(object_of(at), at.site);
    if (taken)
        awc_trace_lock(at.site, events);
    if (at.kind == AWC_POINT_UNLOCK)
        awc_sched_wake(object_of(at), true); /* those who wait with a timeout */
    return taken;
}

static void touch(point at, awc_effect effect, bool wakes)
{
    awc_sched_access(effect, object_of(at), 1, at.site);
    awc_trace_step(at.site, NULL, 0, at.kind);
    if (wakes)
        awc_sched_wake(object_of(at), true);
}

static void call_framework(point at)
{
    bool writes = at.kind == AWC_POINT_FRAMEWORK;
    awc_baton.schedule.called_framework = true;
    awc_sched_caveat("it calls framework code that was not rewritten");
    touch(at, writes ? AWC_EFFECT_WRITE : AWC_EFFECT_READ, writes);
}

static bool park(point at)
{
    awc_baton.schedule.waited_for_framework |= object_of(at) == &awc_framework;
    awc_sched_listen(object_of(at));
    return awc_sched_sleep(at.kind == AWC_POINT_TIMED_PARK, at.site);
}

/* A thread that sleeps once may still race. One that keeps sleeping is waiting for the others, and
 * may give up after a count, so they get to finish. One that never stops is left to livelock. */
static void sleep_briefly(point at)
{
    enum {
        FIRST_LONG_SLEEP = 3,
        LAST_LONG_SLEEP = 50,
    };
    unsigned count = ++awc_baton.schedule.sleeps[awc_sched_current()];
    if (count < FIRST_LONG_SLEEP || count > LAST_LONG_SLEEP) {
        awc_sched_yield(at.site);
        return;
    }
    awc_sched_listen(&self);
    awc_sched_sleep(true, at.site);
}

static _Noreturn void fail_overlap(point at)
{
    awc_site place = awc_site_at(at.site);
    awc_sched_fail(at.site,
                   "%s %s while another thread is changing the same collection, which is not "
                   "thread-safe.",
                   place.method, place.action);
}

static bool take_step(point at)
{
    switch (at.kind) {
    case AWC_POINT_LOCK:
    case AWC_POINT_TRY_LOCK:
    case AWC_POINT_UNLOCK:
        return use_lock(at);
    case AWC_POINT_PARK:
    case AWC_POINT_TIMED_PARK:
        return park(at);
    case AWC_POINT_PROBE:
    case AWC_POINT_SIGNAL:
        touch(at, AWC_EFFECT_WRITE, at.kind == AWC_POINT_SIGNAL);
        break;
    case AWC_POINT_YIELD:
        awc_sched_yield(at.site);
        break;
    case AWC_POINT_SLEEP:
        sleep_briefly(at);
        break;
    case AWC_POINT_CLOCK:
        awc_baton.schedule.read_clock = true;
        break;
    case AWC_POINT_FRAMEWORK:
    case AWC_POINT_FRAMEWORK_READ:
        call_framework(at);
        break;
    case AWC_POINT_OVERLAP:
        fail_overlap(at);
    default:
        access_memory(at);
    }
    return true;
}

int32_t awc_baton_reach(int32_t kind, const void *address, int32_t size, int32_t site,
                        int32_t collections)
{
    point at = {kind, address, (size_t)size, (uintptr_t)site + 1};
    if (!self.controlled) {
        if (awc_baton.scheduling)
            awc_baton.stranger_site = at.site;
        return false;
    }
    if (collections != awc_baton.schedule.collections && !awc_baton.addresses_change) {
        awc_baton.schedule.objects_moved = true;
        awc_sched_give_up("objects moved");
    }
    awc_trace_finish_step();
    if (kind == AWC_POINT_UPDATED) {
        finish_update();
        return true;
    }

    atomic_store_explicit(&awc_baton.latest_site, at.site, memory_order_relaxed);
    /* A lone thread takes no steps, so the scheduler would learn too late that it has company. */
    if (awc_sched_is_alone())
        awc_pool_notice_work();
    return take_step(at);
}
