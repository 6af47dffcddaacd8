/* A test that passes, so the whole search is run. The benchmark adds the scenarios that call it. */
#include <awaitcheck/scenario.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *get(void *argument)
{
    void *_Atomic *slot = argument;
    if (!atomic_load_explicit(slot, memory_order_acquire)) {
        pthread_mutex_lock(&lock);
        if (!atomic_load_explicit(slot, memory_order_relaxed))
            atomic_store_explicit(slot, calloc(1, 1), memory_order_release);
        pthread_mutex_unlock(&lock);
    }
    return atomic_load_explicit(slot, memory_order_acquire);
}

static void two_callers_share_one_value(void)
{
    void *_Atomic slot = NULL;
    pthread_t other;
    pthread_create(&other, NULL, get, (void *)&slot);
    void *ours = get((void *)&slot), *theirs;
    pthread_join(other, &theirs);
    assert(ours == theirs);
    free(ours);
}
