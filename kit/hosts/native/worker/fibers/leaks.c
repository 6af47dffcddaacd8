/* The blocks that a schedule has lost. Only the places that it wrote can point to a new block. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <string.h>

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

/* What a library allocates it may keep in any way, so only the plugin's own blocks count. */
uintptr_t awc_fibers_find_leak(size_t *size)
{
    awc_mute_memcheck();
    awc_undo_each_range(reach_from);
    awc_snapshot_each_range(reach_from);
    awc_each_key_value(reach_from);
    awc_each_own_threads_range(reach_from);
    awc_unmute_memcheck();
    unsigned count = 0;
    for (const awc_block *block = awc_new_blocks(&count); count--; block++) {
        if (!block->freed_at && !block->reached && !block->is_librarys) {
            *size = block->size;
            return block->allocated_at;
        }
    }
    return 0;
}
