#include "config/config.h"
#include "verdict/baseline.h"

#include <criterion/criterion.h>

#define MARK "baseline: \"a.dll\""
#define WAIVER "resume-is-inline: \"Baseline: Lost \\\"x\\\".\""

static const awc_rule *trait(void)
{
    return &awc_rules[AWC_RULE_second_read];
}

static awc_results *results_of(const char *name, const char *value)
{
    awc_results *results = awc_results_new();
    awc_subject_result *subject = awc_results_add_subject(results, name, "a.dll", NULL);
    /* A finding of a trait has no reach, which keeps these files short. */
    awc_subject_add_finding(subject, &awc_rules[AWC_RULE_resume_is_inline])->summary =
        g_strdup("Lost \"x\".");
    awc_result result = {.rule = trait(), .value = g_strdup(value)};
    g_array_append_vals(subject->results, &result, value != NULL);
    return results;
}

/* The new text, or the error. */
static char *record(const char *before, const char *name, const char *value)
{
    GString *text = g_string_new(before);
    GError *error = NULL;
    awc_baseline_counts counts;
    awc_results *results = results_of(name, value);
    bool recorded = awc_baseline_record("a.yaml", text, results, &counts, &error);
    awc_results_free(results);
    cr_assert(recorded || g_str_equal(text->str, before));
    return recorded ? g_string_free(text, FALSE) : error->message;
}

static void expect_edit(const char *before, const char *after)
{
    cr_expect_str_eq(record(before, "A", NULL), after, "got:\n%s", record(before, "A", NULL));
    cr_expect_str_eq(record(after, "A", NULL), after);
}

Test(baseline, starts_a_file)
{
    expect_edit("", "subjects:\n  \"A\":\n    " MARK "\n    waive:\n      " WAIVER "\n");
    expect_edit("# ours",
                "# ours\nsubjects:\n  \"A\":\n    " MARK "\n    waive:\n      " WAIVER "\n");
    expect_edit("subjects: {} # none\n",
                "subjects: # none\n  \"A\":\n    " MARK "\n    waive:\n      " WAIVER "\n");
}

Test(baseline, keeps_comments_indentation_and_line_endings)
{
    expect_edit(
        "\xef\xbb\xbfsubjects:\r\n    A: # é\r\n        claims:\r\n        - eager # why\r\n"
        "\r\n    # about B\r\n    B:\r\n",
        "\xef\xbb\xbfsubjects:\r\n    A: # é\r\n        claims:\r\n        - eager # why\r\n"
        "        " MARK "\r\n        waive:\r\n            " WAIVER "\r\n"
        "\r\n    # about B\r\n    B:\r\n");
}

Test(baseline, writes_flow_into_flow)
{
    expect_edit("subjects: {É: {}, A: {claims: [eager]}}\n",
                "subjects: {É: {}, A: {" MARK ", waive: {" WAIVER "}, claims: [eager]}}\n");
}

Test(baseline, leaves_a_waiver_alone)
{
    const char *text = "subjects:\n  '*':\n    " MARK "\n    waive: {resume-is-inline: ours}\n";
    expect_edit(text, text);
}

Test(baseline, replaces_a_changed_trait)
{
    const char *const *values = trait()->values;
#define WITH_TRAIT                                                                                 \
    "subjects:\n  A:\n    " MARK                                                                   \
    "\n    traits:\n      second-read: \"%s\" # seen\n    waive:\n      " WAIVER "\n"
    cr_expect_str_eq(record(g_strdup_printf(WITH_TRAIT, values[0]), "A", values[1]),
                     g_strdup_printf(WITH_TRAIT, values[1]));
    char *mixed = g_strdup_printf("%s (struct), %s (class)", values[0], values[1]);
    cr_expect_str_eq(record(g_strdup_printf(WITH_TRAIT, values[0]), "A", mixed),
                     g_strdup_printf(WITH_TRAIT, mixed));
}

Test(baseline, will_not_edit_what_others_share)
{
    const char *text = "subjects:\n  B: &both\n    claims: [eager]\n  A: *both\n";
    cr_expect(strstr(record(text, "A", NULL), "a.yaml:4: left as it is"));
    cr_expect(g_str_has_prefix(record(text, "C", NULL), text));
}

