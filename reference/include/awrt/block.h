/* Where a suspended method lives: on the heap, in a per-thread cache, or in the caller's storage.
 */
#ifndef AWRT_BLOCK_H
#define AWRT_BLOCK_H

#include "platform.h"

AWRT_BEGIN_C

enum {
    AWRT_BLOCK_STEP = 32,
    AWRT_BLOCK_CLASSES = 64, /* larger blocks are not pooled */
    AWRT_BLOCKS_KEPT = 128,  /* by each thread, of each class */
};

/* How to free a block: a size class of the cache, or one of these. */
typedef uint8_t awrt_home;
enum {
    AWRT_HOME_HEAP = AWRT_BLOCK_CLASSES,
    AWRT_HOME_STORAGE,
};

typedef struct awrt_block {
    void *memory; /* NULL if there is none */
    awrt_home home;
} awrt_block;

/* The head of a buffer that holds one call at a time. Declare one with AWRT_STORAGE. */
typedef struct awrt_storage {
    alignas(max_align_t) size_t size; /* of what follows */
    atomic_bool in_use;
} awrt_storage;

typedef struct awrt_free_block {
    struct awrt_free_block *next;
} awrt_free_block;

typedef struct awrt_block_cache {
    /* The block that was freed last. A call that follows a read finds it at a fixed address, which
     * the processor knows before it has loaded the size class. */
    awrt_block spare;
    awrt_free_block *free[AWRT_BLOCK_CLASSES];
    /* How many more each list takes. All 0 until the thread has arranged to empty them at exit. */
    uint8_t room[AWRT_BLOCK_CLASSES];
    bool open;
} awrt_block_cache;

extern AWRT_THREAD_LOCAL awrt_block_cache awrt_cache;

/* With false, blocks are freed instead of cached, so that a tool can see a late access. Empties
 * this thread's cache; call it while no other thread has used one. */
void awrt_set_pooling(bool enabled);

/* Frees what this thread has cached, async locals included. A thread that ends does so itself. */
void awrt_thread_trim(void);
/* Arranges that. False if it cannot. */
bool awrt_thread_trim_at_exit(void);

void awrt_block_free_slowly(void *memory, awrt_home home);

AWRT_INLINE awrt_block awrt_block_from_heap(size_t size)
{
    return AWRT_MAKE(awrt_block, awrt_platform.allocate(size), AWRT_HOME_HEAP);
}

AWRT_INLINE awrt_block awrt_block_from_cache(size_t size)
{
    size_t size_class = (size - 1) / AWRT_BLOCK_STEP;
    if (size_class >= AWRT_BLOCK_CLASSES)
        return awrt_block_from_heap(size);

    awrt_block spare = {awrt_cache.spare.memory, (awrt_home)size_class};
    if (spare.memory && awrt_cache.spare.home == size_class) {
        awrt_cache.spare.memory = NULL;
        return spare;
    }

    awrt_free_block *cached = awrt_cache.free[size_class];
    if (AWRT_RARELY(!cached))
        return AWRT_MAKE(awrt_block, awrt_platform.allocate((size_class + 1) * AWRT_BLOCK_STEP),
                         (awrt_home)size_class);
    awrt_cache.free[size_class] = cached->next;
    awrt_cache.room[size_class]++;
    return AWRT_MAKE(awrt_block, cached, (awrt_home)size_class);
}

/* Falls back on the heap if `storage` is NULL, too small or taken. */
AWRT_INLINE awrt_block awrt_block_from_storage(awrt_storage *storage, size_t size)
{
    if (!storage || storage->size < size ||
        atomic_exchange_explicit(&storage->in_use, true, memory_order_acquire))
        return awrt_block_from_heap(size);
    return AWRT_MAKE(awrt_block, storage + 1, AWRT_HOME_STORAGE);
}

AWRT_INLINE void awrt_block_cache_put(void *memory, awrt_home size_class)
{
    awrt_free_block *block = (awrt_free_block *)memory;
    block->next = awrt_cache.free[size_class];
    awrt_cache.free[size_class] = block;
    awrt_cache.room[size_class]--;
}

AWRT_INLINE void awrt_block_free(void *memory, awrt_home home)
{
    if (home < AWRT_BLOCK_CLASSES && awrt_cache.open && !awrt_cache.spare.memory)
        awrt_cache.spare = AWRT_MAKE(awrt_block, memory, home);
    else if (home < AWRT_BLOCK_CLASSES && awrt_cache.room[home] > 0)
        awrt_block_cache_put(memory, home);
    else
        awrt_block_free_slowly(memory, home);
}

AWRT_END_C

#endif
