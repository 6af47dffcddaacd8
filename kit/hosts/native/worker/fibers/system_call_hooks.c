/* The system calls that a program makes by number: above all, futexes. */
#include "hosts/native/worker/fibers/hooks.h"

#include <errno.h>
#include <linux/futex.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static long failure(int error)
{
    errno = error;
    return -1;
}

static long futex_wait(uint32_t *word, uint32_t expected, int64_t deadline, uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, word, sizeof *word, site);
    awc_touch(word, sizeof *word, false, true, site);
    awc_model_load(&(awc_atomic){word, sizeof *word, memory_order_relaxed}, *word, false);
    if (awc_sched_traces_access())
        awc_sched_trace(site, "futex wait on %s%s", awc_describe_place(word).text,
                        *word == expected ? "" : ", which has changed");
    if (*word != expected) {
        awc_sched_unchanged();
        return failure(EAGAIN);
    }
    if (awc_wakes_spuriously(site))
        return 0;
    awc_sched_listen(word);
    if (!awc_sleep_until(deadline, site))
        return failure(ETIMEDOUT);
    awc_model_acquire(word);
    return 0;
}

/* The word is not touched: it is legal to wake one that has been freed. */
static long futex_wake(uint32_t *word, uint32_t most, uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, word, sizeof *word, site);
    if (awc_sched_traces_access())
        awc_sched_trace(site, "futex wake on %s", awc_describe_place(word).text);
    awc_model_release(word);
    if (most >= AWC_MAX_THREADS)
        return awc_sched_wake(word, true);
    long woken = 0;
    while (woken < most && awc_sched_wake(word, false))
        woken++;
    return woken;
}

static long futex(uint32_t *word, int operation, uint32_t value, const struct timespec *time,
                  uint32_t bits, uintptr_t site)
{
    int command = operation & FUTEX_CMD_MASK;
    clockid_t clock = operation & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    if (command == FUTEX_WAIT)
        return futex_wait(word, value, awc_deadline_after(time), site);
    if (command == FUTEX_WAIT_BITSET && bits == FUTEX_BITSET_MATCH_ANY)
        return futex_wait(word, value, awc_deadline_at(clock, time), site);
    if (command == FUTEX_WAKE || (command == FUTEX_WAKE_BITSET && bits == FUTEX_BITSET_MATCH_ANY))
        return futex_wake(word, value, site);
    awc_sched_give_up("it uses a futex for more than to wait and to wake");
}

static long own_thread_id(void)
{
    return awc_fibers.storage->thread_id;
}

/* Both processors pass these as they would a variadic function's. */
static long hooked_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    uintptr_t site = AWC_SITE;
    switch (number) {
    case SYS_futex:
        return futex((uint32_t *)a, (int)b, (uint32_t)c, (const struct timespec *)d, (uint32_t)f,
                     site);
    case SYS_gettid:
        return own_thread_id();
    case SYS_getpid:
    case SYS_sched_getattr:
    case SYS_sched_setattr:
        return syscall(number, a, b, c, d, e, f);
    default: {
        char reason[80];
        snprintf(reason, sizeof reason,
                 "it makes system call %ld, which the explorer cannot control", number);
        awc_sched_give_up(reason);
    }
    }
}

const awc_hook awc_system_call_hooks[] = {
    AWC_HOOK("syscall", hooked_syscall),
    AWC_HOOK("gettid", own_thread_id),
    {NULL},
};
