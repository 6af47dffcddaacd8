/* Calls into code that is not instrumented, and back out of it.
 *
 * Such code runs in one step, up to its next hook. A library may order threads by atomics that no
 * hook sees, so each piece of it that runs is taken to follow all the earlier ones. That can hide a
 * data race, and never makes one up. */
#include "hosts/native/worker/fibers/hooks.h"

#include <stdio.h>

typedef struct watched_call {
    awc_function real;
    const char *name;
    awc_import_kind kind;
    char caveat[96];
} watched_call;

static watched_call calls[AWC_MAX_STUBS];
static unsigned call_count;
/* Only their addresses are used. */
static char library_state, reference_counts;
/* For each thread, a bit for each frame of the plugin, innermost first: is it a callback? */
static uint64_t callbacks[AWC_MAX_THREADS];

awc_function awc_watch_calls(const char *name, awc_import_kind kind, awc_function real)
{
    for (unsigned i = 0; i < call_count; i++)
        if (calls[i].real == real && calls[i].kind == kind)
            return awc_call_stub(i);
    if (call_count == AWC_MAX_STUBS)
        return NULL;
    watched_call *call = &calls[call_count];
    *call = (watched_call){real, name, kind};
    const awc_module *provider = awc_module_at((uintptr_t)real);
    if (kind == AWC_IMPORT_REFUSED)
        snprintf(call->caveat, sizeof call->caveat,
                 "it calls %.40s, which the explorer cannot control", name);
    else
        snprintf(call->caveat, sizeof call->caveat, "a call %s %.40s was one step",
                 provider ? "into" : "of", provider ? provider->name : name);
    return awc_call_stub(call_count++);
}

void awc_follow_libraries(void)
{
    awc_model_acquire(&library_state);
}

static void enter_library(void)
{
    awc_fibers.library_entries++;
    awc_follow_libraries();
    awc_model_release(&library_state);
}

void awc_enter_hook_from_elsewhere(uintptr_t caller)
{
    awc_fibers.caller = awc_code_at(caller);
    if (awc_fibers.caller == AWC_CODE_LIBRARY)
        enter_library();
}

static void take_step(uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, &library_state, 1, site);
}

awc_function awc_before_call(unsigned stub, uintptr_t return_address)
{
    const watched_call *call = &calls[stub];
    if (!awc_fibers.active)
        return call->real;
    uintptr_t site = awc_enter_hook(return_address - 1);
    if (call->kind == AWC_IMPORT_REFUSED)
        awc_sched_give_up(call->caveat);
    if (call->kind == AWC_IMPORT_COUNTS_REFERENCES) {
        awc_model_acquire(&reference_counts);
        awc_model_release(&reference_counts);
        return call->real;
    }
    awc_sched_caveat(call->caveat);
    take_step(site);
    if (awc_sched_traces_access())
        awc_sched_trace(site, "call %s", call->name);
    if (call->kind == AWC_IMPORT_FROM_LIBRARY)
        enter_library();
    return call->real;
}

static void function_begins(uintptr_t caller)
{
    if (awc_standard_code.size)
        awc_push_caller(caller);
    if (!awc_plugin_image.has_libraries)
        return;
    bool is_callback = awc_code_at(caller) == AWC_CODE_LIBRARY &&
                       awc_image_contains((uintptr_t)__builtin_return_address(0));
    uint64_t *frames = &callbacks[awc_sched_current()];
    *frames = *frames << 1 | is_callback;
}

static void function_ends(void)
{
    if (awc_standard_code.size)
        awc_pop_caller();
    if (!awc_plugin_image.has_libraries)
        return;
    uint64_t *frames = &callbacks[awc_sched_current()];
    bool was_callback = *frames & 1;
    *frames >>= 1;
    if (was_callback) {
        take_step(AWC_SITE);
        enter_library();
    }
}

void awc_forget_callbacks(int thread)
{
    callbacks[thread] = 0;
}

const awc_hook awc_callback_hooks[] = {
    AWC_HOOK("__tsan_func_entry", function_begins),
    AWC_HOOK("__tsan_func_exit", function_ends),
    {NULL},
};
