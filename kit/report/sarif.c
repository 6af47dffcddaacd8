/* SARIF 2.1.0: a result for each failure and deviation, with its trace as thread flows. */
#include "config/config.h"
#include "report/json_tools.h"
#include "report/phrases.h"
#include "system/paths.h"

static json_t *message(const char *text)
{
    /* Braces would be placeholders, and [a](b) a link (sections 3.11.5 and 3.11.6). */
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "{", "{{", 0);
    g_string_replace(plain, "}", "}}", 0);
    g_string_replace(plain, "](", "\\](", 0);
    return json_pack("{s:s}", "text", plain->str);
}

static json_t *physical_location(const char *root, const char *file, int line, bool in_root)
{
    g_autofree char *relative = in_root ? g_strdup(file) : awc_path_below(root, file);
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    g_autofree char *uri =
        relative ? g_uri_escape_string(relative, "/", FALSE) : g_filename_to_uri(whole, NULL, NULL);
    return json_pack("{s:{s:s, s:s*}, s:{s:i}}", "artifactLocation", "uri", uri, "uriBaseId",
                     relative ? "%SRCROOT%" : NULL, "region", "startLine", MAX(line, 1));
}

/* GitHub shows nothing without a file, so a built-in target is filed under the configuration. */
static json_t *finding_place(const char *root, const awc_subject_result *subject,
                             const awc_finding *finding)
{
    int line = 0;
    g_autofree char *file = awc_repository_place(root, subject, finding, &line);
    if (file)
        return physical_location(root, file, line, true);
    const awc_location *known = awc_finding_location(subject, finding);
    if (*known->file)
        return physical_location(root, known->file, known->line, false);
    bool is_file = g_file_test(subject->target, G_FILE_TEST_EXISTS);
    return physical_location(root, is_file ? subject->target : AWC_CONFIG_NAME, 1, false);
}

static json_t *flow_step(const char *root, const awc_event *event, guint order, json_t *fallback)
{
    static const char *const copies[] = {"", " (copy on the stack)", " (copy on the heap)", ""};
    g_autofree char *text = g_strconcat(event->text, copies[event->copy], NULL);
    json_t *place = *event->location.file
                        ? physical_location(root, event->location.file, event->location.line, false)
                        : json_incref(fallback);
    return json_pack("{s:i, s:{s:o, s:o}}", "executionOrder", order, "location", "message",
                     message(text), "physicalLocation", place);
}

static json_t *code_flows(const char *root, const GArray *trace, json_t *fallback)
{
    if (!trace->len)
        return NULL;
    json_t *flows = json_array();
    json_t *steps[UINT8_MAX + 1] = {0};
    for (guint i = 0; i < trace->len; i++) {
        const awc_event *event = &g_array_index(trace, awc_event, i);
        if (!steps[event->thread]) {
            steps[event->thread] = json_array();
            json_array_append_new(flows, json_pack("{s:o, s:o}", "id",
                                                   json_sprintf("thread %u", event->thread),
                                                   "locations", steps[event->thread]));
        }
        json_array_append_new(steps[event->thread], flow_step(root, event, i + 1, fallback));
    }
    return json_pack("[{s:o}]", "threadFlows", flows);
}

static json_t *finding_result(const awc_results *results, const awc_subject_result *subject,
                              const awc_finding *finding, const char *root)
{
    const awc_rule *rule = finding->rule;
    g_autofree char *scope = awc_phrase_scope(subject, finding);
    g_autofree char *replay = awc_phrase_replay(results, subject, finding);
    g_autofree char *example = awc_phrase_pitfalls("\nExample: ", finding);
    g_autofree char *summary = awc_phrase_summary(finding);
    g_autofree char *text =
        g_strdup_printf("%s: %s (%s)\nFix: %s%s%s%s", subject->name, summary, scope, finding->fix,
                        example, replay ? "\nReplay: " : "", replay ? replay : "");
    g_autofree char *key = awc_finding_key(subject, finding);
    g_autofree char *identity = g_strconcat(key, " ", subject->name, NULL);
    g_autofree char *fingerprint = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    json_t *place = finding_place(root, subject, finding);
    json_t *flows = code_flows(root, finding->trace, place);
    const char *level = finding->verdict == AWC_VERDICT_FAIL ? "error" : "warning";
    json_t *where =
        json_pack("[{s:o, s:[{s:s, s:s}]}]", "physicalLocation", place, "logicalLocations",
                  "fullyQualifiedName", subject->name, "kind", "type");
    /* GitHub reads only the second, and would otherwise hash the text near the line. */
    json_t *fingerprints = json_pack("{s:s, s:s}", "subjectAndRule/v1", fingerprint,
                                     "primaryLocationLineHash", fingerprint);
    return json_pack("{s:s, s:i, s:s, s:o, s:o, s:o, s:o*}", "ruleId", rule->id, "ruleIndex",
                     (int)(rule - awc_rules), "level", level, "message", message(text), "locations",
                     where, "partialFingerprints", fingerprints, "codeFlows", flows);
}

