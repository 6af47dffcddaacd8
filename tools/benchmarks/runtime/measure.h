/* The harness of the two native programs. Managed.cs has the same one. */
#ifndef AWC_BENCHMARK_MEASURE_H
#define AWC_BENCHMARK_MEASURE_H

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* A caller learns nothing of the method from its body, as in .NET. */
#ifdef __clang__
#define NOT_INLINED static __attribute__((noinline))
#else
#define NOT_INLINED static __attribute__((noipa))
#endif

enum {
    BATCH = 100000, /* calls, yields or live tasks */
    OFFSET = 1000,  /* beyond the results that .NET keeps finished tasks for */
    LEAST_BATCHES = 40,
    LEAST_NANOSECONDS = 400000000,
};

static inline double now_ns(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static inline void *sleep_until_exit(void *unused)
{
    pause();
    return unused;
}

/* glibc skips its allocator's locks in a process with one thread. */
static inline void start_second_thread(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, sleep_until_exit, NULL) != 0)
        abort();
}

/* In nanoseconds an item. Item i must give i + OFFSET. */
static inline double fastest_batch(int64_t (*batch)(void))
{
    double best = 1e18, end = now_ns() + (double)LEAST_NANOSECONDS;
    for (int batches = 0; batches < LEAST_BATCHES || now_ns() < end; batches++) {
        double start = now_ns();
        int64_t sum = batch();
        double taken = (now_ns() - start) / (double)BATCH;
        best = taken < best ? taken : best;
        if (sum != (int64_t)BATCH * (BATCH - 1) / 2 + (int64_t)BATCH * OFFSET) {
            (void)fputs("a batch gave the wrong sum\n", stderr);
            exit(EXIT_FAILURE);
        }
    }
    return best;
}

#endif
