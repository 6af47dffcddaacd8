/* The library's surroundings, unless the program changes them. */
#include "shutdown.h"

#include <awrt/block.h>
#include <awrt/error.h>
#include <awrt/thread_pool.h>

#include <stdio.h>

static void print_error(const char *what, const awc_error *error)
{
    const awrt_error *details = awrt_error_details(error);
    if (details)
        (void)fprintf(stderr, "awrt: %s: %s (%s:%d)\n", what, details->message,
                      details->origin.file, details->origin.line);
    else
        (void)fprintf(stderr, "awrt: %s\n", what);
}

static void print_unobserved(awc_error *error)
{
    print_error("nobody read a task's failure", error);
    awc_error_release(error);
}

static void abort_unhandled(awc_error *error)
{
    print_error("an async void method failed", error);
    abort();
}

awrt_platform_hooks awrt_platform = {
    .allocate = malloc,
    .free = free,
    .queue = awrt_pool_queue,
    .unobserved = print_unobserved,
    .unhandled = abort_unhandled,
};

static atomic_bool shutting_down;

bool awrt_is_shutting_down(void)
{
    return atomic_load(&shutting_down);
}

void awrt_shutdown(void)
{
    atomic_store(&shutting_down, true);
    awrt_timers_close();
    awrt_pool_stop();
    awrt_timers_reopen();
    atomic_store(&shutting_down, false);
    awrt_thread_trim();
}
