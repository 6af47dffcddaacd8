/* The real threads that carry the threads of a schedule, and the switches between them. */
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    STACK_BYTES = 8 << 20,
    EXIT_STACK_BYTES = 64 << 10,
    GUARD_BYTES = 64 << 10,
    WORK_OF_A_NEW_THREAD = 600,
};

typedef struct carrier {
    pthread_t thread;
    atomic_int thread_id;
    sem_t turn;
    jmp_buf exit;
    void *stack;
    bool exists;
    bool taken; /* if it still is when a schedule has ended, its thread is abandoned */
    bool abandoned;
} carrier;

static carrier carriers[AWC_MAX_THREADS];
static awc_continuation case_body;
static sem_t schedule_done;

/* Managed frames cannot be unwound without running the subject's handlers. But the runtime forgets
 * the frames of a thread that exits, and the thread holds no real lock. */
static void await_turn(carrier *self)
{
    while (sem_wait(&self->turn) != 0 && errno == EINTR) {
    }
    if (self->abandoned)
        longjmp(self->exit, 1);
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

static sem_t *run_other_thread(int number)
{
    become_thread(number);
    awc_controller.hooks.set_scheduled(true);
    return &carriers[awc_sched_thread_main()].turn;
}

static __attribute__((noinline)) void serve_turns(carrier *self)
{
    /* Until it has seen the thread exit, the runtime may look at the abandoned frames. */
    volatile char room_for_exit[EXIT_STACK_BYTES];
    room_for_exit[0] = 0;
    while (!room_for_exit[0]) {
        await_turn(self);
        sem_t *next = &schedule_done;
        if (self == carriers)
            run_first_thread();
        else
            next = run_other_thread((int)(self - carriers));
        awc_controller.hooks.set_scheduled(false);
        self->taken = false;
        sem_post(next);
    }
}

static void *carrier_main(void *argument)
{
    carrier *self = argument;
    self->thread_id = gettid();
    if (!setjmp(self->exit))
        serve_turns(self);
    return NULL;
}

bool awc_is_carrier(int thread_id)
{
    for (int i = 0; i < AWC_MAX_THREADS; i++) {
        if (carriers[i].thread_id == thread_id)
            return true;
    }
    return false;
}

bool awc_is_under_way(int thread)
{
    return carriers[thread].taken;
}

/* The runtime reads an abandoned thread's exceptions from its stack some time after it has exited,
 * so the C library must not free that. */
static void *map_stack(void)
{
    char *base = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED ||
        mprotect(base + GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) != 0)
        awc_fall_back("no further thread can be started");
    return base + GUARD_BYTES;
}

static void create_thread(carrier *created)
{
    if (!created->stack)
        created->stack = map_stack();
    sem_init(&created->turn, 0, 0);
    created->exists = true;
    created->abandoned = false;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, created->stack, STACK_BYTES);
    if (pthread_create(&created->thread, &attributes, carrier_main, created) != 0)
        awc_fall_back("no further thread can be started");
    pthread_attr_destroy(&attributes);
}

static void start(int thread)
{
    if (!carriers[thread].exists)
        create_thread(&carriers[thread]);
    carriers[thread].taken = true;
    awc_controller.schedule.sleeps[thread] = 0;
    awc_controller.schedule.threads[thread] =
        (awc_whereabouts){.born = awc_controller.schedule.queued};
    awc_model_add_thread(thread);
}

static void transfer(int from, int to)
{
    sem_post(&carriers[to].turn);
    await_turn(&carriers[from]);
}

static void halt(void)
{
    carrier *self = carriers;
    while (!self->exists || !pthread_equal(self->thread, pthread_self()))
        self++;
    sem_post(&schedule_done);
    await_turn(self);
}

static void abandon(carrier *left)
{
    left->abandoned = true;
    sem_post(&left->turn);
    pthread_join(left->thread, NULL);
    left->exists = left->taken = false;
    awc_sched_add_work(WORK_OF_A_NEW_THREAD);
}

static void run(awc_continuation body)
{
    awc_test *t = awc_controller.test;
    sem_init(&schedule_done, 0, 0);
    awc_model_reset(&(awc_model_options){AWC_MEMORY_DEPENDENT_READS, awc_is_within_limits});
    case_body = body;
    start(0);
    sem_post(&carriers[0].turn);
    awc_watch_schedule(&schedule_done);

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
