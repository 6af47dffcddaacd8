/* The reduced and the bounded searches against a full one, on random programs. */
#include "program.h"

#include <criterion/criterion.h>

enum {
    PROGRAMS = 600,
    FULL_SEARCH_LIMIT = 6000,
};

static instruction random_access(GRand *random)
{
    static const opcode codes[] = {
        LOAD,  LOAD, LOAD,  STORE, STORE, STORE, ADD,        SWAP_IF_ZERO, WEAK_SWAP_IF_ZERO,
        FENCE, READ, WRITE, RAISE, AWAIT, POST,  SPAWN_STORE};
    static const memory_order loads[] = {memory_order_relaxed, memory_order_acquire,
                                         memory_order_seq_cst};
    static const memory_order stores[] = {memory_order_relaxed, memory_order_release,
                                          memory_order_seq_cst};
    opcode code = codes[g_rand_int_range(random, 0, G_N_ELEMENTS(codes))];
    bool acquires =
        code == LOAD || (code != STORE && code != SPAWN_STORE && g_rand_boolean(random));
    return (instruction){code, g_rand_int_range(random, 0, 2),
                         (acquires ? loads : stores)[g_rand_int_range(random, 0, 3)],
                         (unsigned)g_rand_int_range(random, 0, 3)};
}

/* Appends at most five instructions. */
static instruction *add_statement(GRand *random, instruction *next)
{
    int lock = g_rand_int_range(random, 0, 2);
    switch (g_rand_int_range(random, 0, 16)) {
    case 0:
    case 1:
    case 2:
        *next++ = (instruction){g_rand_int_range(random, 0, 3) ? LOCK : TRY_LOCK, lock};
        *next++ = random_access(random);
        *next++ = (instruction){UNLOCK, lock};
        break;
    case 3:
        *next++ = (instruction){LOCK, lock};
        *next++ = (instruction){LOCK, 1 - lock};
        *next++ = (instruction){UNLOCK, lock};
        *next++ = random_access(random);
        *next++ = (instruction){UNLOCK, 1 - lock};
        break;
    case 4:
        *next++ = (instruction){POST};
        *next++ = (instruction){TAKE};
        break;
    case 7:
        *next++ = (instruction){g_rand_int_range(random, 0, 3) ? TIMED_WAIT : WAIT, lock};
        break;
    case 8:
        *next++ = (instruction){STORE, lock, memory_order_release, 1};
        *next++ = (instruction){WAKE, lock};
        break;
    case 5:
    case 6:
        *next++ = random_access(random);
        *next++ = (instruction){SKIP_IF_ZERO};
        *next++ = random_access(random);
        break;
    default:
        *next++ = random_access(random);
    }
    return next;
}

static program random_program(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    program made = {0};
    int threads = g_rand_int_range(random, 2, PROGRAM_THREADS + 1);
    for (int thread = 0; thread < threads; thread++) {
        instruction *first = made.threads[thread];
        int length = g_rand_int_range(random, threads == 2 ? 2 : 1, threads == 2 ? 5 : 3);
        for (instruction *next = first; next < first + length;)
            next = add_statement(random, next);
    }
    return made;
}

static void expect_reached(guint32 seed, outcomes full, outcomes other, unsigned most_cost)
{
    /* A deadlock ends an exploration, so nothing need be found after one. */
    bool stuck = g_hash_table_contains(other.costs, "stuck");
    GHashTableIter each;
    void *outcome = NULL, *cost = NULL;
    for (g_hash_table_iter_init(&each, full.costs);
         !stuck && g_hash_table_iter_next(&each, &outcome, &cost);)
        if (GPOINTER_TO_UINT(cost) <= most_cost && !g_hash_table_contains(other.costs, outcome))
            cr_assert_fail("seed %u, cost up to %u: %s is missed", seed, most_cost,
                           (char *)outcome);
    for (g_hash_table_iter_init(&each, other.costs);
         g_hash_table_iter_next(&each, &outcome, &cost);)
        if (GPOINTER_TO_UINT(cost) > most_cost || !g_hash_table_contains(full.costs, outcome))
            cr_assert_fail("seed %u, cost up to %u: %s is extra", seed, most_cost, (char *)outcome);
    g_hash_table_unref(other.costs);
}

Test(reduction, reaches_the_outcomes_of_a_full_search)
{
    const char *wanted = g_getenv("AWAITCHECK_RANDOM_PROGRAMS");
    guint32 count = wanted ? (guint32)g_ascii_strtoull(wanted, NULL, 10) : PROGRAMS;
    guint64 compared = 0, full_schedules = 0, reduced_schedules = 0;
    for (guint32 seed = 0; seed < count; seed++) {
        program code = random_program(seed);
        outcomes full = explore_program(&code, AWC_SEARCH_FULL, 0, FULL_SEARCH_LIMIT);
        if (!full.costs)
            continue;
        outcomes reduced = explore_program(&code, AWC_SEARCH_REDUCED, 0, full.schedules);
        expect_reached(seed, full, reduced, UINT_MAX);
        for (unsigned bound = 0; bound <= 2; bound++)
            expect_reached(seed, full,
                           explore_program(&code, AWC_SEARCH_BOUNDED, bound, full.schedules),
                           bound);
        compared++;
        full_schedules += full.schedules;
        reduced_schedules += reduced.schedules;
        g_hash_table_unref(full.costs);
    }
    cr_expect_gt(compared, count / 2);
    cr_expect_gt(full_schedules, 20 * reduced_schedules);
}

Test(reduction, counts_every_switch_out_of_turn)
{
    const program code = {{{{ADD, 0, memory_order_relaxed, 1}},
                           {{ADD, 0, memory_order_relaxed, 1}},
                           {{ADD, 0, memory_order_relaxed, 1}}}};
    const unsigned orders[] = {1, 4, 6};
    for (unsigned bound = 0; bound < G_N_ELEMENTS(orders); bound++) {
        outcomes found = explore_program(&code, AWC_SEARCH_OUT_OF_TURN, bound, UINT_MAX);
        cr_expect_eq(g_hash_table_size(found.costs), orders[bound], "%u",
                     g_hash_table_size(found.costs));
    }
}
