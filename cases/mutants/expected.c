#include "expected.h"

GArray *read_expectations(const char *folder)
{
    g_autofree char *path =
        g_build_filename(AWC_SOURCE_DIR, "cases", "mutants", folder, "expected.tsv", NULL);
    g_autofree char *content = read_file(path);

    GArray *rows = g_array_new(FALSE, FALSE, sizeof(expectation));
    g_auto(GStrv) lines = g_strsplit(content, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!**line || **line == '#')
            continue;
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 4);
        cr_assert_geq(g_strv_length(fields), 3, "%s: too few fields in: %s", path, *line);
        expectation row = {g_intern_string(fields[0]), g_intern_string(fields[1]),
                           g_intern_string(fields[2]), g_intern_string(fields[3] ? fields[3] : "")};
        cr_assert(*row.text || !expects_finding(&row), "%s: no message in: %s", path, *line);
        g_array_append_val(rows, row);
    }
    return rows;
}

bool expects_finding(const expectation *row)
{
    return g_str_equal(row->verdict, "fail") || g_str_equal(row->verdict, "deviates");
}

static bool mentions(json_t *json, const char *text)
{
    if (json_is_string(json))
        return strstr(json_string_value(json), text) != NULL;
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (mentions(json_array_get(json, i), text))
            return true;
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        if (mentions(json_object_iter_value(at), text))
            return true;
    }
    return false;
}

static void check_row(json_t *subject, const expectation *row)
{
    json_t *result = subject_result(subject, row->rule);
    json_t *finding = subject_finding(subject, row->rule);
    const char *verdict = member_text(result, "verdict");
    const char *got = g_str_equal(verdict, "trait") ? member_text(result, "value") : verdict;

    cr_expect_str_eq(got, row->verdict, "%s: %s is %s, not %s", row->subject, row->rule, got,
                     row->verdict);
    cr_expect(mentions(finding ? finding : result, row->text), "%s: %s lacks \"%s\": %s",
              row->subject, row->rule, row->text,
              finding ? member_text(finding, "summary") : json_dumps(result, 0));
}

static void check_subject(json_t *subject, GArray *rows, GHashTable *seen)
{
    const char *name = member_text(subject, "name");
    g_autoptr(GHashTable) expected = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < rows->len; i++) {
        const expectation *row = &g_array_index(rows, expectation, i);
        if (!g_str_equal(row->subject, name))
            continue;
        g_hash_table_add(seen, (char *)row->subject);
        if (expects_finding(row))
            g_hash_table_add(expected, (char *)row->rule);
        check_row(subject, row);
    }
    cr_expect(g_hash_table_contains(seen, name), "%s has no row in expected.tsv", name);

    json_t *findings = json_object_get(subject, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        const char *rule = member_text(finding, "rule");
        cr_expect(g_hash_table_contains(expected, rule), "%s: unexpected finding %s: %s", name,
                  rule, member_text(finding, "summary"));
    }
}

/* Runs these subjects with these rules. An empty list means all. */
static cli_result run_some(const char *const *arguments, char **subjects, char **rules)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, AWAITCHECK, "run", "--format", "json", NULL);
    g_strv_builder_addv(command, (const char **)arguments);
    for (; *subjects; subjects++)
        g_strv_builder_add_many(command, "--type", *subjects, NULL);
    for (; *rules; rules++)
        g_strv_builder_add_many(command, "--rule", *rules, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    return program_run((const char *const *)argv);
}

/* Each value of `lists` is a list of words, with tabs between them. */
static void add_to_list(json_t *lists, const char *key, const char *word)
{
    const char *list = member_text(lists, key);
    json_object_set_new(lists, key, json_sprintf("%s%s%s", list, *list ? "\t" : "", word));
}

/* For each list of rules, the subjects whose rows name just those. */
static json_t *subjects_by_rules(const char *folder)
{
    g_autoptr(GArray) rows = read_expectations(folder);
    json_t *rules_by_subject = json_object(), *groups = json_object(), *rules = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const expectation *row = &g_array_index(rows, expectation, i);
        add_to_list(rules_by_subject, row->subject, row->rule);
    }
    const char *subject = NULL;
    json_object_foreach(rules_by_subject, subject, rules)
        add_to_list(groups, json_string_value(rules), subject);
    json_decref(rules_by_subject);
    return groups;
}

cli_result run_listed(const char *folder, const char *const *arguments)
{
    char *all[] = {NULL};
    if (is_thorough())
        return run_some(arguments, all, all);

    cli_result joined = {.json = json_pack("{s[]}", "subjects"), .out = "", .err = ""};
    json_t *groups = subjects_by_rules(folder), *subjects = NULL;
    const char *rules = NULL;
    json_object_foreach(groups, rules, subjects)
    {
        cli_result part = run_some(arguments, g_strsplit(json_string_value(subjects), "\t", -1),
                                   g_strsplit(rules, "\t", -1));
        json_array_extend(report_subjects(joined), report_subjects(part));
    }
    json_decref(groups);
    return joined;
}

void expect_mutants(const char *folder, const cli_result *runs, size_t count)
{
    g_autoptr(GArray) rows = read_expectations(folder);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t run = 0; run < count; run++) {
        json_t *subjects = report_subjects(runs[run]);
        cr_expect_gt(json_array_size(subjects), 0);
        for (size_t i = 0; i < json_array_size(subjects); i++)
            check_subject(json_array_get(subjects, i), rows, seen);
    }
    for (guint i = 0; i < rows->len; i++) {
        const expectation *row = &g_array_index(rows, expectation, i);
        bool is_needed = is_thorough() || expects_finding(row);
        cr_expect(!is_needed || g_hash_table_contains(seen, row->subject), "%s is in no report",
                  row->subject);
    }
}
