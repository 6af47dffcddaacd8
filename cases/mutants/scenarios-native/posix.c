/* Scenarios in C, on POSIX and C11 threads. */
#include "pairs.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

typedef void *routine(void *unused);

static pthread_t start(routine *body)
{
    pthread_t thread;
    int error = pthread_create(&thread, NULL, body, NULL);
    assert(!error);
    return thread;
}

static void race(routine *first, routine *second)
{
    pthread_t threads[] = {start(first), start(second)};
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
}

static pthread_mutex_t left = PTHREAD_MUTEX_INITIALIZER, right = PTHREAD_MUTEX_INITIALIZER;
static atomic_int count;
static int plain;

static void *increment(void *unused)
{
    if (is_fixed)
        count++;
    else
        count = count + 1;
    return unused;
}

PAIR(lost_update)
{
    race(increment, increment);
    assert(count == 2);
}

static void lock_both(pthread_mutex_t *outer, pthread_mutex_t *inner)
{
    pthread_mutex_lock(outer);
    pthread_mutex_lock(inner);
    pthread_mutex_unlock(inner);
    pthread_mutex_unlock(outer);
}

static void *lock_from_left(void *unused)
{
    lock_both(&left, &right);
    return unused;
}

static void *lock_from_right(void *unused)
{
    lock_both(is_fixed ? &left : &right, is_fixed ? &right : &left);
    return unused;
}

PAIR(lock_order)
{
    race(lock_from_left, lock_from_right);
}

static void *publish(void *unused)
{
    plain = 1;
    atomic_store_explicit(&count, 1, is_fixed ? memory_order_release : memory_order_relaxed);
    return unused;
}

static void *consume(void *unused)
{
    assert(!atomic_load_explicit(&count, memory_order_acquire) || plain == 1);
    return unused;
}

PAIR(relaxed_publication)
{
    race(publish, consume);
}

/* A cancellation takes back the timer that it saw, unless a newer one has taken its place. */

static int *_Atomic timer;
static atomic_int generation;

static void *renew_timer(void *unused)
{
    pthread_mutex_lock(&left);
    free(atomic_exchange(&timer, NULL));
    timer = malloc(sizeof(int));
    generation++;
    pthread_mutex_unlock(&left);
    return unused;
}

static void *cancel_first_timer(void *first)
{
    pthread_mutex_lock(&left);
    bool is_same = is_fixed ? generation == 0 : timer == first;
    assert(!is_same || generation == 0);
    pthread_mutex_unlock(&left);
    return NULL;
}

PAIR(address_returns)
{
    pthread_t canceller;
    timer = malloc(sizeof(int));
    pthread_create(&canceller, NULL, cancel_first_timer, timer);
    pthread_join(start(renew_timer), NULL);
    pthread_join(canceller, NULL);
}

static sem_t reply;

static void *answer(void *unused)
{
    count = 1;
    sem_post(&reply);
    return unused;
}

PAIR(timeout_races_reply)
{
    struct timespec limit;
    sem_init(&reply, 0, 0);
    pthread_t server = start(answer);
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec += (limit.tv_nsec + 50000000) / 1000000000;
    limit.tv_nsec = (limit.tv_nsec + 50000000) % 1000000000;
    bool timed_out = sem_timedwait(&reply, &limit) != 0;
    pthread_join(server, NULL);
    if (timed_out && is_fixed)
        sem_wait(&reply);
    assert(sem_trywait(&reply) != 0);
}

static int doorbell;

static void *ring(void *unused)
{
    if (is_fixed)
        count = 1;
    eventfd_write(doorbell, 1);
    count = 1;
    return unused;
}

PAIR(rings_before_posting)
{
    doorbell = eventfd(0, EFD_NONBLOCK);
    pthread_t poster = start(ring);
    while (!count) {
        poll(&(struct pollfd){doorbell, POLLIN}, 1, -1);
        eventfd_read(doorbell, &(eventfd_t){0});
    }
    pthread_join(poster, NULL);
    close(doorbell);
}

static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static void *announce(void *unused)
{
    if (is_fixed)
        pthread_mutex_lock(&left);
    count = 1;
    if (is_fixed)
        pthread_mutex_unlock(&left);
    pthread_cond_signal(&changed);
    return unused;
}

PAIR(spins_and_then_blocks)
{
    pthread_t announcer = start(announce);
    for (int turn = 0; turn < 4000 && !count; turn++) {
    }
    pthread_mutex_lock(&left);
    while (!count)
        pthread_cond_wait(&changed, &left);
    pthread_mutex_unlock(&left);
    pthread_join(announcer, NULL);
}

static void *write_late(void *cell)
{
    *(atomic_int *)cell = 1;
    return NULL;
}

PAIR(frees_before_joining)
{
    pthread_t writer;
    atomic_int *cell = malloc(sizeof *cell);
    pthread_create(&writer, NULL, write_late, cell);
    if (is_fixed)
        pthread_join(writer, NULL);
    free(cell);
}

static char name[4] = "a";

static void *lengthen(void *unused)
{
    name[1] = 'b';
    return unused;
}

