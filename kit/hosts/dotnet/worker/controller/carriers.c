/* The runtime's threads that carry the threads of a schedule, and the switches between them. */
#include "hosts/dotnet/worker/controller/lent_threads.h"
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"

#include <stdio.h>

enum {
    WORK_OF_A_NEW_THREAD = 600,
};

typedef struct carrier {
    awc_lent_thread thread;
    bool taken; /* if it still is when a schedule has ended, its thread is abandoned */
} carrier;

static carrier carriers[AWC_MAX_THREADS];
static carrier *running;
static awc_thread_context between_schedules;
static awc_continuation case_body;

/* NULL stands for the thread that runs between schedules. */
static void switch_to(carrier *next)
{
    awc_thread_context *from = running ? &running->thread.context : &between_schedules;
    running = next;
    awc_switch_thread(from, next ? &next->thread.context : &between_schedules);
}

static void become_thread(int number)
{
    static _Thread_local void *stack_begin;
    static _Thread_local size_t stack_size;
    pthread_attr_t attributes;
    if (!stack_size && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &stack_begin, &stack_size);
        pthread_attr_destroy(&attributes);
    }
    awc_controller.hooks.become_thread(number, (uintptr_t)stack_begin, stack_size);
    awc_controller_forget_site();
}

/* The driver keeps the contexts that set-up left for each real thread. */
static void open_on_this_thread(const awc_subject *subject)
{
    static _Thread_local bool opened;
    if (!opened && subject->ops->open(subject))
        awc_fall_back("it cannot be opened on a second thread");
    opened = true;
}

static void run_first_thread(void)
{
    awc_controller.hooks.restore();
    become_thread(0);
    open_on_this_thread(awc_controller.test->subject);
    awc_controller.schedule =
        (awc_controller_schedule){.collections = awc_controller.hooks.collections()};
    awc_trace_begin();
    awc_forget_stores();
    awc_controller.scheduling = true;
    awc_controller.hooks.set_scheduled(true);
    awc_controller.hooks.start_standing_work();
    case_body.run(case_body.argument);
}

static carrier *run_other_thread(int number)
{
    become_thread(number);
    awc_controller.hooks.set_scheduled(true);
    return &carriers[awc_sched_thread_main()];
}

static void serve_turns(void)
{
    for (carrier *self = running;;) {
        carrier *next = NULL;
        if (self == carriers)
            run_first_thread();
        else
            next = run_other_thread((int)(self - carriers));
        awc_controller.hooks.set_scheduled(false);
        self->taken = false;
        if (next != self)
            switch_to(next);
    }
}

/* The runtime takes note of a thread at its first call. */
static void enter_runtime(void)
{
    awc_controller.hooks.set_scheduled(false);
}

bool awc_is_under_way(int thread)
{
    return carriers[thread].taken;
}

static void start(int thread)
{
    awc_lent_thread *lent = &carriers[thread].thread;
    if (!awc_is_lent(lent) && !awc_lend_thread(lent, enter_runtime, serve_turns))
        awc_fall_back("no further thread can be started");
    carriers[thread].taken = true;
    awc_controller.schedule.sleeps[thread] = 0;
    awc_controller.schedule.threads[thread] =
        (awc_whereabouts){.born = awc_controller.schedule.queued};
    awc_model_add_thread(thread);
}

static void transfer(int from, int to)
{
    (void)from;
    switch_to(&carriers[to]);
}

static void halt(void)
{
    switch_to(NULL);
}

/* Managed frames cannot be unwound without running the subject's handlers. But the runtime forgets
 * the frames of a thread that exits, and the thread holds no real lock. */
static void abandon(carrier *left)
{
    awc_end_lent_thread(&left->thread);
    left->taken = false;
    awc_sched_add_work(WORK_OF_A_NEW_THREAD);
}

static void run(awc_continuation body)
{
    awc_test *t = awc_controller.test;
    awc_model_reset(&(awc_model_options){AWC_MEMORY_DEPENDENT_READS, awc_is_within_limits});
    case_body = body;
    start(0);
    awc_begin_watching();
    switch_to(&carriers[0]);
    awc_end_watching();

    awc_check_for_strangers();
    bool halted = carriers[0].taken;
    if ((halted || t->observation->conclusion == AWC_BROKEN) && !awc_controller.must_search_again)
        awc_check_failure_is_real();
    awc_controller.scheduling = false;
    bool any_left = false;
    for (carrier *left = carriers; left < carriers + AWC_MAX_THREADS; left++) {
        any_left |= left->taken;
        if (left->taken)
            abandon(left);
    }
    if (any_left)
        awc_controller.hooks.forget_exited_threads();
    if (halted)
        t->subject->ops->end(t);
}

static void locate(uintptr_t site, awc_location *location)
{
    awc_site place = awc_site_at(awc_origin_of_site(site));
    *location = place.location;
    snprintf(location->function, sizeof location->function, "%.63s", place.method);
}

const awc_backend awc_controller_backend = {
    .run = run,
    .start = start,
    .transfer = transfer,
    .halt = halt,
    .release = awc_model_release,
    .acquire = awc_model_acquire,
    .came_to_rest = awc_model_flush,
    .locate = locate,
    .caller = awc_caller_of,
};
