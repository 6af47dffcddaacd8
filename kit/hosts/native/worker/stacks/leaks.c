#include "core/case.h"
#include "hosts/native/worker/heap.h"
#include "hosts/native/worker/stacks/stacks.h"

enum {
    MAX_BLOCKS = 512
};

static struct {
    const void *_Atomic address; /* NULL once it is freed */
    awc_stack stack;
} blocks[MAX_BLOCKS];
static atomic_uint block_count;

static void note_block(const void *address)
{
    unsigned index = block_count++;
    if (index >= MAX_BLOCKS)
        return;
    blocks[index].stack = awc_take_stack(AWC_STACK_OF_LEAK);
    blocks[index].address = address;
}

static void forget_block(const void *address)
{
    for (unsigned i = 0; i < block_count && i < MAX_BLOCKS; i++) {
        if (blocks[i].address == address)
            blocks[i].address = NULL;
    }
}

/* The second run gives a pool or a deferred free the time to let go of what the first allocated. */
void awc_locate_leak(awc_test *t, void (*leak)(awc_test *t))
{
    static const awc_heap_watcher both = {note_block, forget_block}, frees = {NULL, forget_block};
    block_count = 0;
    awc_heap_watch(&both);
    leak(t);
    awc_heap_watch(&frees);
    leak(t);
    awc_heap_watch(NULL);
    for (unsigned i = 0; i < block_count && i < MAX_BLOCKS && !awc_concluded(t); i++) {
        if (blocks[i].address) {
            t->observation->stack = blocks[i].stack;
            return;
        }
    }
}
