#include "sample.h"
#include "testing/cli.h"

static cli_result parsed(awc_report_fn *report, const awc_results *results)
{
    cli_result run = {.out = render(report, results), .err = ""};
    run.json = json_loads(run.out, 0, NULL);
    cr_assert_not_null(run.json);
    return run;
}

static char *member(json_t *object, const char *name)
{
    return json_dumps(json_object_get(object, name), JSON_COMPACT | JSON_ENCODE_ANY);
}

Test(json, has_the_findings_and_the_results)
{
    cli_result run = parsed(awc_report_json, sample_results(AWKWARD));
    cr_expect_str_eq(member(run.json, "schema"), "1");
    json_t *job = report_subject(run, "Acme.Job<T>");
    json_t *lost = subject_finding(job, "task-exists-before-copy");
    cr_expect_str_eq(member(lost, "machines"), "[\"struct\"]");
    cr_expect_str_eq(member_text(lost, "replay"), "1s.13");
    expect_words(
        member(lost, "trace"),
        "{\"kind\":\"copy\",\"text\":\"Await\",\"thread\":0,\"copy\":\"stack\",\"state\":0}");
    cr_expect_str_eq(member_text(subject_result(job, "locals-survive"), "blocked_by"),
                     "task-exists-before-copy");
    cr_expect_str_eq(member_text(subject_result(job, "second-read"), "value"), "same");
    cr_expect_str_eq(member(subject_result(job, "body-starts-once"), "evidence"),
                     "{\"coverage\":\"bounded\",\"schedules\":120,\"note\":\"3 preemptions\"}");

    json_t *odd = subject_finding(report_subject(run, AWKWARD), "locals-survive");
    cr_expect_str_eq(member_text(odd, "summary"), AWKWARD);
    cr_expect_str_eq(member(odd, "machines"), "[\"struct\",\"class\"]");
    cr_expect_str_eq(member(odd, "through_source"), "true");
}

static json_t *sarif_results(const awc_results *results)
{
    json_t *findings = NULL;
    json_unpack(parsed(awc_report_sarif, results).json, "{s:[{s:o}]}", "runs", "results",
                &findings);
    return findings;
}

Test(sarif, has_places_and_flows_and_no_alert_for_a_waiver)
{
    cli_result run = parsed(awc_report_sarif, sample_results(AWKWARD));
    json_t *findings = sarif_results(sample_results(AWKWARD));
    cr_assert_eq(json_array_size(findings), 4);
    for (size_t i = 0; i < json_array_size(findings); i++)
        expect_words(member(json_array_get(findings, i), "locations"), "\"uri\":");
    json_t *race = json_array_get(findings, 2);
    expect_words(member(race, "locations"), "\"uri\":\"kit/report/tests/sample.c\"");
    expect_words(member(race, "locations"), "\"startLine\":12");
    expect_words(member(race, "codeFlows"), "\"thread 2\",\"locations\":[{\"executionOrder\":2");
    expect_no_words(json_dumps(findings, 0), "start-is-eager");
    expect_words(run.out, "start-is-eager is waived: Cold on purpose.");
    expect_words(member(json_array_get(findings, 1), "message"), "{{0}}[a\\\\](b)");
}

static const char *github_fingerprint(const awc_results *results, size_t index)
{
    json_t *finding = json_array_get(sarif_results(results), index);
    return member_text(json_object_get(finding, "partialFingerprints"), "primaryLocationLineHash");
}

Test(sarif, an_alert_stays_the_same_when_its_line_its_words_and_its_frameworks_change)
{
    awc_results *results = sample_results("odd");
    const char *before = github_fingerprint(results, 2);
    sample_finding(results, 0, 1)->location.line = 40;
    sample_finding(results, 0, 1)->summary = "Other words.";
    g_ptr_array_add(((awc_subject_result *)results->subjects->pdata[0])->frameworks, "net8.0");

    cr_expect_str_eq(github_fingerprint(results, 2), before);
    cr_expect_str_neq(github_fingerprint(results, 0), before);
}

Test(msbuild, each_finding_is_one_line_with_its_place_and_rule)
{
    char *text = render(awc_report_msbuild, sample_results(AWKWARD));
    expect_words(text, "/tests/sample.c(12,1): error no-lock-around-continuation: Acme.Job<T>: ");
    expect_words(text, "\nawaitcheck : warning late-subscriber-is-queued: ");
    expect_words(text, ": error incomplete: Acme.Job<T>: Valgrind is missing.\n");
    expect_no_words(text, "start-is-eager");
    cr_expect_eq(g_strv_length(g_strsplit(text, "\n", -1)), 8 + 1, "%s", text);
}