static void add_choice(GString *text, GRand *random, const char *const *choices)
{
    g_string_append(text,
                    choices[g_rand_int_range(random, 0, (int)g_strv_length((char **)choices))]);
}

#define ADD_ONE_OF(...) add_choice(text, random, (const char *const[]){__VA_ARGS__, NULL})

static GString *random_file(GRand *random)
{
    GString *text = g_string_new(NULL);
    ADD_ONE_OF("", "# top é\n", "---\n", "\xef\xbb\xbf");
    ADD_ONE_OF("subjects:\n", "Subjects:   # kept\n\n");
    ADD_ONE_OF("", "  Z:\n    exclude: >\n      folded\n      text\n\n", "  Z: {}\n");
    ADD_ONE_OF("  A:\n", "  'A':  # kept\n");
    ADD_ONE_OF("", "    claims:\n      - eager\n", "    claims: [eager,\n      stack-safe]\n");
    ADD_ONE_OF("", "    waive:\n", "    waive: {}\n", "    traits:  # kept\n",
               "    waive:\n      start-is-eager: |\n        kept\n", "    waive: {\n    }\n",
               "    waive: {start-is-eager: 漢字}\n");
    ADD_ONE_OF("", "\n  # kept\n", "  B:\n    exclude: x", "...\n");
    if (g_rand_boolean(random))
        g_string_replace(text, "\n", "\r\n", 0);
    return text;
}

Test(baseline, any_layout_gains_the_settings_and_keeps_its_comments)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *names[] = {"A", "New<T, \"é\">: #\n"};
    for (int round = 0; round < 1000; round++) {
        g_autoptr(GString) before = random_file(random);
        const char *name = names[round % 2];
        g_autoptr(GString) after = g_string_new(record(before->str, name, trait()->values[0]));
        awc_config *config = awc_config_parse("a.yaml", after, NULL);
        cr_assert_not_null(config, "%s\nbecame\n%s", before->str, after->str);
        cr_assert_str_eq(awc_config_waiver(config, name, "resume-is-inline"),
                         "Baseline: Lost \"x\".");
        cr_assert_str_eq(awc_config_trait(config, name, "second-read"), trait()->values[0]);
        cr_assert_eq(awc_config_claims(config, "A", "eager"), !!strstr(before->str, "claims"));
        cr_assert_eq(g_string_replace(before, "kept", "", 0),
                     g_string_replace(after, "kept", "", 0));
        awc_config_free(config);
    }
}

static awc_config *record_many(GString *text, unsigned count, const char *value_of_last)
{
    awc_results *results = awc_results_new();
    for (unsigned i = 0; i < count; i++) {
        char *name = g_strdup_printf("Acme.Job%u<T>", i);
        g_ptr_array_extend_and_steal(
            results->subjects,
            results_of(name, i + 1 == count ? value_of_last : "refused")->subjects);
    }
    GError *error = NULL;
    cr_assert(awc_baseline_record("a.yaml", text, results, &(awc_baseline_counts){0}, &error), "%s",
              error->message);
    return awc_config_parse("a.yaml", text, NULL);
}

Test(baseline, says_once_what_subjects_share_and_lets_one_of_them_change)
{
    GString *text = g_string_new("");
    record_many(text, 8, "refused");
    cr_expect_eq(g_strv_length(g_strsplit(text->str, WAIVER, -1)) - 1, 1, "%s", text->str);

    awc_config *config = record_many(text, 8, "same-outcome");
    cr_expect_str_eq(awc_config_trait(config, "Acme.Job6<T>", trait()->id), "refused");
    cr_expect_str_eq(awc_config_trait(config, "Acme.Job7<T>", trait()->id), "same-outcome");
    cr_expect_null(awc_config_waiver(config, "Acme.Job8<T>", "resume-is-inline"));
    cr_expect_null(((awc_config_entry *)config->entries->pdata[0])->baseline);
}

Test(baseline, splits_a_group_that_is_too_long_for_a_key)
{
    GString *text = g_string_new("");
    record_many(text, 300, "refused");
    cr_expect_lt(g_strv_length(g_strsplit(text->str, WAIVER, -1)), 12);
}
