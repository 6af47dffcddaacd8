/* Nobody waits for the lock but to empty the reserve: malloc and free will do while it is taken. */
#include "reserve.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static awrt_free_block *batches[AWRT_BLOCK_CLASSES];
static atomic_size_t bytes; /* changed under the lock */

static size_t bytes_kept(void)
{
    return atomic_load_explicit(&bytes, memory_order_relaxed);
}

static size_t batch_bytes(awrt_home size_class)
{
    return BATCH_LENGTH * awrt_block_class_size(size_class);
}

static void free_batch(awrt_free_block *batch)
{
    while (batch) {
        awrt_free_block *block = batch;
        batch = block->next;
        free(block);
    }
}

static void push(awrt_free_block *batch, awrt_home size_class)
{
    batch->next_batch = batches[size_class];
    batches[size_class] = batch;
    atomic_store_explicit(&bytes, bytes_kept() + batch_bytes(size_class), memory_order_relaxed);
}

static awrt_free_block *pop(awrt_home size_class)
{
    awrt_free_block *batch = batches[size_class];
    if (batch) {
        batches[size_class] = batch->next_batch;
        atomic_store_explicit(&bytes, bytes_kept() - batch_bytes(size_class), memory_order_relaxed);
    }
    return batch;
}

/* So that a size which the program has stopped using does not fill the reserve for ever. */
static awrt_free_block *pop_another_size(awrt_home wanted)
{
    for (int size_class = 0; size_class < AWRT_BLOCK_CLASSES; size_class++) {
        if (size_class != wanted && batches[size_class])
            return pop((awrt_home)size_class);
    }
    return NULL;
}

void awrt_reserve_put(awrt_free_block *batch, awrt_home size_class)
{
    awrt_free_block *evicted = NULL;
    if (pthread_mutex_trylock(&lock) == 0) {
        if (bytes_kept() + batch_bytes(size_class) <= AWRT_RESERVE_BYTES) {
            push(batch, size_class);
            batch = NULL;
        } else {
            evicted = pop_another_size(size_class);
        }
        pthread_mutex_unlock(&lock);
    }
    free_batch(batch);
    free_batch(evicted);
}

awrt_free_block *awrt_reserve_take(awrt_home size_class)
{
    if (bytes_kept() == 0 || pthread_mutex_trylock(&lock) != 0)
        return NULL;
    awrt_free_block *batch = pop(size_class);
    pthread_mutex_unlock(&lock);
    return batch;
}

bool awrt_reserve_empty(void)
{
    if (bytes_kept() == 0)
        return false;
    pthread_mutex_lock(&lock);
    for (int size_class = 0; size_class < AWRT_BLOCK_CLASSES; size_class++) {
        while (batches[size_class])
            free_batch(pop((awrt_home)size_class));
    }
    pthread_mutex_unlock(&lock);
    return true;
}
