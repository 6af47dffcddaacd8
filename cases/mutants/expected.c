#include "expected.h"

#include <criterion/criterion.h>

GArray *read_expectations(const char *folder)
{
    g_autofree char *path =
        g_build_filename(AWC_SOURCE_DIR, "cases", "mutants", folder, "expected.tsv", NULL);
    g_autofree char *content = NULL;
    cr_assert(g_file_get_contents(path, &content, NULL, NULL), "cannot read %s", path);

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

static char *rules_of(GArray *rows, const char *subject)
{
    GString *rules = g_string_new("");
    for (guint i = 0; i < rows->len; i++) {
        const expectation *row = &g_array_index(rows, expectation, i);
        if (g_str_equal(row->subject, subject))
            g_string_append_printf(rules, "%s%s", rules->len ? " " : "", row->rule);
    }
    return g_string_free(rules, FALSE);
}

/* With no rules, it runs everything. */
static cli_result run_with(const char *const *arguments, GArray *rows, const char *rules)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, AWC_BUILD_DIR "/bin/awaitcheck", "run", "--format", "json",
                            NULL);
    g_strv_builder_addv(command, (const char **)arguments);
    for (char **rule = g_strsplit(rules, " ", -1); *rule; rule++)
        g_strv_builder_add_many(command, "--rule", *rule, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const char *subject = g_array_index(rows, expectation, i).subject;
        if (g_str_equal(rules_of(rows, subject), rules))
            g_strv_builder_add_many(command, "--type", subject, NULL);
    }
    return program_run((const char *const *)g_strv_builder_end(command));
}

cli_result run_listed(const char *folder, const char *const *arguments)
{
    g_autoptr(GArray) rows = read_expectations(folder);
    if (is_thorough())
        return run_with(arguments, rows, "");
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    cli_result all = {.json = json_pack("{s[]}", "subjects"), .out = "", .err = ""};
    for (guint i = 0; i < rows->len; i++) {
        char *rules = rules_of(rows, g_array_index(rows, expectation, i).subject);
        if (!g_hash_table_add(done, rules))
            continue;
        cli_result part = run_with(arguments, rows, rules);
        cr_assert_not_null(part.json, "no report: %s", part.err);
        json_array_extend(json_object_get(all.json, "subjects"),
                          json_object_get(part.json, "subjects"));
    }
    return all;
}

void expect_mutants(const char *folder, const cli_result *runs, size_t count)
{
    g_autoptr(GArray) rows = read_expectations(folder);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t run = 0; run < count; run++) {
        cr_assert_not_null(runs[run].json, "no report: %s", runs[run].err);
        json_t *subjects = json_object_get(runs[run].json, "subjects");
        cr_expect_gt(json_array_size(subjects), 0);
        for (size_t i = 0; i < json_array_size(subjects); i++)
            check_subject(json_array_get(subjects, i), rows, seen);
    }
    for (guint i = 0; i < rows->len; i++) {
        const char *name = g_array_index(rows, expectation, i).subject;
        bool is_needed = is_thorough() || expects_finding(&g_array_index(rows, expectation, i));
        cr_expect(!is_needed || g_hash_table_contains(seen, name), "%s is in no report", name);
    }
}

void expect_placed_at(json_t *finding, const char *words)
{
    json_t *location = json_object_get(finding, "location");
    json_int_t line = json_integer_value(json_object_get(location, "line"));
    g_autofree char *source = NULL;
    cr_assert(line > 0 && g_file_get_contents(member_text(location, "file"), &source, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    cr_assert_leq(line, g_strv_length(lines));
    cr_expect_not_null(strstr(lines[line - 1], words), "no \"%s\" in: %s", words, lines[line - 1]);
}
