/* What would end the process, or change it for longer than one schedule. */
#include "hosts/native/worker/fibers/hooks.h"

#include <signal.h>
#include <stdlib.h>

static unsigned random_state;

void awc_restart_random_numbers(void)
{
    random_state = 1;
}

static long next_random(void)
{
    return rand_r(&random_state);
}

static void hooked_abort(void)
{
    uintptr_t site = AWC_SITE;
    awc_sched_trace_failure(site, "abort");
    if (awc_fibers.caller == AWC_CODE_CXX_RUNTIME)
        awc_sched_fail(
            site, "Thread %d called std::terminate, as after an exception that nothing catches.",
            awc_sched_current());
    awc_sched_fail(site, "Thread %d called abort.", awc_sched_current());
}

static void hooked_exit(int status)
{
    uintptr_t site = AWC_SITE;
    awc_sched_trace_failure(site, "exit");
    awc_sched_fail(site, "Thread %d called exit(%d).", awc_sched_current(), status);
}

static void assertion_failed(const char *condition)
{
    uintptr_t site = AWC_SITE;
    awc_sched_trace_failure(site, "an assertion fails");
    awc_sched_fail(site, "An assertion failed on thread %d: %s.", awc_sched_current(), condition);
}

static int succeed(void)
{
    return 0;
}

/* All the threads of a schedule share one real thread, whose signals report their crashes. */
static int keep_signal_mask(int how, const sigset_t *wanted, sigset_t *previous)
{
    (void)how, (void)wanted;
    return previous ? sigemptyset(previous) : 0;
}

static int keep_signal_action(int number, const struct sigaction *wanted,
                              struct sigaction *previous)
{
    (void)wanted;
    return sigaction(number, NULL, previous);
}

const awc_hook awc_process_hooks[] = {
    AWC_HOOK("abort", hooked_abort),
    AWC_HOOK("exit", hooked_exit),
    AWC_HOOK("_exit", hooked_exit),
    AWC_HOOK("_Exit", hooked_exit),
    AWC_HOOK("quick_exit", hooked_exit),
    AWC_HOOK("__assert_fail", assertion_failed),
    AWC_HOOK("atexit", succeed),
    AWC_HOOK("__cxa_atexit", succeed),
    AWC_HOOK("pthread_atfork", succeed),
    AWC_HOOK("__register_atfork", succeed),
    AWC_HOOK("pthread_sigmask", keep_signal_mask),
    AWC_HOOK("sigprocmask", keep_signal_mask),
    AWC_HOOK("sigaction", keep_signal_action),
    AWC_HOOK("signal", succeed),
    AWC_HOOK("rand", next_random),
    AWC_HOOK("random", next_random),
    AWC_HOOK("srand", succeed),
    AWC_HOOK("srandom", succeed),
    {NULL},
};
