/* A baseline of one defect hides no other: add a second, and the run fails, unless the baseline
 * names that defect's rule as one that cannot run. AWAITCHECK_DEFECT_PAIRS makes it longer. */
#include "expected.h"

#include <stdio.h>

#define COMBINED "--checkers", "rules", "--type", "combined", MUTANTS

static GPtrArray *defects(void)
{
    GArray *rows = read_expectations("native");
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        if (expects_finding(&g_array_index(rows, expectation, i)))
            g_ptr_array_add(found, &g_array_index(rows, expectation, i));
    }
    return found;
}

static bool can_be_combined(void)
{
    return json_array_size(
        json_object_get(CLI_JSON("--rule", "builder-members", COMBINED).json, "subjects"));
}

static bool names_as_blocked(const char *rule)
{
    g_autofree char *line = g_strdup_printf(" %s: \"blocked", rule);
    return strstr(read_file("awaitcheck.yaml"), line) != NULL;
}

Test(baseline, hides_no_second_defect)
{
    unsigned pairs = rounds_from("AWAITCHECK_DEFECT_PAIRS", 15);
    unsigned failed = 0, named = 0;
    GPtrArray *all = defects();
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (unsigned tried = 0; tried < pairs;) {
        const expectation *first = all->pdata[g_rand_int_range(random, 0, (gint32)all->len)];
        const expectation *second = all->pdata[g_rand_int_range(random, 0, (gint32)all->len)];
        g_autofree char *both = g_strjoin(" ", first->subject, second->subject, NULL);
        g_setenv("DEFECTS", both, TRUE);
        if (g_str_equal(first->subject, second->subject) || !can_be_combined())
            continue;
        tried++;
        test_file("awaitcheck.yaml", "");
        g_setenv("DEFECTS", first->subject, TRUE);
        cr_assert_eq(CLI("baseline", COMBINED).status, 0, "%s", first->subject);
        cr_expect_eq(CLI("run", COMBINED).status, 0, "%s fails its own baseline", first->subject);

        g_setenv("DEFECTS", both, TRUE);
        int status = CLI("run", COMBINED).status;

        failed += status == 1;
        named += status != 1 && names_as_blocked(second->rule);
        cr_expect(status == 1 || names_as_blocked(second->rule), "%s gives status %d", both,
                  status);
    }
    printf("Of %u pairs %u failed, and in %u the second rule was named as blocked.\n", pairs,
           failed, named);
    cr_expect_gt(failed, named);
}
