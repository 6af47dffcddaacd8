/* The blocks of one schedule. They come from an arena, so that the same steps give the same
 * addresses: a program may order or hash its pointers. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <malloc.h>
#include <stdalign.h>
#include <stddef.h>
#include <sys/mman.h>

enum {
    ARENA_SIZE = 1 << 30,
    RED_ZONE = 16,
    MAX_BLOCKS = 1 << 16,
    MAX_EARLY_BLOCKS = 1 << 12,
};

static char *arena;
static size_t used;
static bool must_renew;
static awc_block blocks[MAX_BLOCKS];             /* by address */
static awc_block early_blocks[MAX_EARLY_BLOCKS]; /* older than the schedule, which has freed them */
static unsigned block_count, early_count;

static bool holds(const awc_block *block, uintptr_t address)
{
    return address - (uintptr_t)block->begin < block->size;
}

awc_block *awc_block_at(uintptr_t address)
{
    if (address - (uintptr_t)arena >= used) {
        for (awc_block *block = early_blocks; block < early_blocks + early_count; block++)
            if (holds(block, address))
                return block;
        return NULL;
    }
    awc_block *block = blocks;
    for (unsigned count = block_count; count > 1; count -= count / 2)
        block += (uintptr_t)block[count / 2].begin <= address ? count / 2 : 0;
    return holds(block, address) ? block : NULL;
}

awc_block *awc_new_blocks(unsigned *count)
{
    *count = block_count;
    return blocks;
}

void awc_renew_arena(void)
{
    must_renew = true;
}

static void map_arena(void)
{
    void *mapped =
        mmap(arena, ARENA_SIZE, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (arena ? MAP_FIXED : 0), -1, 0);
    if (mapped == MAP_FAILED)
        awc_sched_give_up("there is no memory for the explorer");
    arena = mapped;
    must_renew = false;
    awc_poison(arena, ARENA_SIZE);
}

awc_block *awc_block_new(size_t alignment, size_t size)
{
    if (!arena || (must_renew && !used))
        map_arena();
    alignment = alignment < alignof(max_align_t) ? alignof(max_align_t) : alignment;
    char *begin = (char *)(((uintptr_t)arena + used + RED_ZONE + alignment - 1) & -alignment);
    if (block_count == MAX_BLOCKS || size > ARENA_SIZE ||
        begin + size + RED_ZONE > arena + ARENA_SIZE)
        awc_sched_give_up("one schedule allocates too much");
    used = (size_t)(begin - arena) + size + RED_ZONE;
    awc_declare_block(begin, size, RED_ZONE);
    blocks[block_count] = (awc_block){begin, size, .number = block_count + early_count + 1};
    return &blocks[block_count++];
}

awc_block *awc_block_from_earlier(void *begin)
{
    if (early_count == MAX_EARLY_BLOCKS)
        awc_sched_give_up("one schedule frees too many blocks");
    early_blocks[early_count] =
        (awc_block){begin, malloc_usable_size(begin), .number = block_count + early_count + 1};
    return &early_blocks[early_count++];
}

void awc_roll_back_memory(void)
{
    for (; early_count; early_count--)
        awc_unpoison(early_blocks[early_count - 1].begin, early_blocks[early_count - 1].size);
    awc_undo_all();
    awc_snapshot_restore();
    while (block_count)
        awc_forget_block(blocks[--block_count].begin, RED_ZONE);
    used = 0;
}
