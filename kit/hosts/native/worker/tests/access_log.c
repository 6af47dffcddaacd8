#include "hosts/native/worker/checkers/access_log.h"

#include <criterion/criterion.h>

enum {
    READS,
    WRITES,
    ATOMICALLY,
};

static unsigned visited; /* a bit for each access */

static unsigned add(int thread, int16_t epoch, int kind, uintptr_t address, size_t size)
{
    awc_clock epochs = {0};
    epochs.of[thread] = epoch;
    return awc_access_log_add(thread, (void *)address, size, kind & WRITES, kind & ATOMICALLY, 0,
                              &epochs);
}

static void visit(const awc_logged_access *access)
{
    visited |= 1U << (access->number - 1);
}

Test(access_log, passes_on_both_of_two_accesses_that_can_race)
{
    const int last = AWC_MAX_THREADS - 1;
    /* The first access is thread 0's, to the four bytes at 1002. */
    const struct {
        int first_kind, thread, kind;
        uintptr_t address;
        size_t size;
        bool can_race;
    } rows[] = {
        {WRITES, 1, READS, 1002, 4, true},
        {READS, last, WRITES, 1005, 1, true},
        {READS | ATOMICALLY, 1, WRITES, 999, 4, true},
        {READS, 1, WRITES | ATOMICALLY, 1002, 4, true},
        {READS, 1, WRITES, 8, 1 << 30, true},
        {READS, 1, READS, 1002, 4, false},
        {WRITES, 0, WRITES, 1002, 4, false},
        {WRITES | ATOMICALLY, 1, WRITES | ATOMICALLY, 1002, 4, false},
        {WRITES, 1, WRITES, 1008, 4, false},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        add(0, 1, rows[i].first_kind, 1002, 4);
        add(rows[i].thread, 1, rows[i].kind, rows[i].address, rows[i].size);
        visited = 0;
        awc_access_log_drain(visit);
        cr_expect_eq(visited, rows[i].can_race ? 3 : 0, "row %zu", i);
    }
}

Test(access_log, leaves_out_only_exact_repeats_within_an_epoch)
{
    cr_expect_eq(add(0, 1, READS, 1000, 2), 1);
    cr_expect_eq(add(0, 1, WRITES, 1000, 2), 2);
    cr_expect_eq(add(0, 1, READS, 1000, 2), 0);
    cr_expect_eq(add(0, 2, READS, 1000, 2), 3);
    cr_expect_eq(add(1, 2, READS, 1000, 2), 4);
    cr_expect_eq(add(1, 2, READS, 1002, 2), 5);
    cr_expect_eq(add(1, 2, READS, 1002, 1), 6);
    cr_expect_eq(add(1, 2, READS | ATOMICALLY, 1002, 1), 7);
    awc_access_log_drain(visit);
    cr_expect_eq(add(0, 1, WRITES, 1000, 2), 1);
}
