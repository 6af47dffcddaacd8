/* A crash ends its schedule and not the worker, so that it is shortened and traced like any other
 * failure. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/context.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <signal.h>
#include <stdalign.h>
#include <string.h>

enum {
    RESCUE_STACK_SIZE = 256 << 10
};

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
enum {
    SIGNAL_COUNT = sizeof fatal_signals / sizeof *fatal_signals
};

static alignas(16) char rescue_stack[RESCUE_STACK_SIZE];
static int caught_signal;
static uintptr_t crash_address;

static void report_crash(void)
{
    awc_fibers.unfinished_event = NULL;
    uintptr_t site = awc_enter_hook(crash_address);
    awc_sched_trace(site, "crashes");
    awc_sched_fail(site, "Thread %d crashed: %s.", awc_sched_current(), strsignal(caught_signal));
}

/* Returning, where a jump would be shorter, lets the kernel and a sanitizer finish with the
 * signal. */
static void on_signal(int number, siginfo_t *information, void *interrupted)
{
    (void)information;
    if (!awc_fibers.active) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    caught_signal = number;
    crash_address = awc_interrupted_address(interrupted);
    char *top = (char *)awc_fibers.own_stack + AWC_FIBER_STACK_SIZE / 2;
    awc_unpoison(top - RESCUE_STACK_SIZE, RESCUE_STACK_SIZE);
    awc_divert_interrupted(interrupted, top, report_crash);
}

void awc_catch_crashes(void)
{
    const stack_t stack = {.ss_sp = rescue_stack, .ss_size = sizeof rescue_stack};
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaltstack(&stack, NULL);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(fatal_signals[i], &action, NULL);
}
