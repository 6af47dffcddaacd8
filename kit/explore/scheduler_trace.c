/* A schedule in words. */
#include "explore/scheduler_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static awc_location place_of(uintptr_t site)
{
    awc_location place = {0};
    if (site && awc_sched.backend->locate)
        awc_sched.backend->locate(site, &place);
    return place;
}

static awc_event *add_event(awc_event_kind kind, int thread, uintptr_t site)
{
    awc_event *event =
        awc_sched.tracing ? awc_observation_add_event(awc_sched.tracing->observation) : NULL;
    if (!event)
        return NULL;
    event->kind = (uint8_t)kind;
    event->thread = (uint8_t)thread;
    event->state = AWC_NO_STATE;
    event->location = place_of(site);
    return event;
}

static awc_memory_use use_of(const awc_access *access)
{
    static const awc_use uses[] = {
        [AWC_EFFECT_READ] = AWC_USE_READ,   [AWC_EFFECT_AWAITED] = AWC_USE_READ,
        [AWC_EFFECT_WRITE] = AWC_USE_WRITE, [AWC_EFFECT_ATOMIC_WRITE] = AWC_USE_WRITE,
        [AWC_EFFECT_LOCK] = AWC_USE_LOCK,   [AWC_EFFECT_UNLOCK] = AWC_USE_UNLOCK,
    };
    awc_use use = uses[access->effect];
    if (!use)
        return (awc_memory_use){0};
    return (awc_memory_use){access->begin, access->end, use,
                            .is_atomic_write = access->effect == AWC_EFFECT_ATOMIC_WRITE};
}

awc_memory_use awc_sched_memory_use(void)
{
    return use_of(&awc_sched.pending[awc_sched.current]);
}

bool awc_sched_traces_access(void)
{
    /* What comes after the race follows from it. */
    return awc_sched.tracing && awc_sched.step_open && !awc_sched.in_order &&
           awc_sched.tracing->shared[awc_sched.step_position];
}

__attribute__((format(printf, 2, 0))) static awc_event *
add_access(uintptr_t site, const char *format, va_list arguments)
{
    awc_event *event = add_event(AWC_EVENT_ACCESS, awc_sched.current, site);
    if (!event)
        return NULL;
    vsnprintf(event->text, sizeof event->text, format, arguments);
    if (site && awc_sched.pending[awc_sched.current].site == site)
        event->memory = awc_sched_memory_use();
    return event;
}

awc_event *awc_sched_trace(uintptr_t site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    awc_event *event = add_access(site, format, arguments);
    va_end(arguments);
    return event;
}

awc_event *awc_sched_trace_failure(uintptr_t site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    awc_event *event = add_access(site, format, arguments);
    va_end(arguments);
    if (!event)
        return NULL;
    event->is_failure = true;
    /* A failure at a lock would read as a deadlock. */
    if (event->memory.use == AWC_USE_LOCK)
        event->memory.use = AWC_USE_WRITE;
    return event;
}

static void describe_thread(int number, char *text, size_t size)
{
    static const char *const doings[] = {
        [AWC_THREAD_READY] = "is preempted",
        [AWC_THREAD_SLEEPING] = "sleeps until it is woken",
        [AWC_THREAD_AWAITING] = "waits",
        [AWC_THREAD_JOINING] = "waits for another to end",
        [AWC_THREAD_SETTLING] = "waits for the others",
        [AWC_THREAD_SPINNING] = "spins",
        [AWC_THREAD_LIVELOCKED] = "spins on memory that no thread will write",
        [AWC_THREAD_YIELDING] = "yields",
        [AWC_THREAD_FINISHED] = "has ended",
    };
    const awc_logical_thread *thread = &awc_sched.threads[number];
    if (thread->state != AWC_THREAD_LOCKING) {
        snprintf(text, size, "thread %d %s", number, doings[thread->state]);
        return;
    }
    int owner = awc_sched_find_lock(thread->object)->owner;
    if (owner == number)
        snprintf(text, size, "thread %d waits for a lock that it holds itself", number);
    else
        snprintf(text, size, "thread %d waits for a lock that thread %d %s", number, owner,
                 awc_sched.threads[owner].state == AWC_THREAD_FINISHED ? "never unlocked"
                                                                       : "holds");
}

