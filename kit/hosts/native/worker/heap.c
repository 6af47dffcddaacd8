#include "hosts/native/worker/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");

enum {
    NEW_BLOCK_BYTE = 0xA5,
    FREED_BLOCK_BYTE = 0xDF,
    MAX_SCRIBBLE = 8192,
    /* glibc finds a double free by what it wrote in a block's first two words. */
    LIBC_LINK_BYTES = 2 * sizeof(void *),
};

static _Thread_local int64_t allocated;
static _Atomic int64_t live;
static const awc_heap_watcher *_Atomic current_watcher;

void awc_heap_watch(const awc_heap_watcher *watcher)
{
    current_watcher = watcher;
}

static void count_freed(const void *block, size_t size)
{
    const awc_heap_watcher *watcher = current_watcher;
    if (watcher && watcher->freed)
        watcher->freed(block);
    atomic_fetch_sub_explicit(&live, (int64_t)size, memory_order_relaxed);
}

static void *count_block(void *block)
{
    int64_t size = (int64_t)malloc_usable_size(block);
    const awc_heap_watcher *watcher = current_watcher;
    if (watcher && watcher->allocated)
        watcher->allocated(block);
    allocated += size;
    atomic_fetch_add_explicit(&live, size, memory_order_relaxed);
    return block;
}

static void scribble(void *block, int byte, size_t size)
{
    memset(block, byte, size < MAX_SCRIBBLE ? size : MAX_SCRIBBLE);
}

static void *hand_out(void *block, size_t size)
{
    if (block)
        scribble(block, NEW_BLOCK_BYTE, size);
    return count_block(block);
}

void *malloc(size_t size)
{
    return hand_out(libc_malloc(size), size);
}

void *calloc(size_t count, size_t size)
{
    return count_block(libc_calloc(count, size));
}

void *memalign(size_t alignment, size_t size)
{
    return hand_out(libc_memalign(alignment, size), size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

void *realloc(void *block, size_t size)
{
    size_t old_size = malloc_usable_size(block);
    void *moved = libc_realloc(block, size);
    if (moved || size == 0)
        count_freed(block, old_size);
    return count_block(moved);
}

void free(void *block)
{
    size_t size = malloc_usable_size(block);
    count_freed(block, size);
    if (size > LIBC_LINK_BYTES)
        scribble((char *)block + LIBC_LINK_BYTES, FREED_BLOCK_BYTE, size - LIBC_LINK_BYTES);
    libc_free(block);
}

bool awc_heap_is_counting(void)
{
    void *(*volatile allocate)(size_t) = malloc;
    void (*volatile release)(void *) = free;
    int64_t before = allocated;
    release(allocate(1));
    return allocated != before;
}

int64_t awc_heap_allocated_bytes(void)
{
    return allocated;
}

int64_t awc_heap_live_bytes(void)
{
    return live;
}
