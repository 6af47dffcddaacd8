/* The C++ runtime's ways to run something once. The caller's own code first tests the flag with an
 * acquiring load, so the memory model has to see the store. */
#include "hosts/native/worker/fibers/hooks.h"

/* The lock is known by an address in the flag's last byte. */
static const void *lock_of(const uint64_t *flag)
{
    return (const char *)(flag + 1) - 1;
}

/* The Itanium ABI: the first byte of a function-local static's guard is 1 once it is made. */
static int guard_acquire(uint64_t *guard)
{
    uintptr_t site = AWC_SITE;
    awc_sched_lock(lock_of(guard), false, site);
    if (!*(const char *)guard)
        return 1;
    awc_sched_unlock(lock_of(guard), site);
    return 0;
}

static void guard_release(uint64_t *guard)
{
    uintptr_t site = AWC_SITE;
    awc_atomic_store((awc_atomic){guard, 1, memory_order_release}, 1, site);
    awc_sched_unlock(lock_of(guard), site);
}

static void guard_abort(uint64_t *guard)
{
    awc_sched_unlock(lock_of(guard), AWC_SITE);
}

typedef struct held_lock {
    const void *lock;
    uintptr_t site;
} held_lock;

/* An exception leaves through this too, since the file is compiled with -fexceptions. */
static void unlock_on_leaving(const held_lock *held)
{
    awc_sched_unlock(held->lock, held->site);
}

/* libc++'s std::call_once, whose flag has every bit set once it is done. */
static void call_once(uint64_t *flag, void *argument, void (*run)(void *argument))
{
    uintptr_t site = AWC_SITE;
    awc_sched_lock(lock_of(flag), false, site);
    __attribute__((cleanup(unlock_on_leaving))) held_lock held = {lock_of(flag), site};
    if (*flag == UINT64_MAX)
        return;
    run(argument);
    awc_atomic_store((awc_atomic){flag, sizeof *flag, memory_order_release}, UINT64_MAX, site);
}

const awc_hook awc_cxx_hooks[] = {
    AWC_HOOK("__cxa_guard_acquire", guard_acquire),
    AWC_HOOK("__cxa_guard_release", guard_release),
    AWC_HOOK("__cxa_guard_abort", guard_abort),
    AWC_HOOK("_ZNSt3__111__call_onceERVmPvPFvS2_E", call_once),
    {NULL},
};
