/* What the methods do to their frames, so that a partial copy or a late use of one shows. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FRAME_H
#define AWC_HOSTS_NATIVE_WORKER_FRAME_H

#include "core/case.h"
#include "core/poison.h"

#include <stdalign.h>

enum {
    DEAD_FRAME_BYTE = 0xD5
};

/* Locals that only make the machine larger. They change at every step. */
static inline void carry_ballast(awc_call *call, uint64_t *ballast, size_t count, uint32_t position)
{
    for (size_t i = 0; i < count; i++) {
        if (ballast[i] != (position ? position + i * 0x9E3779B97F4A7C15U : 0))
            awc_method_locals_damaged(call);
        ballast[i] = position + 1 + i * 0x9E3779B97F4A7C15U;
    }
}

static inline void kill_frame(void *frame, size_t size)
{
    /* By hand, because ThreadSanitizer would take a memset for an access of the plugin's. */
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        ((volatile uint64_t *)frame)[i] = 0x0101010101010101U * DEAD_FRAME_BYTE;
    awc_poison(frame, size);
}

static inline void report_lost_machine(awc_test *t)
{
    awc_fail_with(t, AWC_BREACH_STALE_MACHINE, AWC_SYMPTOM_WRONG,
                  "The state machine that was resumed had been freed, cleared or overwritten.");
}

/* Fails the case otherwise. A type's alignment divides its size, so some sizes need less. */
static inline bool is_aligned(awc_test *t, const void *machine, size_t size)
{
    size_t alignment = size % alignof(max_align_t) ? sizeof(uint64_t) : alignof(max_align_t);
    if ((uintptr_t)machine % alignment == 0)
        return true;
    awc_fail_with(t, AWC_BREACH_STALE_MACHINE, AWC_SYMPTOM_WRONG,
                  "The state machine was moved to an address that is no multiple of %zu, as its "
                  "locals may need.",
                  alignment);
    return false;
}

#endif
