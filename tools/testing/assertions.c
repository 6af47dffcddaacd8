#include "assertions.h"

void expect_words(const char *text, const char *words)
{
    cr_expect(strstr(text, words), "no \"%s\" in:\n%s", words, text);
}

void assert_status(cli_result run, int status)
{
    if (run.status == status)
        return;
    /* Criterion cuts a long message short. */
    json_t *subjects = json_object_get(run.json, "subjects");
    for (size_t i = json_array_size(subjects); i-- > 0;) {
        json_t *subject = json_array_get(subjects, i);
        json_object_del(subject, "results");
        if (!status && g_str_equal(member_text(subject, "verdict"), "pass"))
            json_array_remove(subjects, i);
    }
    cr_assert_fail("status %d: %s%.6000s", run.status, run.err,
                   run.json ? json_dumps(run.json, JSON_COMPACT) : run.out);
}

void assert_error(cli_result run, const char *words)
{
    assert_status(run, 2);
    expect_words(run.err, words);
    cr_assert_eq(strcspn(run.err, "\n") + 1, strlen(run.err), "not one line: %s", run.err);
}

void assert_refused(cli_result run, const char *words)
{
    assert_error(run, words);
    cr_assert_str_empty(run.out, "a report beside \"%s\": %.3000s", words, run.out);
}

static void assert_result(cli_result run, const char *subject, const char *rule, const char *member,
                          const char *expected)
{
    json_t *result = subject_result(report_subject(run, subject), rule);
    cr_assert_str_eq(member_text(result, member), expected, "%s: %s", subject,
                     json_dumps(result, 0));
}

void assert_verdict(cli_result run, const char *subject, const char *rule, const char *verdict)
{
    assert_result(run, subject, rule, "verdict", verdict);
}

void assert_trait(cli_result run, const char *subject, const char *rule, const char *value)
{
    assert_result(run, subject, rule, "value", value);
}

void assert_passes(cli_result run, const char *subject)
{
    json_t *report = report_subject(run, subject);
    cr_assert_str_eq(member_text(report, "verdict"), "pass", "%s: %s %.3000s",
                     member_text(report, "name"), json_dumps(json_object_get(report, "gaps"), 0),
                     json_dumps(json_object_get(report, "findings"), 0));
}

void assert_incomplete(cli_result run, const char *subject, const char *words)
{
    json_t *report = report_subject(run, subject);
    g_autofree char *gaps = json_dumps(json_object_get(report, "gaps"), 0);
    cr_assert_str_eq(member_text(report, "verdict"), "incomplete", "%s: %s", subject,
                     json_dumps(json_object_get(report, "findings"), 0));
    expect_words(gaps, words);
}

json_t *assert_one_failure(cli_result run, const char *subject, const char *rule, const char *words)
{
    json_t *report = report_subject(run, subject);
    json_t *finding = subject_finding(report, rule);
    g_autofree char *all = json_dumps(json_object_get(report, "findings"), JSON_COMPACT);
    cr_assert(finding && subject_count_findings(report, "fail") == 1, "%s: %.3000s", subject, all);
    cr_assert_str_eq(member_text(finding, "verdict"), "fail");
    expect_words(member_text(finding, "summary"), words);
    return finding;
}

void expect_placed_at(json_t *finding, const char *words)
{
    json_t *location = json_object_get(finding, "location");
    json_int_t line = json_integer_value(json_object_get(location, "line"));
    cr_assert_gt(line, 0, "no line: %s", member_text(finding, "summary"));

    g_autofree char *source = read_file(member_text(location, "file"));
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    cr_assert_leq(line, g_strv_length(lines));
    expect_words(lines[line - 1], words);
}

void expect_preemptions(cli_result run, const char *subject, unsigned count)
{
    json_t *finding = json_array_get(json_object_get(report_subject(run, subject), "findings"), 0);
    cr_assert_not_null(finding, "%s has no finding", subject);
    g_autofree char *trace = json_dumps(json_object_get(finding, "trace"), JSON_COMPACT);
    g_auto(GStrv) parts = g_strsplit(trace, "is preempted", -1);
    cr_expect_eq(g_strv_length(parts) - 1, count, "%s: %s", subject, trace);
}

void expect_replay_alike(const char *target, json_t *finding)
{
    cli_result replay = CLI_JSON(target, "--replay", member_text(finding, "replay"));
    json_t *again = sole_finding(report_subject(replay, NULL));
    cr_expect_str_eq(member_text(again, "summary"), member_text(finding, "summary"));
    cr_expect(json_equal(json_object_get(again, "trace"), json_object_get(finding, "trace")),
              "the trace differs: %s", member_text(finding, "replay"));
}
