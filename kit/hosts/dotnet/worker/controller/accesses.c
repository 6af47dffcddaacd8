/* Loads, stores and fences, in the terms of the memory model: a plain access is relaxed, a volatile
 * one acquires or releases, and an interlocked one is a full fence. */
#include "hosts/dotnet/worker/controller/state.h"

#include <string.h>

/* The write or update whose value is not known until it has been made. */
static struct {
    awc_point_kind kind;
    awc_atomic atomic;
    uint64_t before;
    bool is_step, is_plain_data;
} unfinished;

static uint64_t peek(awc_atomic atomic)
{
    uint64_t value = 0;
    if (atomic.size <= sizeof value)
        memcpy(&value, (const void *)atomic.address, atomic.size);
    return value;
}

static bool has(awc_point at, awc_access_traits trait)
{
    return at.number >> 32 & trait;
}

static awc_atomic atomic_at(awc_point at, memory_order if_volatile)
{
    return (awc_atomic){(void *)at.address, (uint32_t)at.number,
                        has(at, AWC_ACCESS_VOLATILE) ? if_volatile : memory_order_relaxed, at.site};
}

static int64_t follow(awc_point at)
{
    if (!awc_model_load_carries_dependency())
        return 0;
    if (has(at, AWC_ACCESS_MAY_HOLD_REFERENCES))
        awc_model_depend_everywhere();
    return has(at, AWC_ACCESS_REFERENCE) ? AWC_FOLLOW_REFERENCE : 0;
}

/* The access that should have been volatile, if the subject has no part in that; or 0. */
static uintptr_t framework_fault(const awc_stale_load *load)
{
    uintptr_t store = load->unreleased_site, read = load->unacquired_site;
    if ((store && !awc_is_framework_site(store)) || (read && !awc_is_framework_site(read)))
        return 0;
    return read ? read : store;
}

bool awc_is_within_limits(const awc_stale_load *load)
{
    if (load->store_site == awc_controller.limits.visible_store)
        return false;
    if (awc_controller.limits.processor != AWC_ANY_PROCESSOR)
        return awc_controller.limits.processor == AWC_X64 && load->total_store_order_allows;
    return !awc_controller.limits.trusts_framework || !framework_fault(load);
}

static int64_t load(awc_point at)
{
    static uint64_t older;
    awc_atomic atomic = atomic_at(at, memory_order_acquire);
    bool is_step = awc_sched_access(AWC_EFFECT_READ, at.address, atomic.size, at.site);
    /* In a waiting loop an older value would only mean one more turn. */
    awc_threads polls = awc_controller.schedule.yielded & AWC_THREAD_BIT(awc_sched_current());
    awc_controller.schedule.yielded &= ~polls;
    bool may_be_stale =
        is_step && !polls && !awc_sched_is_in_order() && !has(at, AWC_ACCESS_INDIRECT);
    uint64_t newest = peek(atomic);
    older = (uint64_t)awc_model_load(&atomic, newest, may_be_stale);
    if (older == newest) {
        awc_trace_access(at, atomic.size, (int64_t)newest);
        return follow(at);
    }
    /* The collector does not know of the model's copy of a reference. */
    awc_check_collections(awc_controller.hooks.collections());
    const awc_stale_load *stale = awc_model_stale_load();
    awc_controller.schedule.missed_store = stale->store_site;
    awc_controller.schedule.needs_arm |= !stale->total_store_order_allows;
    if (framework_fault(stale))
        awc_controller.schedule.framework_fault = framework_fault(stale);
    awc_trace_stale_load(at, atomic.size, (int64_t)older, stale);
    return (intptr_t)&older | follow(at);
}

static int64_t begin_store(awc_point at)
{
    bool updates = at.kind == AWC_POINT_UPDATE;
    awc_atomic atomic = atomic_at(at, updates ? memory_order_acq_rel : memory_order_release);
    bool is_step = updates ? awc_sched_update(at.address, atomic.size, at.site, 0)
                           : awc_sched_access(AWC_EFFECT_WRITE, at.address, atomic.size, at.site);
    unfinished.kind = at.kind;
    unfinished.atomic = atomic;
    unfinished.before = peek(atomic);
    unfinished.is_step = is_step;
    unfinished.is_plain_data = !has(at, AWC_ACCESS_REFERENCE | AWC_ACCESS_MAY_HOLD_REFERENCES);
    if (!awc_is_framework_site(at.site) && has(at, AWC_ACCESS_REFERENCE | AWC_ACCESS_INDIRECT))
        awc_note_progress();
    awc_trace_access(at, atomic.size, (int64_t)unfinished.before);
    if (has(at, AWC_ACCESS_INDIRECT))
        awc_model_overwrite(at.address, atomic.size);
    if (!updates)
        return 0;
    awc_model_load(&atomic, unfinished.before, false);
    return follow(at);
}

static void finish_store(void)
{
    uint64_t value = peek(unfinished.atomic);
    awc_trace_written((int64_t)value);
    if (unfinished.is_plain_data)
        awc_note_store(unfinished.atomic.site, value);
    if (unfinished.kind == AWC_POINT_WRITE) {
        awc_model_store(&unfinished.atomic, unfinished.before, value);
        return;
    }
    if (value == unfinished.before)
        awc_sched_unchanged();
    if (value != unfinished.before || unfinished.is_step) {
        awc_model_fence(memory_order_acquire, false);
        awc_model_update(&unfinished.atomic, unfinished.before, value);
        awc_model_barrier();
    }
}

static void fence(awc_point at)
{
    if (!awc_sched_access(AWC_EFFECT_READ, NULL, 0, at.site))
        return;
    if (at.number == memory_order_seq_cst)
        awc_model_barrier();
    else
        awc_model_fence((memory_order)at.number, true);
}

static void access_anywhere(awc_point at)
{
    static const char anywhere;
    awc_sched_caveat("its objects move, so any two accesses were taken to conflict, and no load "
                     "was stale");
    awc_sched_access(at.kind == AWC_POINT_READ ? AWC_EFFECT_READ : AWC_EFFECT_WRITE, &anywhere, 1,
                     at.site);
    awc_trace_step(at.site);
}

int64_t awc_reach_memory(awc_point at)
{
    if (awc_controller.addresses_change) {
        if (at.kind <= AWC_POINT_UPDATE)
            access_anywhere(at);
        return 0;
    }
    switch (at.kind) {
    case AWC_POINT_READ:
        return load(at);
    case AWC_POINT_WRITE:
    case AWC_POINT_UPDATE:
        return begin_store(at);
    case AWC_POINT_WRITTEN:
        finish_store();
        break;
    case AWC_POINT_FENCE:
        fence(at);
        break;
    case AWC_POINT_DEPEND:
        awc_model_depend(at.address, (size_t)at.number);
        break;
    case AWC_POINT_DEPEND_EVERYWHERE:
        awc_model_depend_everywhere();
        break;
    case AWC_POINT_DEFER_DEPENDENCY:
        awc_model_defer_dependency();
        break;
    default:
        awc_model_resume_dependencies();
    }
    return 0;
}
