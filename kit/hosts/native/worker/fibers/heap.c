/* The plugin's heap. Nothing is really freed while a schedule runs: an address then means one
 * block, a late access is always seen, and what was there before can be brought back. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BLOCKS = 1 << 14,
    NEW_BLOCK_BYTE = 0xA5,
    FREED_BLOCK_BYTE = 0xDF,
};

static awc_block blocks[MAX_BLOCKS];
static unsigned block_count;
static uintptr_t lowest = UINTPTR_MAX, highest;

awc_block *awc_block_at(uintptr_t address)
{
    if (address < lowest || address > highest)
        return NULL;
    for (awc_block *block = blocks + block_count; block-- > blocks;)
        if (address - (uintptr_t)block->begin < block->size)
            return block;
    return NULL;
}

unsigned awc_block_number(const awc_block *block)
{
    return (unsigned)(block - blocks) + 1;
}

static awc_block *track(char *begin, size_t size, uintptr_t allocated_at)
{
    if (block_count == MAX_BLOCKS)
        awc_sched_give_up("one schedule allocates too many blocks");
    if ((uintptr_t)begin < lowest)
        lowest = (uintptr_t)begin;
    if ((uintptr_t)begin + size > highest)
        highest = (uintptr_t)begin + size;
    blocks[block_count] = (awc_block){begin, size ? size : 1, allocated_at};
    return &blocks[block_count++];
}

void awc_heap_roll_back(void)
{
    for (unsigned i = 0; i < block_count; i++)
        if (blocks[i].freed_at)
            awc_unpoison(blocks[i].begin, blocks[i].size);
    awc_undo_all();
    while (block_count)
        if (blocks[--block_count].allocated_at)
            free(blocks[block_count].begin);
    lowest = UINTPTR_MAX;
    highest = 0;
}

/* The site is taken only in a schedule: at other times, any real thread may be here. */
#define TRACKED(allocation, size) tracked(allocation, size, awc_fibers.active ? AWC_SITE : 0)

static void *tracked(void *begin, size_t size, uintptr_t site)
{
    if (begin && site)
        track(begin, size, site);
    return begin;
}

/* What a new block holds must not depend on earlier schedules. */
static void *fresh(void *begin, size_t size)
{
    if (begin && awc_fibers.active) {
        memset(begin, NEW_BLOCK_BYTE, size);
        awc_mark_unset(begin, size);
    }
    return begin;
}

void *awc_hooked_malloc(size_t size)
{
    return TRACKED(fresh(malloc(size ? size : 1), size), size);
}

static void *hooked_calloc(size_t count, size_t size)
{
    return TRACKED(calloc(count ? count : 1, size ? size : 1), count * size);
}

static void *hooked_memalign(size_t alignment, size_t size)
{
    return TRACKED(fresh(memalign(alignment, size ? size : 1), size), size);
}

static int hooked_posix_memalign(void **result, size_t alignment, size_t size)
{
    if (awc_fibers.active)
        awc_plain_access(result, sizeof *result, true, AWC_SITE);
    *result = TRACKED(fresh(memalign(alignment, size ? size : 1), size), size);
    return *result ? 0 : ENOMEM;
}

static char *hooked_strdup(const char *text)
{
    return TRACKED(strdup(text), strlen(text) + 1);
}

static awc_block *block_to_free(void *address, uintptr_t site)
{
    awc_block *block = awc_block_at((uintptr_t)address);
    if (block && block->begin != address)
        awc_sched_fail(site, "Thread %d freed an address inside a block.", awc_sched_current());
    return block ? block : track(address, malloc_usable_size(address), 0);
}

static void free_in_schedule(void *address, uintptr_t site)
{
    awc_block *block = block_to_free(address, site);
    awc_sched_access(AWC_EFFECT_WRITE, address, block->size, site);
    if (awc_sched_traces_access() || block->freed_at)
        awc_sched_trace(site, "free(%s)", awc_describe_place(address).text);
    if (block->freed_at)
        awc_sched_fail(
            site, "Thread %d freed a block at {%#lx} that thread %d had freed already, at {%#lx}.",
            awc_sched_current(), site, block->freed_by, block->freed_at);
    awc_touch(address, block->size, true, false, site);
    block->freed_at = site;
    block->freed_by = awc_sched_current();
    /* The kit's own code, which runs the machine in a box, has no hooks. */
    memset(address, FREED_BLOCK_BYTE, block->size);
    awc_poison(address, block->size);
}

void awc_hooked_free(void *address)
{
    if (address && awc_fibers.active)
        free_in_schedule(address, AWC_SITE);
    else
        free(address);
}

static void *hooked_realloc(void *address, size_t size)
{
    if (!awc_fibers.active)
        return realloc(address, size);
    uintptr_t site = AWC_SITE;
    void *moved = tracked(fresh(malloc(size ? size : 1), size), size, site);
    if (address && moved) {
        size_t kept = block_to_free(address, site)->size;
        kept = kept < size ? kept : size;
        awc_plain_access(address, kept, false, site);
        memcpy(moved, address, kept);
        free_in_schedule(address, site);
    }
    return moved;
}

const awc_hook awc_heap_hooks[] = {
    AWC_HOOK("malloc", awc_hooked_malloc),
    AWC_HOOK("calloc", hooked_calloc),
    AWC_HOOK("realloc", hooked_realloc),
    AWC_HOOK("aligned_alloc", hooked_memalign),
    AWC_HOOK("memalign", hooked_memalign),
    AWC_HOOK("posix_memalign", hooked_posix_memalign),
    AWC_HOOK("strdup", hooked_strdup),
    AWC_HOOK("free", awc_hooked_free),
    {NULL},
};

/* Leaks. The only places that can point to a new block are those that the schedule wrote. */

static void reach_from(const char *begin, size_t size);

static void reach(uintptr_t address)
{
    awc_block *block = awc_block_at(address);
    if (block && block->allocated_at && !block->freed_at && !block->reached) {
        block->reached = true;
        reach_from(block->begin, block->size);
    }
}

static void reach_from(const char *begin, size_t size)
{
    enum {
        TAG_BITS = 16
    };
    const awc_block *owner = awc_block_at((uintptr_t)begin);
    for (size_t i = 0; i + sizeof(uintptr_t) <= size && !(owner && owner->freed_at);
         i += sizeof(uintptr_t)) {
        uintptr_t word;
        memcpy(&word, begin + i, sizeof word);
        awc_unpoison(&word, sizeof word);
        /* A lock-free list may keep a version at either end of a pointer. */
        reach(word << TAG_BITS >> TAG_BITS);
        reach(word >> TAG_BITS);
    }
}

uintptr_t awc_fibers_find_leak(size_t *size)
{
    awc_undo_each_range(reach_from);
    awc_each_key_value(reach_from);
    for (const awc_block *block = blocks; block < blocks + block_count; block++) {
        if (block->allocated_at && !block->freed_at && !block->reached) {
            *size = block->size;
            return block->allocated_at;
        }
    }
    return 0;
}