static json_t *rule_descriptors(void)
{
    static const char *const levels[] = {
        [AWC_MUST] = "error", [AWC_SHOULD] = "warning", [AWC_TRAIT] = "note"};
    json_t *rules = json_array();
    for (int i = 0; i < AWC_RULE_COUNT; i++) {
        const awc_rule *rule = &awc_rules[i];
        g_autofree char *help =
            g_strdup_printf("%s\nFix: %s\nSource: %s", rule->symptom, rule->fix, rule->source);
        json_array_append_new(rules,
                              json_pack("{s:s, s:{s:s}, s:o, s:o, s:{s:s}, s:{s:[s]}}", "id",
                                        rule->id, "shortDescription", "text", rule->id,
                                        "fullDescription", message(rule->statement), "help",
                                        message(help), "defaultConfiguration", "level",
                                        levels[rule->level], "properties", "tags", rule->group));
    }
    return rules;
}

static void notify(json_t *notifications, const char *level, const char *text)
{
    json_array_append_new(notifications,
                          json_pack("{s:s, s:o}", "level", level, "message", message(text)));
}

static void notify_of_gaps(json_t *notifications, const awc_results *results, bool accepted)
{
    g_autoptr(GPtrArray) gaps = awc_results_gaps(results, accepted);
    for (guint i = 0; i < gaps->len; i++) {
        g_autofree char *text = awc_phrase_gap(gaps->pdata[i]);
        notify(notifications, accepted ? "note" : "error", text);
    }
}

/* GitHub ignores `suppressions`, so a waived finding that was a result would be an alert. */
static void notify_of_waivers(json_t *notifications, const awc_results *results)
{
    g_autoptr(GArray) list = awc_findings_with(results, AWC_VERDICT_WAIVED);
    for (guint i = 0; i < list->len; i++) {
        const awc_placed_finding *one = &g_array_index(list, awc_placed_finding, i);
        g_autofree char *text = g_strdup_printf("%s: %s is waived: %s", one->subject->name,
                                                one->finding->rule->id, one->finding->reason);
        notify(notifications, "note", text);
    }
}

/* A finding that several frameworks share is one alert. */
static void add_results(json_t *into, GHashTable *seen, const awc_results *results,
                        awc_verdict verdict, const char *root)
{
    g_autoptr(GArray) list = awc_findings_with(results, verdict);
    for (guint i = 0; i < list->len; i++) {
        const awc_placed_finding *one = &g_array_index(list, awc_placed_finding, i);
        g_autofree char *key = awc_finding_key(one->subject, one->finding);
        if (g_hash_table_add(seen,
                             g_strjoin("\n", one->subject->target, one->subject->name, key, NULL)))
            json_array_append_new(into, finding_result(results, one->subject, one->finding, root));
    }
}

void awc_report_sarif(GString *out, const awc_results *results, const awc_report_style *style)
{
    json_t *findings = json_array();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_results(findings, seen, results, AWC_VERDICT_FAIL, style->root);
    add_results(findings, seen, results, AWC_VERDICT_DEVIATES, style->root);
    json_t *notifications = json_array();
    notify_of_gaps(notifications, results, false);
    bool complete = json_array_size(notifications) == 0;
    for (guint i = 0; i < results->warnings->len; i++)
        notify(notifications, "warning", results->warnings->pdata[i]);
    notify_of_gaps(notifications, results, true);
    notify_of_waivers(notifications, results);

    json_t *tool = json_pack("{s:{s:s, s:s, s:o}}", "driver", "name", "awaitcheck",
                             "semanticVersion", AWC_VERSION, "rules", rule_descriptors());
    json_t *invocations =
        json_pack("[{s:b, s:i, s:o}]", "executionSuccessful", complete, "exitCode",
                  results->exit_status, "toolExecutionNotifications", notifications);
    awc_json_finish(out, json_pack("{s:s, s:s, s:[{s:o, s:o, s:o}]}", "$schema",
                                   "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                                   "schemas/sarif-schema-2.1.0.json",
                                   "version", "2.1.0", "runs", "tool", tool, "invocations",
                                   invocations, "results", findings));
}
