#include "hosts/native/worker/host.h"
#include "hosts/native/worker/stacks/stacks.h"

#include <signal.h>

enum {
    RESCUE_STACK_SIZE = 64 << 10
};

static void on_crash(int number)
{
    awc_test *t = awc_native_test;
    if (t && t->observation->conclusion != AWC_BROKEN)
        t->observation->stack = awc_take_stack(AWC_STACK_OF_CRASH);
    raise(number);
}

void awc_take_stack_at_crash(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    static alignas(16) char rescue_stack[RESCUE_STACK_SIZE];
    sigaltstack(&(stack_t){.ss_sp = rescue_stack, .ss_size = sizeof rescue_stack}, NULL);
    const struct sigaction once = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        /* A runtime that has its own handler may use the signal in its normal work. */
        struct sigaction plugins;
        if (sigaction(signals[i], NULL, &plugins) == 0 && plugins.sa_handler == SIG_DFL)
            sigaction(signals[i], &once, NULL);
    }
}
