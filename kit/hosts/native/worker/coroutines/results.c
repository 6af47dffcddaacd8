/* Judges what a library does to the kit's result objects. */
#include "hosts/native/worker/coroutines/state.h"

static _Atomic int64_t live_results;

int64_t awc_live_results(void)
{
    return live_results;
}

void awc_result_constructed(void)
{
    live_results++;
}

static bool is_object(const void *address, size_t alignment, const awc_result_state *state,
                      const char *use)
{
    /* A frame has no more, unless its promise brings an aligned operator new. */
    size_t owed = alignment < alignof(max_align_t) ? alignment : alignof(max_align_t);
    const char *fault = NULL;
    if (state->seal == ~(uintptr_t)address)
        fault = "after it had been destroyed";
    else if (state->seal != (uintptr_t)address)
        fault = "where none had been constructed, or in memory that had been freed";
    else if ((uintptr_t)address % owed)
        fault = "in storage that is not aligned for it";
    if (fault && awc_native_test) {
        awc_fail_with(awc_native_test, AWC_BREACH_DEAD_RESULT, AWC_SYMPTOM_WRONG,
                      "A result was %s %s.", use, fault);
    }
    return !fault;
}

bool awc_result_copied(const void *address, size_t alignment, const awc_result_state *state)
{
    if (!is_object(address, alignment, state, "read"))
        return false;
    awc_value_copy(&state->value);
    return true;
}

void awc_result_destroyed(const void *address, size_t alignment, const awc_result_state *state)
{
    awc_value value = state->value;
    if (!is_object(address, alignment, state, "destroyed or assigned to"))
        return;
    live_results--;
    awc_value_release(&value);
}
