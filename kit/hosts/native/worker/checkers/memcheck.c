/* The valgrind checker. The worker only counts Memcheck's errors; the parent reads their text. */
#include "core/internal.h"
#include "core/poison.h"
#include "hosts/native/worker/checkers/runners.h"
#include "hosts/native/worker/fibers/image.h"

#include <inttypes.h>
#include <stdio.h>

#if AWC_HAS_MEMCHECK

static int own_rule;
static unsigned errors_seen;

/* What the checker saw explains more than whatever came of it. */
static void fail(awc_observation *observation, const char *summary)
{
    observation->conclusion = AWC_HELD;
    observation->tolerant = false;
    observation->rule = own_rule;
    awc_observation_failure(observation, observation->rule, observation->rule,
                            AWC_SYMPTOM_PARTICULAR, summary);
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

static bool run_plainly(awc_test *t, const char *schedule, const void *unused)
{
    (void)schedule, (void)unused;
    awc_observation *observation = t->observation;
    awc_test_run(t);
    broke_off |= observation->retire_worker;
    /* It held without Valgrind, or is not binding, so its failure is not this checker's finding. */
    if (observation->conclusion == AWC_BROKEN)
        observation->conclusion = is_binding(t->definition) ? AWC_CANNOT_CHECK : AWC_HELD;
    judge_accesses(t);
    return !broke_off;
}

static void run_cases(awc_test *t, const char *schedule, bool (*includes)(const awc_case *))
{
    t->observation->conclusion = AWC_HELD;
    awc_run_suite(t, schedule, includes, run_plainly, NULL);
    /* A subject may have no contexts, and a token may name a case of the other kind. */
    if (t->observation->conclusion == AWC_SKIPPED && (includes != is_binding || schedule[0]))
        t->observation->conclusion = AWC_HELD;
}

static void check_accesses(awc_test *t, const char *schedule)
{
    run_cases(t, schedule, is_binding);
    if (t->observation->conclusion == AWC_HELD && !broke_off)
        run_cases(t, schedule, is_about_contexts);
}

/* Only what a second pass loses counts, so that a pool which hides its pointers is no leak. */
static void check_for_growth(awc_test *t, bool (*includes)(const awc_case *))
{
    awc_observation *observation = t->observation;
    unsigned long lost[2], unused = 0;
    for (int pass = 0; pass < 2; pass++) {
        run_cases(t, "", includes);
        if (observation->conclusion == AWC_HELD && broke_off && includes == is_binding) {
            observation->conclusion = AWC_CANNOT_CHECK;
            snprintf(observation->summary, sizeof observation->summary,
                     "a method never finished, so leaks cannot be told");
        }
        if (observation->conclusion != AWC_HELD || broke_off)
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
        awc_observation_reset(observation, observation->rule);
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
        .judge_schedule = judge_schedule,
        .stress = {.rounds = 1, .judge = judge_accesses},
    };
    const awc_task_type *type = t->subject->host_data;
    if (type->set_pooling)
        type->set_pooling(false);
    begin_report();

    own_rule = t->definition->rule;
    if (own_rule == AWC_RULE_races_are_memory_safe) {
        awc_run_all_races(t, schedule, &plan);
        return;
    }
    awc_note_real_run("it may have started threads");
    if (own_rule == AWC_RULE_no_invalid_access) {
        check_accesses(t, schedule);
    } else {
        check_for_growth(t, is_binding);
        if (t->observation->conclusion == AWC_HELD && !broke_off && awc_has(t, AWC_CONTEXT))
            check_for_growth(t, is_about_contexts);
    }
    t->observation->retire_worker |= broke_off;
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
