/* Where a suspended method lives: on the heap, in a per-thread cache, or in the caller's storage.
 */
#ifndef AWRT_BLOCK_H
#define AWRT_BLOCK_H

#include "platform.h"

AWRT_BEGIN_C

enum {
    AWRT_BLOCK_CLASSES = 64,       /* larger blocks are not pooled */
    AWRT_BLOCKS_KEPT = 128,        /* by each thread, of each class */
    AWRT_RESERVE_BYTES = 32 << 20, /* kept for all threads, if the allocator is malloc */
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
    /* How many more the list takes while this block is its first. A count for each list would be
     * changed by every call and every read, each waiting for the last. */
    size_t room;
    struct awrt_free_block *next_batch; /* in the reserve */
} awrt_free_block;

typedef struct awrt_block_cache {
    /* Of an empty list. 0 until the thread has arranged to empty the lists at exit. */
    size_t room;
    /* malloc, if the cache may serve the tasks that are not pooled as well. Otherwise NULL. */
    void *(*stands_in_for)(size_t size);
    awrt_free_block *free[AWRT_BLOCK_CLASSES];
} awrt_block_cache;

extern AWRT_THREAD_LOCAL awrt_block_cache awrt_cache;

/* With false, blocks are freed instead of cached, so that a tool can see a late access to a pooled
 * task too. Empties the reserve and this thread's cache; call it while no other thread has used
 * one. */
void awrt_set_pooling(bool enabled);

/* Frees the reserve, and what this thread has cached, async locals included. A thread that ends
 * does the second itself. */
void awrt_thread_trim(void);
/* Arranges that. False if it cannot. */
bool awrt_thread_trim_at_exit(void);

/* The general forms of the inline functions below. */
AWRT_COLD void *awrt_block_allocate_uncached(size_t size);
AWRT_COLD void *awrt_block_allocate_slowly(awrt_home size_class);
void awrt_block_free_slowly(void *memory, awrt_home home);

/* Classes are 16 bytes apart, and 64 from 512 on. Each ends 8 short of a multiple, where glibc's
 * own sizes end, so that a small block costs no more than it would from malloc. */
AWRT_INLINE size_t awrt_block_class(size_t size)
{
    size_t last = (size < sizeof(awrt_free_block) ? sizeof(awrt_free_block) : size) + 7;
    return last < 512 ? last / 16 : 512 / 16 + (last - 512) / 64;
}

AWRT_INLINE size_t awrt_block_class_size(size_t size_class)
{
    size_t steps = size_class + 1;
    return (steps <= 512 / 16 ? steps * 16 : 512 + (steps - 512 / 16) * 64) - 8;
}

/* The list must not be empty. */
AWRT_INLINE void *awrt_block_cache_take(awrt_home size_class)
{
    awrt_free_block *block = awrt_cache.free[size_class];
    awrt_cache.free[size_class] = block->next;
    return block;
}

AWRT_INLINE awrt_block awrt_block_from_cache(size_t size)
{
    size_t size_class = awrt_block_class(size);
    if (size_class >= AWRT_BLOCK_CLASSES)
        return AWRT_MAKE(awrt_block, awrt_platform.allocate(size), AWRT_HOME_HEAP);

    awrt_home home = (awrt_home)size_class;
    if (AWRT_RARELY(!awrt_cache.free[home]))
        return AWRT_MAKE(awrt_block, awrt_block_allocate_slowly(home), home);
    return AWRT_MAKE(awrt_block, awrt_block_cache_take(home), home);
}

/* An allocator of the program's own sees every one of these, and so does a memory checker. */
AWRT_INLINE awrt_block awrt_block_from_heap(size_t size)
{
    if (AWRT_RARELY(awrt_cache.stands_in_for != awrt_platform.allocate))
        return AWRT_MAKE(awrt_block, awrt_block_allocate_uncached(size), AWRT_HOME_HEAP);
    return awrt_block_from_cache(size);
}

/* Falls back on the heap if `storage` is NULL, too small or taken. */
AWRT_INLINE awrt_block awrt_block_from_storage(awrt_storage *storage, size_t size)
{
    if (!storage || storage->size < size ||
        atomic_exchange_explicit(&storage->in_use, true, memory_order_acquire))
        return awrt_block_from_heap(size);
    return AWRT_MAKE(awrt_block, storage + 1, AWRT_HOME_STORAGE);
}

/* False if the list is full, or the thread has no cache. */
AWRT_INLINE bool awrt_block_cache_put(void *memory, awrt_home size_class)
{
    awrt_free_block *first = awrt_cache.free[size_class];
    size_t room = first ? first->room : awrt_cache.room;
    if (AWRT_RARELY(room == 0))
        return false;
    awrt_free_block *block = (awrt_free_block *)memory;
    block->next = first;
    block->room = room - 1;
    awrt_cache.free[size_class] = block;
    return true;
}

AWRT_INLINE void awrt_block_free(void *memory, awrt_home home)
{
    if (AWRT_RARELY(home >= AWRT_BLOCK_CLASSES) || !awrt_block_cache_put(memory, home))
        awrt_block_free_slowly(memory, home);
}

AWRT_END_C

#endif
