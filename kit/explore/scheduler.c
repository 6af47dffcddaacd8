/* Threads, and whose turn it is. */
#include "explore/scheduler_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_STEPS_WITHOUT_SIGNAL = 2000000 /* a search ends a schedule long before this */
};

awc_scheduler awc_sched;

/* A new thread may take the number of one whose end comes before its own start. */
static awc_threads spare_numbers(void)
{
    return awc_sched.reusable | (awc_sched.thread_count ? awc_sched_self()->joined : 0);
}

static void forget_end_of(int number)
{
    awc_sched.reusable &= ~AWC_THREAD_BIT(number);
    AWC_EACH_THREAD (other, awc_sched_everyone())
        awc_sched.threads[other].joined &= ~AWC_THREAD_BIT(number);
}

static int add_thread(awc_continuation body, bool daemon)
{
    awc_threads spare = spare_numbers();
    int number = spare ? __builtin_ctz(spare) : awc_sched.thread_count++;
    forget_end_of(number);
    awc_logical_thread *thread = &awc_sched.threads[number];
    thread->body = body;
    thread->daemon = daemon;
    thread->joined = 0;
    thread->listens_to = NULL;
    thread->deadline = AWC_NO_DEADLINE;
    thread->poll_count = thread->idle_polls = thread->yields = 0;
    thread->left_to_spin = thread->polls_clock = false;
    awc_sched.pending[number] = (awc_access){0};
    awc_sched_unblock(number);
    return number;
}

const awc_run_report *awc_sched_run(const awc_backend *backend, awc_search *search,
                                    awc_continuation body, const awc_tracing *tracing)
{
    awc_sched.backend = backend;
    awc_sched.search = search;
    awc_sched.tracing = tracing;
    awc_sched.current = awc_sched.thread_count = 0;
    awc_sched.runnable = awc_sched.unjoined = awc_sched.polling = awc_sched.yielding = 0;
    awc_sched.reusable = 0;
    awc_sched.alone = true;
    awc_sched.is_scenario = false;
    awc_sched.searching = awc_search_is_recording(search);
    awc_sched.in_order = !awc_sched.searching;
    awc_sched.step_open = awc_sched.step_was_stale = awc_sched.skipped_update = false;
    awc_sched.streak = awc_sched.steps_since_signal = awc_sched.lock_count = 0;
    awc_sched.spurious_failures = awc_sched.early_timeouts = awc_sched.timed_waits = 0;

    awc_run_report *report = &awc_sched.report;
    report->end = AWC_RUN_COMPLETE;
    report->halted = report->outran_search = false;
    report->text[0] = '\0';
    report->site = 0;
    report->caveat = NULL;
    report->extra_work = 0;

    awc_time_reset();
    add_thread(body, false);
    backend->run(body);
    awc_sched.tracing = NULL;
    return report;
}

int awc_sched_current(void)
{
    return awc_sched.current;
}

bool awc_sched_is_alone(void)
{
    return awc_sched.alone;
}

bool awc_sched_may_race(void)
{
    return awc_sched.searching && !awc_sched.alone;
}

void awc_sched_set_in_order(bool in_order)
{
    if (!awc_sched.searching)
        return;
    bool race_begins = awc_sched.in_order && !in_order;
    awc_sched.in_order = in_order;
    if (race_begins)
        awc_time_begin_race();
}

bool awc_sched_is_in_order(void)
{
    return awc_sched.in_order;
}

unsigned awc_sched_step_position(void)
{
    return awc_sched.step_position;
}

bool awc_sched_choose_on_demand(unsigned *position)
{
    *position = awc_search_position(awc_sched.search);
    return awc_search_choose_on_demand(awc_sched.search);
}

void awc_sched_try_others_at(unsigned position)
{
    awc_search_try_others_at(awc_sched.search, position);
}

static _Noreturn void halt(awc_run_end end)
{
    awc_sched.report.end = end;
    awc_sched.report.halted = true;
    awc_sched.backend->halt();
    abort();
}

void awc_sched_fail(uintptr_t site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(awc_sched.report.text, sizeof awc_sched.report.text, format, arguments);
    va_end(arguments);
    awc_sched.report.site = site;
    halt(AWC_RUN_FAILED);
}

void awc_sched_give_up(const char *reason)
{
    snprintf(awc_sched.report.text, sizeof awc_sched.report.text, "%s", reason);
    halt(AWC_RUN_GIVEN_UP);
}

void awc_sched_caveat(const char *reason)
{
    awc_sched.report.caveat = reason;
}

void awc_sched_add_work(unsigned accesses)
{
    awc_sched.report.extra_work += accesses;
}

