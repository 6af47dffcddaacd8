/* The real threads, one for each thread number, and the passing of the baton between them. */
#include "hosts/dotnet/worker/baton/sites.h"
#include "hosts/dotnet/worker/baton/state.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STACK_BYTES = 8 << 20,
    MAX_REMEMBERED = 256,
};

typedef struct seat {
    sem_t turn;
    int number;
    bool taken; /* if it still is when a schedule has ended, its thread is lost */
} seat;

static seat *seats[AWC_MAX_THREADS];
static atomic_int thread_ids[MAX_REMEMBERED]; /* of every seat, the lost ones too */
static atomic_uint thread_count;
static awc_continuation case_body;
static sem_t schedule_done;
static bool halted;

static void open_subject(const awc_subject *subject)
{
    if (subject->ops->open(subject))
        awc_fall_back("its adapter cannot be initialised a second time");
    if (subject->twin)
        open_subject(subject->twin);
}

/* An adapter's set-up is lost with the statics, so it is shut down and initialised anew. */
static void begin_schedule(void)
{
    awc_test *t = awc_baton.test;
    bool adapted = awc_has(t, AWC_ADAPTED);
    if (halted)
        t->subject->ops->end(t);
    halted = false;
    awc_pool_prepare();
    if (adapted)
        t->subject->ops->close(t->subject);
    awc_baton.schedule = (awc_baton_schedule){.collections = awc_baton.hooks.renew()};
    if (adapted)
        open_subject(t->subject);
    awc_pool_prepare(); /* for what finalizers and the adapter have queued */
    awc_trace_begin();
    awc_baton.scheduling = true;
}

static void run_case(void)
{
    case_body.run(case_body.argument);
    if (awc_baton.test->observation->conclusion != AWC_BROKEN)
        awc_pool_dismiss();
}

static _Noreturn void *occupy(void *argument)
{
    seat *self = argument;
    thread_ids[thread_count++ % MAX_REMEMBERED] = gettid();
    for (;;) {
        awc_take(&self->turn);
        awc_baton.hooks.clear_thread();
        if (self->number == 0)
            begin_schedule();
        awc_baton_control_thread(true);
        sem_t *next = &schedule_done;
        if (self->number == 0)
            run_case();
        else
            next = &seats[awc_sched_thread_main()]->turn;
        awc_baton_control_thread(false);
        self->taken = false;
        sem_post(next);
    }
}

bool awc_is_seat(int thread_id)
{
    for (int i = 0; i < MAX_REMEMBERED; i++) {
        if (thread_ids[i] == thread_id)
            return true;
    }
    return false;
}

static seat *new_seat(int number)
{
    seat *created = calloc(1, sizeof *created);
    if (!created)
        awc_fall_back("there is no memory for another thread");
    created->number = number;
    sem_init(&created->turn, 0, 0);

    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, occupy, created) != 0)
        awc_fall_back("no further thread can be started");
    pthread_attr_destroy(&attributes);
    return created;
}

static void start(int thread)
{
    if (!seats[thread] || seats[thread]->taken)
        seats[thread] = new_seat(thread);
    seats[thread]->taken = true;
}

static void transfer(int from, int to)
{
    seat *self = seats[from];
    sem_post(&seats[to]->turn);
    awc_take(&self->turn);
}

static _Noreturn void halt(void)
{
    halted = true;
    sem_post(&schedule_done);
    sem_t never;
    sem_init(&never, 0, 0);
    for (;;)
        awc_take(&never);
}

static bool a_thread_is_left(void)
{
    for (int i = 0; i < AWC_MAX_THREADS; i++) {
        if (seats[i] && seats[i]->taken)
            return true;
    }
    return false;
}

static void run(awc_continuation body)
{
    if (!seats[0])
        sem_init(&schedule_done, 0, 0);
    awc_check_nothing_started();
    case_body = body;
    start(0);
    sem_post(&seats[0]->turn);
    awc_watch_schedule(&schedule_done);

    awc_check_nothing_started();
    bool failed = awc_baton.test->observation->conclusion == AWC_BROKEN || a_thread_is_left();
    if (failed && !awc_baton.schedule.objects_moved)
        awc_check_failure_is_real(a_thread_is_left());
    awc_baton.scheduling = false;
    for (int i = 1; i < AWC_MAX_THREADS && failed; i++) {
        if (seats[i] && seats[i]->taken)
            seats[i] = NULL;
    }
}

static void step_ended(void)
{
    atomic_fetch_add_explicit(&awc_baton.progress, 1, memory_order_relaxed);
    awc_trace_finish_step();
    awc_pool_notice_work();
}

static void locate(uintptr_t site, awc_location *location)
{
    awc_site place = awc_site_at(site);
    *location = place.location;
    snprintf(location->function, sizeof location->function, "%.63s", place.method);
}

const awc_backend awc_baton_backend = {
    .run = run,
    .start = start,
    .transfer = transfer,
    .halt = halt,
    .step_ended = step_ended,
    .locate = locate,
};
