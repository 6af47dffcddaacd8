#include "program.h"

#include <criterion/criterion.h>

static const program racy = {{
    {{STORE, 0, memory_order_relaxed, 1}, {LOAD, 1}, {ADD, 2, memory_order_relaxed, 1}},
    {{STORE, 1, memory_order_relaxed, 1}, {LOAD, 0}, {ADD, 2, memory_order_relaxed, 2}},
    {{LOAD, 2}, {LOAD, 0}},
}};

Test(token, replays_its_schedule)
{
    awc_search *search = awc_search_new(), *replay = awc_search_new();
    char token[64], again[64];
    unsigned schedules = 0;
    awc_search_keep_token(search, token, sizeof token);
    awc_search_keep_token(replay, again, sizeof again);
    awc_search_start(search, AWC_SEARCH_REDUCED, 0);
    do {
        g_autofree char *outcome = run_program(&racy, search);
        cr_assert(awc_search_start_replay(replay, token), "%s", token);
        g_autofree char *replayed = run_program(&racy, replay);
        cr_assert(g_str_equal(outcome, replayed) && g_str_equal(token, again), "%s", token);
        schedules++;
    } while (awc_search_advance(search));
    cr_expect_gt(schedules, 50);
}

Test(token, that_does_not_fit_is_a_divergence)
{
    awc_search *search = awc_search_new();
    const char *const tokens[] = {"0x", "1c0c0c0c0c0c0c0c", "900b"};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++) {
        cr_assert(awc_search_start_replay(search, tokens[i]));
        g_free(run_program(&racy, search));
        cr_expect_not(awc_search_advance(search));
        cr_expect_eq(awc_search_fault_of(search), AWC_SEARCH_DIVERGED, "%s", tokens[i]);
    }
}

Test(token, malformed_is_refused_and_random_is_safe)
{
    awc_search *search = awc_search_new();
    const char *const malformed[] = {"", "b", "12", "1z", "1B", "123456b", "99999b", "1b-", "00"};
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
        cr_expect_not(awc_search_start_replay(search, malformed[i]), "%s", malformed[i]);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char token[9] = {0};
        for (int i = g_rand_int_range(random, 0, 8); i >= 0; i--)
            token[i] = "00112349aabbccdxz_"[g_rand_int_range(random, 0, 18)];
        if (awc_search_start_replay(search, token)) {
            g_free(run_program(&racy, search));
            accepted++;
        }
    }
    cr_expect_gt(accepted, 500);
}

Test(token, a_program_that_changes_between_runs_is_a_divergence)
{
    awc_search *search = awc_search_new();
    program changed = racy; /* a step's site is its address, so a copy differs in every step */
    awc_search_start(search, AWC_SEARCH_REDUCED, 0);
    g_free(run_program(&racy, search));
    cr_assert(awc_search_advance(search));
    g_free(run_program(&changed, search));
    cr_expect_eq(awc_search_fault_of(search), AWC_SEARCH_DIVERGED);
}
