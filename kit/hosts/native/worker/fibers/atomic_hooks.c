#include "core/poison.h"
#include "hosts/native/worker/fibers/atomic_interface.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <string.h>

static awc_atomic atomic_at(volatile void *address, size_t size, int order)
{
    /* gcc keeps flags for hardware lock elision and for __sync in the higher bits. */
    const int order_mask = 7;
    return (awc_atomic){address, size, (memory_order)(order & order_mask)};
}

/* A hook's own stays in registers, and its size a constant, if its address is never taken. */
#define COPY_OF(atomic) (&(const awc_atomic){(atomic).address, (atomic).size, (atomic).order})

static const char *order_name(memory_order order)
{
    static const char *const names[] = {"relaxed", "consume", "acquire", "release",
                                        "acq_rel", "seq_cst", "seq_cst", "seq_cst"};
    return names[order];
}

static inline awc_word peek(awc_atomic atomic)
{
    awc_word value = 0;
    memcpy(&value, (const void *)atomic.address, atomic.size);
    return value;
}

/* Memcheck must not blame the model for looking at a value that the plugin only overwrites. */
static inline awc_word peek_as_set(awc_atomic atomic)
{
    if (!awc_fibers.under_memcheck)
        return peek(atomic);
    awc_word value = peek(atomic);
    awc_unpoison(&value, sizeof value);
    return value;
}

static inline void poke(awc_atomic atomic, awc_word value)
{
    memcpy((void *)atomic.address, &value, atomic.size);
}

static uint64_t fold(awc_word value)
{
    return (uint64_t)value ^ (uint64_t)(value >> 64);
}

static awc_event *with_order(awc_event *event, int order)
{
    if (event) {
        event->memory.lacks_acquire =
            order == memory_order_relaxed || order == memory_order_release;
        event->memory.lacks_release = order <= memory_order_acquire;
    }
    return event;
}

static awc_event *trace(const awc_atomic *atomic, uintptr_t site, const char *operation,
                        const char *before, const char *after)
{
    return with_order(awc_sched_trace(site, "%s %s%s%s (%s)", operation,
                                      awc_describe_place(atomic->address).text, before, after,
                                      order_name(atomic->order)),
                      atomic->order);
}

static void trace_load(const awc_atomic *atomic, uintptr_t site, awc_word value, bool is_stale)
{
    awc_event *event = trace(atomic, site, is_stale ? "stale load" : "load", " = ",
                             awc_describe_value(value).text);
    if (event)
        event->is_of_stale_load = is_stale;
}

static void trace_store(const awc_atomic *atomic, uintptr_t site, awc_word value)
{
    awc_event *event = trace(atomic, site, "store", " = ", awc_describe_value(value).text);
    if (event)
        event->memory.lacks_acquire = false; /* it reads nothing */
}

static void trace_change(const awc_atomic *atomic, uintptr_t site, const char *operation,
                         awc_word old, awc_word value)
{
    with_order(awc_sched_trace(site, "%s %s: %s -> %s (%s)", operation,
                               awc_describe_place(atomic->address).text,
                               awc_describe_value(old).text, awc_describe_value(value).text,
                               order_name(atomic->order)),
               atomic->order);
}

#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED awc_word load(awc_atomic atomic, uintptr_t site)
{
    bool is_step = awc_sched_access(AWC_EFFECT_READ, atomic.address, atomic.size, site);
    awc_touch(atomic.address, atomic.size, false, true, site);
    awc_word newest = peek_as_set(atomic);
    awc_word value =
        awc_model_load(COPY_OF(atomic), newest, is_step && awc_fibers.options.weak_behaviours);
    if (awc_sched_traces_access())
        trace_load(COPY_OF(atomic), site, value, value != newest);
    return value == newest ? peek(atomic) : value;
}

SPECIALISED void store(awc_atomic atomic, awc_word value, uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_ATOMIC_WRITE, atomic.address, atomic.size, site);
    awc_touch(atomic.address, atomic.size, true, true, site);
    awc_model_store(COPY_OF(atomic), peek_as_set(atomic), value);
    poke(atomic, value);
    if (awc_sched_traces_access())
        trace_store(COPY_OF(atomic), site, value);
}