Test(findings, two_under_one_rule_stay_apart)
{
    awc_results *results = sample_results("odd");
    awc_finding *second =
        awc_subject_add_finding(results->subjects->pdata[0], sample_finding(results, 0, 1)->rule);
    second->verdict = AWC_VERDICT_FAIL;
    second->summary = g_strdup("The subscriber ran twice.");
    expect_words(render(awc_report_html, results), "id=\"s0-no-lock-around-continuation-2\"");
    json_t *findings = sarif_results(results);
    g_autoptr(GHashTable) fingerprints = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(findings); i++)
        g_hash_table_add(fingerprints,
                         (char *)member(json_array_get(findings, i), "partialFingerprints"));
    cr_expect_eq(g_hash_table_size(fingerprints), 5);
}

Test(gaps, every_format_shows_them_accepted_or_not)
{
    awc_report_fn *const formats[] = {
        awc_report_text, awc_report_json, awc_report_junit,          awc_report_sarif,
        awc_report_html, awc_report_tsv,  awc_report_github_summary, awc_report_msbuild};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        char *report = render(formats[i], sample_results("odd"));
        expect_words(report, "Valgrind is missing");
        expect_words(report, "Only sampled");
    }
}

Test(tsv, no_cell_starts_as_a_formula_does)
{
    for (const char *start = "=+-@\""; *start; start++) {
        char *table = render(awc_report_tsv, sample_results(g_strdup_printf("%cSUM(A1)", *start)));
        expect_words(table, g_strdup_printf("\n\\&%cSUM(A1)\t", *start));
        cr_expect_not(g_regex_match_simple("(^|\t) *[-=+@\"]", table, G_REGEX_MULTILINE, 0), "%s",
                      table);
    }
}

Test(junit, names_are_unique)
{
    char *xml = render(awc_report_junit, sample_results("Acme.Job<T>"));
    expect_words(xml, "<testsuite name=\"Acme.Job&lt;T&gt;\" tests=\"9\" failures=\"2\" "
                      "errors=\"1\" skipped=\"4\"");
    expect_words(xml, "classname=\"Acme.Job&lt;T&gt; (2, in ");
    expect_words(xml, "copy on the heap");
}

Test(junit, every_reason_is_in_a_body)
{
    char *xml = render(awc_report_junit, sample_results("odd"));
    expect_words(xml, ">blocked: by task-exists-before-copy</skipped>");
    expect_words(xml, "Only sampled.</skipped>");
    cr_expect_not(g_regex_match_simple("></(skipped|failure|error)>|/>", xml, 0, 0), "%s", xml);
}

Test(github, each_annotation_is_one_escaped_line)
{
    char *text = render(awc_report_github_annotations, sample_results(AWKWARD));
    expect_words(text, "::error file=kit/report/tests/sample.c,line=12,title=Acme.Job<T>%3A ");
    expect_words(text, "100%25%2C\\x1b[31m %3A%3Aerror%3A%3Ax");
    expect_words(text, "[31m%0A::error::x");
    expect_no_words(text, "\n::error::");
    expect_no_words(text, "start-is-eager");
}

Test(github, stays_within_the_limits)
{
    awc_results *results = sample_results("odd");
    char *long_text = g_strnfill(50000, 'x');
    for (int i = 0; i < 30; i++)
        awc_gaps_add(results->gaps, NULL, AWC_GAP_UNCHECKED, long_text);
    char *text = render(awc_report_github_annotations, results);
    cr_expect_eq(g_strv_length(g_strsplit(text, "::error ", -1)), 10 + 1);
    expect_words(text, "::26 more: see the step summary");
    char *summary = render(awc_report_github_summary, results);
    cr_expect_lt(strlen(summary), 1 << 20);
    cr_expect(g_str_has_suffix(summary, "see the log.\n"));
}

Test(github, the_summary_holds_no_markup_from_a_subject)
{
    g_auto(GStrv) lines =
        g_strsplit(render(awc_report_github_summary, sample_results(AWKWARD)), "\n", -1);
    int rows = 0;
    for (char **line = lines; *line; line++) {
        rows += g_str_has_prefix(*line, "| \\<b id");
        if (!g_str_has_prefix(*line, "    "))
            cr_expect(!strstr(*line, " | `") && !strstr(*line, "[a](b)"), "%s", *line);
    }
    cr_expect_eq(rows, 1);
}
