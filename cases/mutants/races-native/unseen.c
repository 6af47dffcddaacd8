/* Plugins that the explorer cannot see all of, or that go wrong under it. */
#include "protocol.h"

#include <stdio.h>
#include <unistd.h>

static void *sleep_for_ever(void *unused)
{
    for (;;)
        pause();
    return unused;
}

/* The explorer cannot run this set-up, so its thread is a real one. */
static const char *read_file_and_start_thread(const awc_host *given)
{
    pthread_t thread;
    fclose(fopen("/dev/null", "r"));
    return pthread_create(&thread, NULL, sleep_for_ever, NULL) ? "no thread" : job_init(given);
}
SWAPPING(real_thread, .table.init = read_file_and_start_thread)

static bool relaxed_is_completed(void *task)
{
    return atomic_load_explicit(state_of(job_at(task)), memory_order_relaxed) == FINISHED;
}
PROTOCOL(racy_with_a_real_thread, swap_notify, relaxed_is_completed, swap_add_waiter,
         .table.init = read_file_and_start_thread)

static void notify_after_reading_a_file(job *self)
{
    fclose(fopen("/dev/null", "r"));
    swap_notify(self);
}
PROTOCOL(real_io, notify_after_reading_a_file, swap_is_completed, swap_add_waiter)

static void notify_and_ask_the_system(job *self)
{
    if (getppid() > 0)
        swap_notify(self);
}
PROTOCOL(unknown_call, notify_and_ask_the_system, swap_is_completed, swap_add_waiter)
PROTOCOL(racy_with_an_unknown_call, notify_and_ask_the_system, relaxed_is_completed,
         swap_add_waiter)

/* The C library's own random numbers are not rolled back between schedules. */
static void notify_at_random(job *self)
{
    for (long turn = lrand48() % 61; turn > 0; turn--)
        atomic_store(&self->done, turn % 2);
    swap_notify(self);
}
PROTOCOL(follows_chance, notify_at_random, swap_is_completed, swap_add_waiter)

/* Announces the waiter before it is there. */
static void add_in_wrong_order(job *self, waiter next)
{
    intptr_t expected = PENDING;
    if (atomic_compare_exchange_strong(state_of(self), &expected, WAITING))
        self->waiters[0] = next;
    else
        run_late(self, next);
}
PROTOCOL(crashes_in_race, swap_notify, swap_is_completed, add_in_wrong_order)

#ifdef INLINE_ASSEMBLY
void barrier(void)
{
#ifdef __x86_64__
    __asm__ volatile("mfence" ::: "memory");
#else
    __asm__ volatile("dmb ish" ::: "memory");
#endif
}
#endif
