/* A library's writes have no hooks, so the undo log does not know them. With libraries, all that
 * they could write is copied before an exploration, and put back after each schedule: every
 * module's globals, and every block that was allocated earlier. */
#include "hosts/native/worker/fibers/hooks.h"

#include <malloc.h>
#include <sched.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum {
    BYTES_PER_ACCESS = 512 /* about as many are copied in the time that one access takes */
};

typedef struct region {
    struct region *next;
    char *begin;
    size_t size;
    char copy[];
} region;

static region *regions;
static bool out_of_memory;
/* A tree of complemented addresses, so that a leak checker takes none for a pointer. */
static void *early_blocks;
/* Not a mutex, which ThreadSanitizer would take for an order between the plugin's threads. */
static atomic_flag tree_lock = ATOMIC_FLAG_INIT;

bool awc_needs_snapshot(void)
{
    return awc_module_count > 1;
}

static int compare(const void *first, const void *second)
{
    return ((uintptr_t)first > (uintptr_t)second) - ((uintptr_t)first < (uintptr_t)second);
}

void awc_note_early_block(const void *address, bool is_live)
{
    if (!address || !awc_needs_snapshot())
        return;
    while (atomic_flag_test_and_set(&tree_lock))
        sched_yield();
    const void *key = (const void *)~(uintptr_t)address;
    if (is_live)
        out_of_memory |= !tsearch(key, &early_blocks, compare);
    else
        tdelete(key, &early_blocks, compare);
    atomic_flag_clear(&tree_lock);
}

static void save(void *begin, size_t size)
{
    region *saved = malloc(sizeof *saved + size);
    out_of_memory |= !saved;
    if (!saved)
        return;
    saved->next = regions;
    saved->begin = begin;
    saved->size = size;
    memcpy(saved->copy, begin, size);
    regions = saved;
}

static void save_block(const void *node, VISIT visit, int depth)
{
    (void)depth;
    void *block = (void *)~*(const uintptr_t *)node;
    if (visit == postorder || visit == leaf)
        save(block, malloc_usable_size(block));
}

bool awc_snapshot_take(void)
{
    if (!awc_needs_snapshot())
        return true;
    for (unsigned i = 0; i < awc_module_count; i++)
        save(awc_modules[i].data, awc_modules[i].data_size);
    twalk(early_blocks, save_block);
    return !out_of_memory;
}

void awc_snapshot_restore(void)
{
    size_t total = 0;
    for (const region *saved = regions; saved; saved = saved->next) {
        memcpy(saved->begin, saved->copy, saved->size);
        total += saved->size;
    }
    awc_sched_add_work((unsigned)(total / BYTES_PER_ACCESS));
}

void awc_snapshot_drop(void)
{
    for (region *next = NULL; regions; regions = next) {
        next = regions->next;
        free(regions);
    }
}

void awc_snapshot_each_range(awc_range_visitor *visit)
{
    for (const region *saved = regions; saved; saved = saved->next)
        visit(saved->begin, saved->size);
}
