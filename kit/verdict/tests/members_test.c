/* The member at which a finding with no line of its own is placed. */
#include "verdict/blame.h"
#include "verdict/trace.h"

#include <criterion/criterion.h>

static const awc_location members[AWC_MAX_MEMBERS] = {
    {"job.c", 10, "AwaitUnsafeOnCompleted"},
    {"job.c", 20, "AwaitOnCompleted"},
    {"job.c", 30, "SetException"},
    {"job.c", 40, "GetResult"},
    {"job.c", 50, "SetResult"},
    {"job.c", 60, "Source.SetException"},
    {"job.c", 70, "overload-1"},
};

/* `steps` has the member of each. */
static awc_finding blamed(int rule, const char *steps, int own_line)
{
    awc_finding finding = {&awc_rules[rule], .trace = g_array_new(FALSE, TRUE, sizeof(awc_event))};
    if (own_line)
        finding.location = (awc_location){"job.c", own_line};
    for (char **step = g_strsplit(steps, " ", -1); *step; step++) {
        awc_event event = {0};
        g_strlcpy(event.member, *step, sizeof event.member);
        g_array_append_val(finding.trace, event);
    }
    awc_assign_blame(&finding, members);
    return finding;
}

Test(members, a_finding_is_placed_as_the_table_says)
{
    static const struct {
        int rule;
        const char *steps;
        int own_line, line;
    } rows[] = {
        {AWC_RULE_locals_survive, "", 0, 10},
        {AWC_RULE_locals_survive, "AwaitUnsafeOnCompleted AwaitOnCompleted GetResult", 0, 20},
        {AWC_RULE_locals_survive, "AwaitOnCompleted", 99, 99},
        {AWC_RULE_late_throw_is_captured, "Source.SetException GetResult", 0, 60},
        {AWC_RULE_result_fidelity, "Source.SetResult GetResult", 0, 40},
        {AWC_RULE_items_arrive_once, "overload-1 overload-2", 0, 70},
        {AWC_RULE_builder_attribute, "", 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        awc_finding finding = blamed(rows[i].rule, rows[i].steps, rows[i].own_line);
        cr_expect_eq(finding.location.line, rows[i].line, "row %zu", i);
        cr_expect_eq(finding.is_at_member, rows[i].line != rows[i].own_line, "row %zu", i);
    }
}

Test(members, the_trace_has_the_lines_of_the_rules_other_members)
{
    awc_finding finding =
        blamed(AWC_RULE_same_exception_object, "AwaitOnCompleted SetException GetResult", 0);
    const awc_event *steps = awc_trace_start(finding.trace);

    cr_expect_eq(finding.location.line, 40);
    cr_expect_eq(steps[0].location.line, 0);
    cr_expect_eq(steps[1].location.line, 30);
    cr_expect_eq(steps[2].location.line, 0);

    steps = awc_trace_start(blamed(AWC_RULE_result_fidelity, "SetResult GetResult", 0).trace);
    cr_expect_eq(steps[1].location.line, 40);
    steps = awc_trace_start(blamed(AWC_RULE_result_fidelity, "SetResult GetResult", 99).trace);
    cr_expect_eq(steps[0].location.line, 50);
    cr_expect_eq(steps[1].location.line, 0);
    steps = awc_trace_start(blamed(AWC_RULE_items_arrive_once, "overload-1 GetResult", 0).trace);
    cr_expect_eq(steps[0].location.line, 70);
}

Test(members, the_rules_name_only_those_that_the_spec_lists)
{
    g_autofree char *page = NULL;
    cr_assert(g_file_get_contents(AWC_SOURCE_DIR "/spec/README.md", &page, NULL, NULL));
    for (const awc_rule *rule = awc_rules; rule < awc_rules + AWC_RULE_COUNT; rule++) {
        for (const char *const *name = rule->member; *name; name++)
            cr_expect(strstr(strstr(page, "## Members"), g_strdup_printf("`%s`", *name)), "%s: %s",
                      rule->id, *name);
    }
}
