/* A crash ends its schedule and not the worker, so that it is shortened and traced like any other
 * failure. So does a library that spins where no hook can give another thread its turn. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/context.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <signal.h>
#include <stdalign.h>
#include <string.h>
#include <unistd.h>

enum {
    RESCUE_STACK_SIZE = 256 << 10,
    SECONDS_OF_A_SPIN = 1,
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
    awc_sched_trace_failure(site, "crashes");
    awc_sched_fail(site, "Thread %d crashed: %s.", awc_sched_current(), strsignal(caught_signal));
}

static void report_spin(void)
{
    awc_fibers.unfinished_event = NULL;
    awc_sched_give_up("a library that is not instrumented spins, or computes for seconds");
}

static bool library_is_spinning(uintptr_t address)
{
    static unsigned entries_at_last_tick;
    bool is_stuck = entries_at_last_tick == awc_fibers.library_entries;
    entries_at_last_tick = awc_fibers.library_entries;
    return awc_fibers.active && is_stuck && awc_code_at(address) == AWC_CODE_LIBRARY;
}

static void watch_for_spins(const struct sigaction *action)
{
    /* ThreadSanitizer holds back all signals but a crash's, and Valgrind takes those for one. */
    int number = awc_fibers.watcher ? SIGTRAP : SIGVTALRM;
    sigaction(number, action, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = number};
    event._sigev_un._tid = gettid();
    const struct itimerspec period = {{SECONDS_OF_A_SPIN}, {SECONDS_OF_A_SPIN}};
    timer_t timer = NULL;
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0)
        timer_settime(timer, 0, &period, NULL);
}

/* Returning, where a jump would be shorter, lets the kernel and a sanitizer finish with the
 * signal. */
static void on_signal(int number, siginfo_t *information, void *interrupted)
{
    bool is_tick = information->si_code == SI_TIMER;
    if (is_tick && !library_is_spinning(awc_interrupted_address(interrupted)))
        return;
    if (!awc_fibers.active) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    caught_signal = number;
    crash_address = awc_interrupted_address(interrupted);
    char *top = (char *)awc_fibers.own_stack + AWC_FIBER_STACK_SIZE / 2;
    awc_unpoison(top - RESCUE_STACK_SIZE, RESCUE_STACK_SIZE);
    awc_divert_interrupted(interrupted, top, is_tick ? report_spin : report_crash);
}

void awc_catch_crashes(void)
{
    const stack_t stack = {.ss_sp = rescue_stack, .ss_size = sizeof rescue_stack};
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaltstack(&stack, NULL);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(fatal_signals[i], &action, NULL);
    if (awc_plugin_image.has_libraries)
        watch_for_spins(&action);
}