void awc_atomic_store(awc_atomic atomic, awc_word value, uintptr_t site)
{
    store(atomic, value, site);
}

SPECIALISED void finish_update(awc_atomic atomic, bool is_step, awc_word old, awc_word value,
                               const char *name, uintptr_t site)
{
    if (value == old)
        awc_sched_unchanged();
    if (value == old && !is_step)
        awc_model_load(COPY_OF(atomic), old, false);
    else
        awc_model_update(COPY_OF(atomic), old, value);
    poke(atomic, value);
    if (awc_sched_traces_access())
        trace_change(COPY_OF(atomic), site, name, old, value);
}

/* Each thread's compare-and-swap that <awaitcheck/instrument.h> has announced. */
typedef struct announced_swap {
    void *expected; /* NULL unless it is weak */
    size_t size;    /* 0 unless it has failed for no reason */
    awc_word value;
} announced_swap;

static announced_swap announced[AWC_MAX_THREADS];

static void *swap_begins(void *expected, int weak)
{
    announced[awc_sched_current()] = (announced_swap){weak ? expected : NULL};
    return expected;
}

static int swap_ends(int swapped)
{
    announced_swap *swap = &announced[awc_sched_current()];
    if (swap->size)
        memcpy(swap->expected, &swap->value, swap->size);
    *swap = (announced_swap){0};
    return swapped;
}

void awc_forget_announced_swap(int thread)
{
    announced[thread] = (announced_swap){0};
}

/* It stays a write to the search, because the same step succeeds in other schedules. */
static void fail_spuriously(awc_atomic atomic, awc_word old, awc_word desired, uintptr_t site)
{
    if (desired == old)
        awc_sched_unchanged();
    awc_model_load(COPY_OF(atomic), old, false);
    awc_event *event = awc_sched_trace(site, "weak compare-and-swap %s fails for no reason",
                                       awc_describe_place(atomic.address).text);
    if (event)
        event->fails_spuriously = true;
}

typedef struct swap_result {
    awc_word old;
    bool swapped;
} swap_result;

SPECIALISED swap_result compare_exchange(awc_atomic atomic, awc_word expected, awc_word desired,
                                         int failure_order, bool weak, uintptr_t site)
{
    bool is_step = awc_sched_update(atomic.address, atomic.size, site, fold(expected));
    awc_touch(atomic.address, atomic.size, false, true, site);
    awc_word old = peek(atomic);
    if (old == expected && weak && is_step && awc_fibers.options.weak_behaviours &&
        awc_sched_fails_spuriously()) {
        fail_spuriously(atomic_at(atomic.address, atomic.size, failure_order), old, desired, site);
        return (swap_result){old, false};
    }
    if (old == expected) {
        awc_touch(atomic.address, atomic.size, true, true, site);
        finish_update(atomic, is_step, old, desired, "compare-and-swap", site);
        return (swap_result){old, true};
    }
    atomic = atomic_at(atomic.address, atomic.size, failure_order);
    awc_sched_unchanged();
    awc_model_load(COPY_OF(atomic), old, false);
    if (awc_sched_traces_access())
        trace(COPY_OF(atomic), site, "compare-and-swap", " fails: it is ",
              awc_describe_value(old).text);
    return (swap_result){old, false};
}

/* clang's hook, which succeeds if it returns what was expected. */
SPECIALISED awc_word swap_value(awc_atomic atomic, awc_word expected, awc_word desired,
                                int failure_order, uintptr_t site)
{
    if (awc_plugin_image.hides_weak_swaps)
        awc_sched_caveat("it was built without <awaitcheck/instrument.h>, so no weak swap failed");
    announced_swap *swap = &announced[awc_sched_current()];
    swap_result result =
        compare_exchange(atomic, expected, desired, failure_order, swap->expected != NULL, site);
    if (result.swapped || result.old != expected)
        return result.old;
    swap->size = atomic.size;
    swap->value = expected;
    return ~expected;
}

/* gcc's. */
SPECIALISED bool swap_in_place(awc_atomic atomic, void *expected, awc_word desired,
                               int failure_order, bool weak, uintptr_t site)
{
    awc_word wanted = peek((awc_atomic){expected, atomic.size});
    swap_result result = compare_exchange(atomic, wanted, desired, failure_order, weak, site);
    if (!result.swapped) {
        awc_plain_access(expected, atomic.size, true, site);
        poke((awc_atomic){expected, atomic.size}, result.old);
    }
    return result.swapped;
}