void awc_sched_end_step(void)
{
    if (awc_sched.step_open) {
        awc_sched.step_open = false;
        awc_search_record(awc_sched.search, awc_sched.pending);
        awc_spin_note_step(&awc_sched.pending[awc_sched.current]);
    }
}

void awc_sched_unblock(int thread)
{
    awc_sched.threads[thread].state = AWC_THREAD_READY;
    awc_sched.runnable |= AWC_THREAD_BIT(thread);
    awc_sched.yielding &= ~AWC_THREAD_BIT(thread);
}

void awc_sched_enable(int thread)
{
    awc_search_order(awc_sched.search, awc_sched.current, thread);
    awc_sched_unblock(thread);
}

/* Threads that only seem to wait come first, then those with the least patience. */
static int least_patient(void)
{
    int found = AWC_NO_THREAD;
    int least = AWC_NEVER_GIVES_UP;
    /* Starting after the running thread lets threads that yield take turns. */
    for (int i = 1; i <= awc_sched.thread_count; i++) {
        int number = (awc_sched.current + i) % awc_sched.thread_count;
        const awc_logical_thread *thread = &awc_sched.threads[number];
        int patience = (int)thread->patience;
        if ((thread->state == AWC_THREAD_SPINNING && !thread->daemon) ||
            thread->state == AWC_THREAD_YIELDING)
            return number;
        if (thread->state == AWC_THREAD_FINISHED || patience == AWC_NEVER_GIVES_UP)
            continue;
        if (patience < least || (patience == least && number > found)) {
            found = number;
            least = patience;
        }
    }
    return found;
}

/* A daemon may spin for ever, so it is left to run only as a last resort. */
static int next_to_give_up(void)
{
    int waiter = least_patient();
    int sleeper = awc_time_out_before(waiter);
    if (sleeper != AWC_NO_THREAD)
        return sleeper;
    if (waiter != AWC_NO_THREAD && !awc_thread_is_about_to_fail(&awc_sched.threads[waiter]))
        return waiter;
    AWC_EACH_THREAD (number, awc_sched_everyone())
        if (awc_sched.threads[number].state == AWC_THREAD_SPINNING)
            return number;
    return waiter;
}

static void end_quiescence(void)
{
    int number = next_to_give_up();
    if (number == AWC_NO_THREAD) {
        awc_sched_report_stuck();
        halt(AWC_RUN_STUCK);
    }
    awc_logical_thread *thread = &awc_sched.threads[number];
    if (thread->patience == AWC_GIVES_UP_LATE && thread->state != AWC_THREAD_SLEEPING)
        awc_sched_report_stuck();
    thread->gave_up = true;
    AWC_EACH_THREAD (other, awc_sched_everyone()) {
        awc_search_order(awc_sched.search, other, number);
        const awc_logical_thread *ended = &awc_sched.threads[other];
        if (ended->daemon && ended->state == AWC_THREAD_FINISHED)
            awc_sched.reusable |= AWC_THREAD_BIT(other);
    }
    if (awc_sched.backend->came_to_rest)
        awc_sched.backend->came_to_rest();
    awc_sched_unblock(number);
}

static int next_thread(void)
{
    if (awc_sched.is_scenario && !awc_scenario_goes_on())
        halt(AWC_RUN_COMPLETE);
    if (!awc_sched.runnable)
        end_quiescence();

    if (++awc_sched.steps_since_signal == MAX_STEPS_WITHOUT_SIGNAL)
        awc_sched_give_up("one schedule takes too many steps");
    int from = awc_sched.current;
    awc_threads enabled = awc_sched.runnable;
    if (awc_sched.in_order)
        enabled &= enabled & AWC_THREAD_BIT(from) ? AWC_THREAD_BIT(from) : -enabled;
    int to = awc_search_pick(awc_sched.search, enabled, from, awc_sched.pending);
    if (to == AWC_NO_THREAD)
        awc_sched_give_up(awc_search_fault_of(awc_sched.search) == AWC_SEARCH_TOO_LONG
                              ? "one schedule takes too many steps"
                              : AWC_DIVERGES);
    awc_sched.step_position = awc_search_position(awc_sched.search) - 1;
    if (awc_sched.tracing && to != from)
        awc_sched_trace_switch(from, to);
    if (to != from) {
        awc_sched.streak = 0;
        awc_sched.threads[from].yields = 0;
    }
    awc_sched.current = to;
    awc_sched.step_open = true;
    return to;
}

void awc_sched_take_turn(void)
{
    int self = awc_sched.current;
    int next = next_thread();
    if (next != self)
        awc_sched.backend->transfer(self, next);
}

