/* Litmus tests: what C11 allows has to appear, and what it forbids must not. */
#include "program.h"

#include <criterion/criterion.h>

#define RELAXED memory_order_relaxed
#define ACQUIRING memory_order_acquire
#define RELEASING memory_order_release
#define SEQ_CST memory_order_seq_cst

enum {
    X,
    Y
};

static bool can_read(program code, const char *reads)
{
    g_autoptr(GHashTable) found = explore_program(&code, AWC_SEARCH_REDUCED, 0, UINT_MAX).costs;
    g_autoptr(GList) all = g_hash_table_get_keys(found);
    for (GList *outcome = all; outcome; outcome = outcome->next)
        if (g_str_has_prefix(outcome->data, reads))
            return true;
    return false;
}

static program message(memory_order store, memory_order load, memory_order before,
                       memory_order after)
{
    return (program){{{{STORE, X, RELAXED, 1}, {FENCE, 0, before}, {STORE, Y, store, 1}},
                      {{LOAD, Y, load}, {FENCE, 0, after}, {LOAD, X, RELAXED}}}};
}

Test(memory_model, a_message_needs_release_and_acquire)
{
    cr_expect(can_read(message(RELAXED, ACQUIRING, RELAXED, RELAXED), "/10/"));
    cr_expect(can_read(message(RELEASING, RELAXED, RELAXED, RELAXED), "/10/"));
    cr_expect(can_read(message(RELAXED, RELAXED, ACQUIRING, RELEASING), "/10/"));
    cr_expect_not(can_read(message(RELEASING, ACQUIRING, RELAXED, RELAXED), "/10/"));
    cr_expect_not(can_read(message(RELAXED, ACQUIRING, RELEASING, RELAXED), "/10/"));
    cr_expect_not(can_read(message(RELEASING, RELAXED, RELAXED, ACQUIRING), "/10/"));
    cr_expect_not(can_read(message(RELAXED, RELAXED, RELEASING, ACQUIRING), "/10/"));
}

Test(memory_model, store_buffering_needs_seq_cst_on_both_sides)
{
    const instruction sides[][3] = {
        {{STORE, X, RELEASING, 1}, {LOAD, Y, ACQUIRING}},
        {{STORE, X, RELEASING, 1}, {LOAD, Y, SEQ_CST}},
        {{STORE, X, SEQ_CST, 1}, {LOAD, Y, SEQ_CST}},
        {{STORE, X, RELAXED, 1}, {FENCE, 0, SEQ_CST}, {LOAD, Y, RELAXED}},
    };
    for (int first = 0; first < 4; first++) {
        for (int second = 0; second < 4; second++) {
            program code = {0};
            for (int i = 0; i < 3; i++) {
                code.threads[0][i] = sides[first][i];
                code.threads[1][i] = sides[second][i];
                code.threads[1][i].cell ^= 1;
            }
            cr_expect_eq(can_read(code, "0/0/"), first < 2 || second < 2, "%d, %d", first, second);
        }
    }
}

Test(memory_model, seq_cst_loads_agree_on_the_order_of_weaker_stores)
{
    program code = {{{{STORE, X, RELAXED, 1}},
                     {{LOAD, X, SEQ_CST}, {LOAD, Y, SEQ_CST}},
                     {{STORE, Y, SEQ_CST, 1}, {LOAD, X, SEQ_CST}}}};
    cr_expect_not(can_read(code, "/10/0/"));
    code.threads[1][0].order = ACQUIRING;
    cr_expect(can_read(code, "/10/0/"));
}

Test(memory_model, only_a_weak_swap_fails_for_no_reason)
{
    cr_expect(can_read((program){{{{WEAK_SWAP_IF_ZERO, X, SEQ_CST, 1}}}}, "0///=0"));
    cr_expect_not(can_read((program){{{{SWAP_IF_ZERO, X, SEQ_CST, 1}}}}, "0///=0"));
}

Test(memory_model, reads_of_one_atomic_never_go_back)
{
    program code = {{{{STORE, X, RELAXED, 1}, {STORE, X, RELAXED, 2}},
                     {{LOAD, X, RELAXED}, {STORE, Y, RELEASING, 1}},
                     {{LOAD, Y, ACQUIRING}, {LOAD, X, RELAXED}}}};
    cr_expect(can_read(code, "/2/01/"));
    cr_expect_not(can_read(code, "/2/11/"));
}

Test(memory_model, an_update_continues_a_release_sequence_and_a_store_ends_it)
{
    program code = {{{{STORE, X, RELAXED, 1}, {STORE, Y, RELEASING, 1}},
                     {{ADD, Y, RELAXED, 2}},
                     {{LOAD, Y, ACQUIRING}, {LOAD, X, RELAXED}}}};
    cr_expect_not(can_read(code, "/1/30/"));
    code.threads[1][0] = (instruction){LOAD, Y, RELAXED};
    code.threads[1][1] = (instruction){STORE, Y, RELAXED, 3};
    cr_expect(can_read(code, "/1/30/"));
}

Test(memory_model, locks_signals_and_semaphores_order_what_they_guard)
{
    const instruction write = {STORE, X, RELAXED, 1}, read = {LOAD, X, RELAXED};
    cr_expect_not(can_read((program){{{write, {RAISE}}, {{AWAIT}, read}}}, "/10/"));
    cr_expect_not(can_read((program){{{write, {POST}}, {{TAKE}, read}}}, "/0/"));
    cr_expect_not(can_read((program){{{{LOCK}, write, {WRITE, X, 0, 1}, {UNLOCK}},
                                      {{LOCK}, {READ, X}, read, {UNLOCK}}}},
                           "/10/"));
}