#define DEFINE_UPDATE(bits, name, expression)                                                      \
    static awc_bits##bits name##bits(volatile void *address, awc_bits##bits operand, int order)    \
    {                                                                                              \
        uintptr_t site = AWC_SITE;                                                                 \
        awc_atomic atomic = atomic_at(address, sizeof operand, order);                             \
        bool is_step = awc_sched_update(address, sizeof operand, site, fold(operand));             \
        awc_touch(address, sizeof operand, true, true, site);                                      \
        awc_bits##bits old = (awc_bits##bits)peek_as_set(atomic);                                  \
        finish_update(atomic, is_step, old, (awc_bits##bits)(expression), #name, site);            \
        return old;                                                                                \
    }

#define DEFINE_HOOKS(bits)                                                                         \
    AWC_EACH_UPDATE(DEFINE_UPDATE, bits)                                                           \
    static awc_bits##bits load##bits(volatile void *address, int order)                            \
    {                                                                                              \
        return (awc_bits##bits)load(atomic_at(address, (bits) / 8, order), AWC_SITE);              \
    }                                                                                              \
    static void store##bits(volatile void *address, awc_bits##bits value, int order)               \
    {                                                                                              \
        store(atomic_at(address, sizeof value, order), value, AWC_SITE);                           \
    }                                                                                              \
    static awc_bits##bits swap_value##bits(volatile void *address, awc_bits##bits expected,        \
                                           awc_bits##bits desired, int order, int failure_order)   \
    {                                                                                              \
        return (awc_bits##bits)swap_value(atomic_at(address, sizeof desired, order), expected,     \
                                          desired, failure_order, AWC_SITE);                       \
    }                                                                                              \
    static int swap_strongly##bits(volatile void *address, void *expected, awc_bits##bits desired, \
                                   int order, int failure_order)                                   \
    {                                                                                              \
        return swap_in_place(atomic_at(address, sizeof desired, order), expected, desired,         \
                             failure_order, false, AWC_SITE);                                      \
    }                                                                                              \
    static int swap_weakly##bits(volatile void *address, void *expected, awc_bits##bits desired,   \
                                 int order, int failure_order)                                     \
    {                                                                                              \
        return swap_in_place(atomic_at(address, sizeof desired, order), expected, desired,         \
                             failure_order, true, AWC_SITE);                                       \
    }
AWC_EACH_WIDTH(DEFINE_HOOKS)

static void fence(int raw_order)
{
    uintptr_t site = AWC_SITE;
    memory_order order = atomic_at(NULL, 0, raw_order).order;
    bool is_step = order == memory_order_seq_cst
                       ? awc_sched_access(AWC_EFFECT_FENCE, NULL, SIZE_MAX, site)
                       : awc_sched_access(AWC_EFFECT_READ, NULL, 0, site);
    awc_model_fence(order, is_step);
    if (is_step)
        awc_sched_trace(site, "fence (%s)", order_name(order));
}

#define ATOMIC_HOOK(bits, name, function) AWC_HOOK("__tsan_atomic" #bits "_" #name, function##bits),
#define UPDATE_HOOK(bits, name, expression) ATOMIC_HOOK(bits, name, name)
#define HOOKS(bits)                                                                                \
    AWC_EACH_UPDATE(UPDATE_HOOK, bits)                                                             \
    ATOMIC_HOOK(bits, load, load)                                                                  \
    ATOMIC_HOOK(bits, store, store)                                                                \
    ATOMIC_HOOK(bits, compare_exchange_val, swap_value)                                            \
    ATOMIC_HOOK(bits, compare_exchange_strong, swap_strongly)                                      \
    ATOMIC_HOOK(bits, compare_exchange_weak, swap_weakly)

const awc_hook awc_atomic_hooks[] = {
    AWC_EACH_WIDTH(HOOKS) AWC_HOOK("__tsan_atomic_thread_fence", fence),
    AWC_HOOK("awc_swap_begins", swap_begins),
    AWC_HOOK("awc_swap_ends", swap_ends),
    {NULL},
};
