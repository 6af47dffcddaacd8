/* The old bytes of all that a schedule writes, so that the next one starts where it did. The cost
 * follows the writes, not the size of the plugin's pools. */
#include "hosts/native/worker/fibers/hooks.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOG_SIZE = 64 << 20
};

/* Follows its bytes, because the log is read backwards. */
typedef struct saved_range {
    char *address;
    size_t size;
} saved_range;

static char *undo_log;
static size_t used;

static size_t padded(size_t size)
{
    return (size + sizeof(uint64_t) - 1) & ~(sizeof(uint64_t) - 1);
}

static inline void copy(void *to, const void *from, size_t size)
{
    if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else if (size == sizeof(uint32_t))
        memcpy(to, from, sizeof(uint32_t));
    else
        memcpy(to, from, size);
}

void awc_undo_save(const volatile void *address, size_t size)
{
    if (!undo_log)
        undo_log = malloc(LOG_SIZE);
    if (!undo_log || size > LOG_SIZE || used + padded(size) + sizeof(saved_range) > LOG_SIZE)
        awc_sched_give_up("one schedule writes too much memory");
    copy(undo_log + used, (const void *)address, size);
    /* A wild address has crashed by now, and must not be in the log. */
    atomic_signal_fence(memory_order_seq_cst);
    used += padded(size);
    *(saved_range *)(undo_log + used) = (saved_range){(char *)address, size};
    used += sizeof(saved_range);
}

static const saved_range *step_back(size_t *position)
{
    const saved_range *range = (const saved_range *)(undo_log + *position) - 1;
    *position -= sizeof *range + padded(range->size);
    return range;
}

void awc_undo_all(void)
{
    while (used) {
        const saved_range *range = step_back(&used);
        copy(range->address, undo_log + used, range->size);
    }
}

void awc_undo_each_range(awc_range_visitor *visit)
{
    for (size_t position = used; position;) {
        const saved_range *range = step_back(&position);
        visit(range->address, range->size);
    }
}
