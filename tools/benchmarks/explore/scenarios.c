/* The programs as a user's scenarios. */
#include <awaitcheck/scenario.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define ATOMIC atomic_int
#define PLAIN int
#define MUTEX pthread_mutex_t /* glibc's initialiser is all zeros */
#define RELAXED memory_order_relaxed
#define ACQUIRE memory_order_acquire
#define RELEASE memory_order_release
#define ACQ_REL memory_order_acq_rel
#define VALUE(plain) (plain)
#define LOAD(atomic, order) atomic_load_explicit(&(atomic), order)
#define STORE(atomic, value, order) atomic_store_explicit(&(atomic), value, order)
#define EXCHANGE(atomic, value, order) atomic_exchange_explicit(&(atomic), value, order)
#define FETCH_ADD(atomic, value, order) atomic_fetch_add_explicit(&(atomic), value, order)
#define FETCH_OR(atomic, value, order) atomic_fetch_or_explicit(&(atomic), value, order)
#define COMPARE_EXCHANGE(atomic, expected, value, order, failure)                                  \
    atomic_compare_exchange_strong_explicit(&(atomic), &(expected), value, order, failure)
#define LOCK(mutex) pthread_mutex_lock(&(mutex))
#define UNLOCK(mutex) pthread_mutex_unlock(&(mutex))
#define CHECK assert
#include "programs/all.h"

#define SCENARIO(name, threads, size)                                                              \
    static name name##_state;                                                                      \
    static void *name##_routine(void *index)                                                       \
    {                                                                                              \
        name##_thread(&name##_state, (int)(intptr_t)index, size);                                  \
        return NULL;                                                                               \
    }                                                                                              \
    AWC_SCENARIO(name)                                                                             \
    {                                                                                              \
        pthread_t handles[threads];                                                                \
        name##_before(&name##_state, size);                                                        \
        for (intptr_t i = 0; i < (threads); i++)                                                   \
            pthread_create(&handles[i], NULL, name##_routine, (void *)i);                          \
        for (int i = 0; i < (threads); i++)                                                        \
            pthread_join(handles[i], NULL);                                                        \
        name##_after(&name##_state, size);                                                         \
    }
EACH_PROGRAM(SCENARIO)
