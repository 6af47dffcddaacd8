/* The valgrind checker. The worker only counts Memcheck's errors; the parent reads their text. */
#include "core/internal.h"
#include "core/poison.h"
#include "hosts/native/worker/checkers/runners.h"
#include "hosts/native/worker/fibers/image.h"

#include <inttypes.h>
#include <stdio.h>

#if AWC_HAS_MEMCHECK

static unsigned errors_seen;

/* What the checker saw explains more than whatever came of it. */
static void fail(awc_observation *observation, const char *summary)
{
    observation->conclusion = AWC_HELD;
    awc_observation_fail(observation, AWC_BREACH_EXPECTATION, AWC_SYMPTOM_WRONG, summary);
}

/* The parent reads the first error after the last of these lines. */
static void begin_report(void)
{
    VALGRIND_PRINTF("awaitcheck: the plugin is at %#lx-%#lx\n", awc_plugin_image.base,
                    awc_plugin_image.end);
    errors_seen = VALGRIND_COUNT_ERRORS;
}

static bool has_new_errors(void)
{
    unsigned before = errors_seen;
    errors_seen = VALGRIND_COUNT_ERRORS;
    return errors_seen > before;
}

static void judge_accesses(awc_test *t)
{
    if (has_new_errors())
        fail(t->observation, "Memcheck reports {error}.");
}

static void judge_schedule(awc_test *t)
{
    judge_accesses(t);
    size_t size = 0;
    uintptr_t site = t->observation->conclusion == AWC_HELD ? awc_fibers_find_leak(&size) : 0;
    if (!site)
        return;
    char summary[160];
    snprintf(summary, sizeof summary,
             "A block of %zu bytes, allocated at {%#" PRIxPTR
             "}, was never freed and can no longer be reached.",
             size, site);
    fail(t->observation, summary);
    t->observation->location.address = site;
}

static bool is_ordinary(const awc_case *definition)
{
    const awc_rule *rule = &awc_rules[definition->rule];
    return rule->checker == AWC_CHECKER_RULES && !definition->heavy && !rule->lifted_by;
}

static bool is_binding(const awc_case *definition)
{
    return is_ordinary(definition) && awc_rules[definition->rule].level == AWC_MUST;
}

/* No must rule touches a context. Of the others, these are safe to run on a type that breaks them.
 */
static bool is_about_contexts(const awc_case *definition)
{
    return is_ordinary(definition) && awc_rules[definition->rule].level == AWC_SHOULD &&
           (definition->needs & (AWC_CONTEXT | AWC_SUPPRESS_FLOW)) == AWC_CONTEXT;
}

/* A case that breaks off leaves blocks behind through no fault of the plugin's. */
static bool broke_off;

static void run_plainly(awc_test *t, const char *schedule, const void *unused)
{
    (void)schedule, (void)unused;
    if (broke_off) {
        awc_observation_conclude(
            t->observation, AWC_CANNOT_CHECK,
            "a method never finished, so the cases after it could not be watched");
        return;
    }
    awc_observation *observation = t->observation;
    awc_test_run(t);
    broke_off |= observation->retire_worker;
    /* It held without Valgrind, or is not binding, so its failure is not what this looks for. */
    if (observation->conclusion == AWC_BROKEN)
        observation->conclusion = is_binding(t->definition) ? AWC_CANNOT_CHECK : AWC_HELD;
    judge_accesses(t);
}

static bool is_watched(const awc_case *definition)
{
    return is_binding(definition) || is_about_contexts(definition);
}

static bool found_nothing(const awc_test *t)
{
    return t->observation->conclusion == AWC_HELD || t->observation->conclusion == AWC_AVOIDED;
}

/* Only what a second pass loses counts, so that a pool which hides its pointers is no leak. */
static void check_for_growth(awc_test *t)
{
    awc_observation *observation = t->observation;
    unsigned long lost[2], unused = 0;
    for (int pass = 0; pass < 2; pass++) {
        awc_observation_reset(observation);
        awc_run_suite(t, "", is_watched, run_plainly, NULL);
        if (found_nothing(t) && broke_off)
            awc_observation_conclude(observation, AWC_CANNOT_CHECK,
                                     "a method never finished, so leaks cannot be told");
        if (!found_nothing(t))
            return;
        awc_poison_case_memory();
        if (pass == 0)
            VALGRIND_DO_QUICK_LEAK_CHECK;
        else
            VALGRIND_DO_ADDED_LEAK_CHECK;
        VALGRIND_COUNT_LEAKS(lost[pass], unused, unused, unused);
    }
    (void)unused;
    if (has_new_errors() && lost[1] > lost[0]) {
        awc_observation_reset(observation);
        observation->paths = AWC_ALL_PATHS;
        fail(observation,
             "Memcheck found blocks that were never freed and can no longer be reached.");
    } else {
        begin_report();
    }
}

void awc_run_memcheck(awc_test *t, const char *schedule)
{
    static const awc_race_plan plan = {
        .reduced_work = 20000,
        .bounded_work = 20000,
        .work_if_large = 2000,
        .judge_schedule = judge_schedule,
        .stress = {.rounds = 1, .judge = judge_accesses},
    };
    awc_turn_pooling_off();
    begin_report();

    if (t->definition->watches == AWC_WATCH_RACES) {
        awc_run_all_races(t, schedule, &plan);
        return;
    }
    if (!awc_prepare_real_run(t))
        return;
    if (t->definition->watches == AWC_WATCH_LEAKS)
        check_for_growth(t);
    else
        awc_run_suite(t, schedule, is_watched, run_plainly, NULL);
    t->observation->retire_worker |= broke_off;
    awc_end_real_run(t);
}

#else

void awc_run_memcheck(awc_test *t, const char *schedule)
{
    (void)schedule;
    t->observation->conclusion = AWC_CANNOT_CHECK;
    snprintf(t->observation->summary, sizeof t->observation->summary,
             "awaitcheck was built without Valgrind's headers; build it again after: apt install "
             "valgrind");
}

#endif
