/* One configuration for several targets and frameworks. */
#include "verdict/baseline.h"
#include "verdict/judge.h"
#include "verdict/selection.h"

#include <criterion/criterion.h>

static const awc_host_profile host = {"test", 1U << AWC_CHECKER_RULES};

/* Each subject passes one rule. */
static void add_target(GPtrArray *targets, const char *name, const char *framework,
                       const char *subjects)
{
    awc_target_facts *target = awc_target_facts_new(name);
    target->framework = g_strdup(framework);
    g_ptr_array_add(targets, target);
    for (char **subject = g_strsplit(subjects, " ", -1); *subject; subject++) {
        awc_description *about = g_new0(awc_description, 1);
        g_strlcpy(about->name, *subject, sizeof about->name);
        awc_fact held = {.rule = AWC_RULE_body_starts_once, .conclusion = AWC_HELD};
        g_array_append_val(awc_target_facts_add(target, &host, about)->facts, held);
    }
}

static awc_results *judge(const GPtrArray *targets, const char *yaml, bool takes_baseline)
{
    awc_policy policy = {awc_config_parse("awaitcheck.yaml", g_string_new(yaml), NULL),
                         .takes_baseline = takes_baseline};
    cr_assert_not_null(policy.config, "%s", yaml);
    policy.selected[AWC_RULE_body_starts_once] = true;
    awc_select_subjects(&policy, targets);
    return awc_judge(targets, &policy);
}

static awc_results *judge_one(const char *target, const char *framework, const char *subjects,
                              const char *yaml)
{
    GPtrArray *targets = g_ptr_array_new();
    add_target(targets, target, framework, subjects);
    return judge(targets, yaml, false);
}

Test(sharing, only_an_entry_that_seems_meant_for_this_target_gets_a_warning)
{
    static const struct {
        const char *target, *pattern;
        unsigned warnings;
    } rows[] = {
        {"bin/Acme.dll", "Other.Job<T>", 0}, {"bin/Acme.dll", "Acme.Lock", 0},
        {"bin/Acme.dll", "Other.*", 0},      {"bin/Acme.dll", "Acme.Jbo<T>", 1},
        {"bin/Acme.dll", "acme.Job<T>", 1},  {"bin/Acme.dll", "Job", 1},
        {"bin/Acme.dll", "Acme.Job`1", 1},   {"Acme.csproj", "Acme.Lock", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        char *yaml = g_strdup_printf("subjects: {'%s': {claims: [eager]}}", rows[i].pattern);
        cr_expect_eq(judge_one(rows[i].target, NULL, "Acme.Job<T>", yaml)->warnings->len,
                     rows[i].warnings, "%s", yaml);
    }
    cr_expect_eq(
        judge_one("Lib1.dll", NULL, "Lib1.Job",
                  "subjects: {Lib1.Job: {claims: [single-threaded]}, Lib2.Job: {claims: [eager]}}")
            ->warnings->len,
        0);
}

Test(sharing, a_baseline_is_missed_only_by_its_own_library)
{
    const char *yaml = "subjects: {Acme.Job: {baseline: Acme.csproj}}";

    cr_expect_eq(judge_one("bin/Other.dll", NULL, "Other.Job", yaml)->exit_status, 0);
    cr_expect_eq(judge_one("bin/Acme.dll", NULL, "Acme.Renamed", yaml)->exit_status, 3);
}

Test(sharing, a_subject_that_one_framework_lacks_is_missed_only_in_the_others)
{
    GPtrArray *targets = g_ptr_array_new();
    add_target(targets, "Acme.csproj", "net8.0", "Job Stream");
    add_target(targets, "Acme.csproj", "net48", "Job");
    GString *yaml = g_string_new("");
    cr_assert(awc_baseline_record("awaitcheck.yaml", yaml, judge(targets, "", true),
                                  &(awc_baseline_counts){0}, NULL));

    cr_expect_eq(judge_one("Acme.dll", "net48", "Job", yaml->str)->exit_status, 0);
    cr_expect_eq(judge_one("Acme.dll", "net8.0", "Job Stream", yaml->str)->exit_status, 0);
    cr_expect_eq(judge_one("Acme.dll", "net8.0", "Job", yaml->str)->exit_status, 3);
}
