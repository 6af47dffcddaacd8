#include "hosts/native/worker/checkers/access_log.h"

#include "explore/scheduler.h"

enum {
    MAX_ACCESSES = 4000000,
    CELL_COUNT = 1 << 16,
    CELL_BYTES = 4,
    /* A use has a bit for each thread, and these. */
    WRITTEN = 1 << AWC_MAX_THREADS,
    PLAIN = WRITTEN << 1,
};

/* Addresses that share a cell only make more accesses pass. */
typedef struct cell {
    uint32_t use;
    unsigned latest[2]; /* the numbers of the last read and write that began here, or 0 */
} cell;

static cell cells[CELL_COUNT];
static awc_logged_access accesses[1 + MAX_ACCESSES]; /* by number */
static unsigned count;

static cell *cell_at(const volatile void *address, size_t further)
{
    return &cells[((uintptr_t)address / CELL_BYTES + further) % CELL_COUNT];
}

static size_t cells_under(const volatile void *address, size_t size)
{
    size_t spanned = ((uintptr_t)address % CELL_BYTES + size - 1) / CELL_BYTES + 1;
    return spanned < CELL_COUNT ? spanned : CELL_COUNT;
}

unsigned awc_access_log_add(int thread, const volatile void *address, size_t size, bool write,
                            bool atomic, uintptr_t site, const awc_clock *epochs)
{
    unsigned *latest = &cell_at(address, 0)->latest[write];
    const awc_logged_access *earlier = &accesses[*latest];
    if (earlier->epochs.of[thread] == epochs->of[thread] && earlier->thread == thread &&
        earlier->address == address && earlier->size == size && earlier->atomic == atomic)
        return 0;
    if (count == MAX_ACCESSES)
        awc_sched_give_up("one schedule makes more than 4 million different accesses");
    *latest = ++count;
    accesses[count] =
        (awc_logged_access){address, size, site, count, (uint8_t)thread, write, atomic, *epochs};
    for (size_t i = cells_under(address, size); i-- > 0;)
        cell_at(address, i)->use |=
            AWC_THREAD_BIT(thread) | (write ? WRITTEN : 0) | (atomic ? 0 : PLAIN);
    return count;
}

static bool may_race(const awc_logged_access *access)
{
    for (size_t i = cells_under(access->address, access->size); i-- > 0;) {
        uint32_t use = cell_at(access->address, i)->use;
        if (use & WRITTEN && use & PLAIN && use % WRITTEN != AWC_THREAD_BIT(access->thread))
            return true;
    }
    return false;
}

void awc_access_log_drain(void (*visit)(const awc_logged_access *access))
{
    for (unsigned number = 1; number <= count; number++)
        if (may_race(&accesses[number]))
            visit(&accesses[number]);
    for (; count; count--) {
        const awc_logged_access *access = &accesses[count];
        for (size_t i = cells_under(access->address, access->size); i-- > 0;)
            *cell_at(access->address, i) = (cell){0};
    }
}