void awc_sched_trace_switch(int from, int to)
{
    awc_event *event = add_event(AWC_EVENT_SWITCH, to, awc_sched.pending[from].site);
    if (!event)
        return;
    event->stopped_thread = (uint8_t)from;
    event->memory = use_of(&awc_sched.pending[from]);
    event->preempts = awc_sched.threads[from].state == AWC_THREAD_READY;
    describe_thread(from, event->text, sizeof event->text);
}

static bool is_stuck(const awc_logical_thread *thread)
{
    return thread->state == AWC_THREAD_LOCKING || thread->state == AWC_THREAD_LIVELOCKED ||
           (thread->state == AWC_THREAD_JOINING && thread->patience == AWC_NEVER_GIVES_UP) ||
           (thread->state == AWC_THREAD_SLEEPING && !thread->daemon);
}

/* Where the subject's own code has come to a stop. */
static uintptr_t stuck_site(int number)
{
    uintptr_t site = awc_sched.pending[number].site;
    return site && awc_sched.backend->caller ? awc_sched.backend->caller(number, site) : site;
}

static void describe_stuck_thread(int number, char *text, size_t size)
{
    const awc_logical_thread *thread = &awc_sched.threads[number];
    if (thread->state == AWC_THREAD_SLEEPING && thread->deadline != AWC_NO_DEADLINE)
        snprintf(text, size, "thread %d keeps waiting, with a timeout each time", number);
    else
        describe_thread(number, text, size);
    awc_location place = place_of(awc_sched.pending[number].site);
    awc_location caller = place_of(stuck_site(number));
    size_t length = strlen(text);
    if (strcmp(place.function, caller.function) != 0)
        snprintf(text + length, size - length, ", in %s, under %s", place.function,
                 caller.function);
    else if (place.function[0])
        snprintf(text + length, size - length, ", in %s", place.function);
}

/* A daemon that waits is no fault, but may be what a stuck thread is waiting for. */
static awc_threads waiting_lock_owners(void)
{
    awc_threads owners = 0;
    AWC_EACH_THREAD (number, awc_sched_everyone()) {
        if (awc_sched.threads[number].state != AWC_THREAD_LOCKING)
            continue;
        int owner = awc_sched_find_lock(awc_sched.threads[number].object)->owner;
        if (awc_sched.threads[owner].daemon &&
            awc_sched.threads[owner].state != AWC_THREAD_FINISHED)
            owners |= AWC_THREAD_BIT(owner);
    }
    return owners;
}

/* A wait for a lock comes straight after the event that says where its owner took it. */
static void trace_stuck_thread(int number)
{
    const awc_logical_thread *thread = &awc_sched.threads[number];
    awc_memory_use lock = {0};
    if (thread->state == AWC_THREAD_LOCKING) {
        const awc_held_lock *held = awc_sched_find_lock(thread->object);
        lock = (awc_memory_use){(uintptr_t)held->lock, (uintptr_t)held->lock + 1, AWC_USE_LOCK};
        awc_event *taken = add_event(AWC_EVENT_ACCESS, held->owner, held->site);
        if (taken) {
            snprintf(taken->text, sizeof taken->text, "still holds the lock that it took here");
            taken->memory = lock;
        }
    }
    awc_event *event = add_event(AWC_EVENT_ACCESS, number, stuck_site(number));
    if (!event)
        return;
    snprintf(event->text, sizeof event->text, "never gets past this");
    event->memory = lock;
    event->is_failure = true;
}

bool awc_sched_report_stuck(void)
{
    awc_threads stuck = waiting_lock_owners();
    bool spins = false, locks = false;
    AWC_EACH_THREAD (number, awc_sched_everyone()) {
        if (is_stuck(&awc_sched.threads[number]))
            stuck |= AWC_THREAD_BIT(number);
        spins |= awc_sched.threads[number].state == AWC_THREAD_LIVELOCKED;
        locks |= awc_sched.threads[number].state == AWC_THREAD_LOCKING;
    }
    awc_run_report *report = &awc_sched.report;
    if (!stuck || report->text[0])
        return stuck;

    const char *separator = spins && !locks ? "Livelock: " : "Deadlock: ";
    AWC_EACH_THREAD (number, stuck) {
        char doing[220];
        describe_stuck_thread(number, doing, sizeof doing);
        size_t length = strlen(report->text);
        bool last = (stuck >> number) == 1;
        snprintf(report->text + length, sizeof report->text - length, "%s%s%s", separator, doing,
                 last ? "." : "");
        separator = "; ";
        report->site = stuck_site(number);
        trace_stuck_thread(number);
    }
    return true;
}
