#include "worker/pool.h"

#include "worker/futex.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CAPACITY = 1 << 18
};

static awc_continuation queue[CAPACITY];
static atomic_uint head, tail;
static atomic_flag queue_lock = ATOMIC_FLAG_INIT;
static atomic_uint threads, busy, tickets;
static void (*_Atomic on_begin)(void), (*_Atomic on_done)(void);

static void lock_queue(void)
{
    while (atomic_flag_test_and_set(&queue_lock))
        sched_yield();
}

void awc_pool_queue(awc_continuation work)
{
    lock_queue();
    if (tail - head == CAPACITY) {
        fputs("work is being queued without end\n", stderr);
        abort();
    }
    queue[tail % CAPACITY] = work;
    tail++;
    atomic_flag_clear(&queue_lock);
}

bool awc_pool_has_work(void)
{
    return head != tail;
}

bool awc_pool_run_one(void)
{
    awc_continuation work = {0};
    lock_queue();
    if (awc_pool_has_work())
        work = queue[head++ % CAPACITY];
    if (!awc_pool_has_work())
        head = tail = 0;
    atomic_flag_clear(&queue_lock);
    if (work.run)
        work.run(work.argument);
    return work.run != NULL;
}

static void *serve_pool(void *unused)
{
    for (;;) {
        unsigned left = tickets;
        if (left == 0) {
            awc_futex_wait(&tickets, 0, NULL);
        } else if (atomic_compare_exchange_strong(&tickets, &left, left - 1)) {
            if (on_begin)
                on_begin();
            while (awc_pool_run_one()) {
            }
            busy--;
            on_done();
        }
    }
    return unused;
}

void awc_pool_release(void (*begin)(void), void (*done)(void))
{
    on_begin = begin;
    on_done = done;
    if (++busy > threads) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, serve_pool, NULL) != 0)
            abort();
        pthread_detach(thread);
        threads++;
    }
    tickets++;
    awc_futex_wake(&tickets, 1);
}

unsigned awc_pool_busy_threads(void)
{
    return busy;
}

unsigned awc_pool_idle_threads(void)
{
    return threads - busy;
}
