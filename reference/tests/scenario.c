#include "scenario.h"

#include <time.h>

_Thread_local size_t allocations;
_Thread_local size_t allocation_limit = SIZE_MAX;
atomic_long live_blocks;
atomic_int stray_errors;

/* Relaxed, so that counting orders nothing and hides no race. */
static void *counted_allocate(size_t size)
{
    if (allocations >= allocation_limit)
        return NULL;
    allocations++;
    atomic_fetch_add_explicit(&live_blocks, 1, memory_order_relaxed);
    return malloc(size);
}

static void counted_free(void *block)
{
    atomic_fetch_sub_explicit(&live_blocks, 1, memory_order_relaxed);
    free(block);
}

static void count_stray(awc_error *error)
{
    awc_error_release(error);
    stray_errors++;
}

void scenario_run(void (*body)(void))
{
    awrt_platform = (awrt_platform_hooks){counted_allocate, counted_free, awrt_pool_queue,
                                          count_stray, count_stray};
    body();
    allocation_limit = SIZE_MAX;
    awrt_shutdown();
    CHECK(live_blocks == 0);
    CHECK(stray_errors == 0);
}

void use_default_allocator(void)
{
    awrt_platform.allocate = malloc;
    awrt_platform.free = free;
}

void scenario_fail(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

int code_of(awc_error *error)
{
    int code = error ? awrt_error_details(error)->code : 0;
    awc_error_release(error);
    return code;
}

void sleep_milliseconds(long count)
{
    nanosleep(&(struct timespec){count / 1000, count % 1000 * 1000000}, NULL);
}

void await_count(atomic_int *counter, int count)
{
    while (*counter < count)
        sleep_milliseconds(1);
}

typedef struct helper {
    pthread_t thread;
    pthread_barrier_t *start;
    void (*run)(int index, void *argument);
    void *argument;
    int index;
} helper;

static void *helper_main(void *argument)
{
    helper *self = argument;
    pthread_barrier_wait(self->start);
    self->run(self->index, self->argument);
    return NULL;
}

void on_threads(int count, void (*run)(int index, void *argument), void *argument)
{
    helper helpers[8];
    CHECK(count <= 8);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, (unsigned)count);
    for (int i = 0; i < count; i++) {
        helpers[i] = (helper){.start = &start, .run = run, .argument = argument, .index = i};
        CHECK(pthread_create(&helpers[i].thread, NULL, helper_main, &helpers[i]) == 0);
    }
    for (int i = 0; i < count; i++)
        pthread_join(helpers[i].thread, NULL);
    pthread_barrier_destroy(&start);
}