bool awc_sched_block(awc_access access, awc_thread_state state, const void *object,
                     awc_patience patience)
{
    awc_sched_end_step();
    awc_logical_thread *self = awc_sched_self();
    self->state = state;
    self->object = object;
    self->patience = patience;
    self->gave_up = false;
    awc_sched.runnable &= ~AWC_THREAD_BIT(awc_sched.current);
    awc_sched.pending[awc_sched.current] = access;
    awc_sched_take_turn();
    return !self->gave_up;
}

bool awc_sched_has_room_for_thread(void)
{
    return awc_sched.thread_count < AWC_MAX_THREADS || spare_numbers();
}

bool awc_sched_has_rival(void)
{
    return (awc_sched.runnable | awc_sched.yielding) & ~AWC_THREAD_BIT(awc_sched.current);
}

int awc_sched_spawn(awc_continuation body, bool daemon)
{
    if (!awc_sched_has_room_for_thread())
        awc_sched_give_up("one schedule needs too many threads");
    awc_sched_end_step();
    int number = add_thread(body, daemon);
    awc_sched.unjoined |= AWC_THREAD_BIT(number);
    awc_sched.alone = false;
    awc_search_order(awc_sched.search, awc_sched.current, number);
    awc_sched_release(&awc_sched.threads[number]);
    awc_sched.backend->start(number);
    return number;
}

int awc_sched_thread_main(void)
{
    awc_logical_thread *self = awc_sched_self();
    awc_sched_acquire(self);
    if (awc_sched.backend->begin_thread)
        awc_sched.backend->begin_thread();
    self->body.run(self->body.argument);
    awc_sched_end_step();
    awc_sched_release(self);

    self->state = AWC_THREAD_FINISHED;
    awc_sched.pending[awc_sched.current] = (awc_access){0};
    awc_sched.runnable &= ~AWC_THREAD_BIT(awc_sched.current);
    awc_sched.polling &= ~AWC_THREAD_BIT(awc_sched.current);
    /* Without a search, no order has to be kept apart from the order in which things ran. */
    if (self->daemon && !awc_sched.searching)
        awc_sched.reusable |= AWC_THREAD_BIT(awc_sched.current);
    AWC_EACH_THREAD (number, awc_sched_everyone() & ~awc_sched.runnable) {
        const awc_logical_thread *thread = &awc_sched.threads[number];
        if (thread->state == AWC_THREAD_JOINING && thread->object == self)
            awc_sched_enable(number);
    }
    return next_thread();
}

static void absorb(int finished)
{
    awc_sched_acquire(&awc_sched.threads[finished]);
    awc_sched.unjoined &= ~AWC_THREAD_BIT(finished);
    awc_sched.alone = !awc_sched.unjoined;
}

static bool await_end(int thread, awc_patience patience, uintptr_t site)
{
    const awc_logical_thread *target = &awc_sched.threads[thread];
    if (target->state == AWC_THREAD_FINISHED) {
        awc_sched_end_step();
        awc_search_order(awc_sched.search, thread, awc_sched.current);
        awc_sched_step((awc_access){0});
    } else if (!awc_sched_block((awc_access){.site = site}, AWC_THREAD_JOINING, target, patience)) {
        return false;
    }
    absorb(thread);
    return true;
}

bool awc_sched_join(int thread, awc_patience patience)
{
    if (!await_end(thread, patience, 0))
        return false;
    if (!awc_sched.searching)
        awc_sched.reusable |= AWC_THREAD_BIT(thread);
    return true;
}

void awc_sched_join_daemon(int thread, uintptr_t site)
{
    awc_logical_thread *target = &awc_sched.threads[thread];
    target->daemon = false;
    forget_end_of(thread);
    await_end(thread, AWC_NEVER_GIVES_UP, site);
    target->daemon = true;
    awc_sched_self()->joined |= AWC_THREAD_BIT(thread);
}

void awc_sched_settle(awc_patience patience)
{
    if (awc_sched.alone)
        return;
    awc_sched_block((awc_access){0}, AWC_THREAD_SETTLING, NULL, patience);
    AWC_EACH_THREAD (number, awc_sched.unjoined)
        if (awc_sched.threads[number].state == AWC_THREAD_FINISHED)
            absorb(number);
}

void awc_sched_drain(void)
{
    awc_sched_settle(AWC_GIVES_UP_LATE);
    awc_sched_end_step();
    if (awc_sched.unjoined && awc_sched_report_stuck())
        awc_sched.report.end = AWC_RUN_STUCK;
}