/* Only the C library reads the name. */
#define READS_A_CHANGING_STRING(function, holds)                                                   \
    PAIR(function##_races_a_writer)                                                                \
    {                                                                                              \
        pthread_t writer = start(lengthen);                                                        \
        if (is_fixed)                                                                              \
            pthread_join(writer, NULL);                                                            \
        assert((holds) != is_fixed);                                                               \
        if (!is_fixed)                                                                             \
            pthread_join(writer, NULL);                                                            \
    }
READS_A_CHANGING_STRING(strlen, strlen(name) == 1)
READS_A_CHANGING_STRING(strcmp, strcmp("a", name) == 0)
READS_A_CHANGING_STRING(strchr, !strchr(name, 'b'))
READS_A_CHANGING_STRING(memchr, !memchr(name, 'b', sizeof name))

AWC_SCENARIO(a_pipe_takes_a_long_write_whole)
{
    static const char bytes[10000];
    int ends[2];
    int error = pipe(ends);
    assert(!error && write(ends[1], bytes, sizeof bytes) == sizeof bytes);
}

static void *signal_last(void *unused)
{
    pthread_mutex_lock(&left);
    count = 1;
    if (is_fixed)
        pthread_cond_signal(&changed);
    pthread_mutex_unlock(&left);
    if (!is_fixed)
        pthread_cond_signal(&changed);
    return unused;
}

PAIR(destroys_under_signaller)
{
    pthread_t signaller = start(signal_last);
    pthread_mutex_lock(&left);
    while (!count)
        pthread_cond_wait(&changed, &left);
    pthread_mutex_unlock(&left);
    pthread_cond_destroy(&changed);
    pthread_mutex_destroy(&left);
    pthread_join(signaller, NULL);
}

#define DESTROYS_A_LOCK_IN_USE(name, type, init, lock, unlock, destroy)                            \
    static type name##_object;                                                                     \
    static void *use_##name(void *unused)                                                          \
    {                                                                                              \
        lock(&name##_object);                                                                      \
        unlock(&name##_object);                                                                    \
        return unused;                                                                             \
    }                                                                                              \
    PAIR(destroys_a_##name)                                                                        \
    {                                                                                              \
        init(&name##_object, 0);                                                                   \
        pthread_t user = start(use_##name);                                                        \
        if (!is_fixed)                                                                             \
            destroy(&name##_object);                                                               \
        pthread_join(user, NULL);                                                                  \
        if (is_fixed)                                                                              \
            destroy(&name##_object);                                                               \
    }
DESTROYS_A_LOCK_IN_USE(c11_mutex, mtx_t, mtx_init, mtx_lock, mtx_unlock, mtx_destroy)
DESTROYS_A_LOCK_IN_USE(spin_lock, pthread_spinlock_t, pthread_spin_init, pthread_spin_lock,
                       pthread_spin_unlock, pthread_spin_destroy)
DESTROYS_A_LOCK_IN_USE(read_write_lock, pthread_rwlock_t, pthread_rwlock_init,
                       pthread_rwlock_rdlock, pthread_rwlock_unlock, pthread_rwlock_destroy)

static void *install(void *unused)
{
    int *made = malloc(sizeof *made);
    if (!atomic_compare_exchange_strong(&timer, &(int *){NULL}, made) && is_fixed)
        free(made);
    return unused;
}

PAIR(loser_leaks)
{
    race(install, install);
}

static pthread_barrier_t phase;

static void *work_in_phases(void *unused)
{
    count++;
    pthread_barrier_wait(&phase);
    assert(count == 2);
    if (is_fixed)
        pthread_barrier_wait(&phase);
    count--;
    return unused;
}

PAIR(one_barrier_short)
{
    pthread_barrier_init(&phase, NULL, 2);
    race(work_in_phases, work_in_phases);
}

/* These are all correct. */

static void *sleep_for_an_hour(void *unused)
{
    sleep(3600);
    return unused;
}

AWC_SCENARIO(time_is_virtual)
{
    time_t before = time(NULL);
    pthread_t sleeper = start(sleep_for_an_hour);
    for (int i = 0; i < 200; i++)
        sleep(1);
    pthread_join(sleeper, NULL);
    assert(time(NULL) - before == 3600);
}

AWC_SCENARIO(a_timer_descriptor_is_virtual)
{
    time_t before = time(NULL);
    int ticker = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(ticker, 0, &(struct itimerspec){.it_value = {600}, .it_interval = {60}}, NULL);
    uint64_t first = 0, later = 0;
    assert(read(ticker, &first, sizeof first) > 0 && time(NULL) - before == 600);
    sleep(150);
    assert(read(ticker, &later, sizeof later) > 0 && first == 1 && later == 2);
}

static void *count_by_address(void *unused)
{
    void *cell = malloc(24);
    for (uintptr_t turn = (uintptr_t)cell / 16 % 5; turn; turn--)
        plain = count;
    count++;
    free(cell);
    return unused;
}

AWC_SCENARIO(addresses_repeat)
{
    pthread_t other = start(count_by_address);
    for (int i = 0; i < 3; i++)
        free(malloc(24 + (size_t)count++));
    pthread_join(other, NULL);
}

static void *fill_large_frame(void *unused)
{
    char frame[(1 << 20) + (1 << 19)];
    snprintf(frame, sizeof frame, "%d", count++);
    assert(frame[0] == '0' || frame[0] == '1');
    return unused;
}

AWC_SCENARIO(a_thread_has_the_usual_stack)
{
    race(fill_large_frame, fill_large_frame);
}

AWC_SCENARIO(a_checking_mutex_refuses_a_stranger)
{
    static pthread_mutex_t checking = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    assert(pthread_mutex_unlock(&checking) == EPERM);
}

static pthread_key_t key;
static _Thread_local int visits;

static void count_destruction(void *value)
{
    count += value == &key;
}

static int visit(void *unused)
{
    (void)unused;
    pthread_setspecific(key, &key);
    thrd_exit(++visits);
}

AWC_SCENARIO(each_thread_is_new)
{
    pthread_key_create(&key, count_destruction);
    for (int i = 1; i <= 30; i++) {
        thrd_t thread;
        int result = 0;
        thrd_create(&thread, visit, NULL);
        thrd_join(thread, &result);
        assert(result == 1 && count == i);
    }
}

/* This one is a gap. */
AWC_SCENARIO(opens_a_file)
{
    fclose(fopen("/dev/null", "r"));
}
