/* Every rule has a case, and the mutants show that every case can tell right from wrong. */
#include "expected.h"

#include "worker/serve.h"

static GArray *all_rows;

/* `name` is relative to cases/mutants. */
static void read_folder(const char *name)
{
    g_autofree char *path = g_build_filename(AWC_SOURCE_DIR, "cases", "mutants", name, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *entry = NULL; folder && (entry = g_dir_read_name(folder));) {
        if (g_str_equal(entry, "expected.tsv")) {
            g_autoptr(GArray) rows = read_expectations(name);
            g_array_append_vals(all_rows, rows->data, rows->len);
        }
        g_autofree char *child = g_build_filename(name, entry, NULL);
        read_folder(child);
    }
}

static void read_every_folder(void)
{
    all_rows = g_array_new(FALSE, FALSE, sizeof(expectation));
    read_folder(".");
}

TestSuite(coverage, .init = read_every_folder);

/* A NULL value stands for a finding. */
static bool is_expected(const awc_rule *rule, const char *value)
{
    for (guint i = 0; i < all_rows->len; i++) {
        const expectation *row = &g_array_index(all_rows, expectation, i);
        if (g_str_equal(row->rule, rule->id) &&
            (value ? g_str_equal(row->verdict, value) : expects_finding(row)))
            return true;
    }
    return false;
}

Test(coverage, every_rule_has_one_case_or_is_a_diagnosis)
{
    int cases[AWC_RULE_COUNT] = {0};
    for (const awc_case *const *entry = awc_first_case; entry < awc_end_of_cases; entry++)
        cases[(*entry)->rule]++;

    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        int expected = *awc_rules[rule].diagnoses < 0 ? 1 : 0;
        cr_expect_eq(cases[rule], expected, "%s has %d cases", awc_rules[rule].id, cases[rule]);
    }
}

Test(coverage, the_readme_counts_the_rules)
{
    g_autofree char *count = g_strdup_printf(" %d rules", AWC_RULE_COUNT);
    cr_expect(strstr(replaced(read_file(AWC_SOURCE_DIR "/README.md"), "\n", " "), count),
              "README.md does not say%s", count);
}

Test(coverage, every_variant_fits_into_a_reach)
{
    for (const awc_case *const *entry = awc_first_case; entry < awc_end_of_cases; entry++)
        cr_expect_leq((*entry)->variants, AWC_MAX_VARIANTS, "%s", awc_rules[(*entry)->rule].id);
}

Test(coverage, no_breach_is_named_by_two_rules)
{
    unsigned named = 0;
    for (const awc_rule *rule = awc_rules; rule < awc_rules + AWC_RULE_COUNT; rule++) {
        cr_expect_eq(named & rule->breaches, 0, "%s", rule->id);
        named |= rule->breaches;
    }
    cr_expect(named & 1U << AWC_BREACH_GENERAL);
}

Test(coverage, every_must_and_should_rule_catches_a_mutant)
{
    for (const awc_rule *rule = awc_rules; rule < awc_rules + AWC_RULE_COUNT; rule++)
        cr_expect(rule->level == AWC_TRAIT || is_expected(rule, NULL), "%s has no mutant",
                  rule->id);
}

Test(coverage, every_value_of_every_trait_is_seen)
{
    for (const awc_rule *rule = awc_rules; rule < awc_rules + AWC_RULE_COUNT; rule++) {
        for (const char *const *value = rule->values; value && *value; value++)
            cr_expect(is_expected(rule, *value), "no mutant has %s = %s", rule->id, *value);
    }
}

Test(coverage, no_design_choice_blocks_a_must_rule_or_a_trait)
{
    for (const awc_rule *rule = awc_rules; rule < awc_rules + AWC_RULE_COUNT; rule++) {
        for (const int *needed = rule->prerequisites; *needed >= 0; needed++) {
            cr_expect(rule->level == AWC_SHOULD || awc_rules[*needed].level != AWC_SHOULD,
                      "%s needs the should rule %s", rule->id, awc_rules[*needed].id);
        }
    }
}
