/* The report for programs. docs/reports.md describes its fields. */
#include "report/json_tools.h"
#include "report/phrases.h"
#include "report/race_story.h"

static int append(const char *bytes, size_t size, void *out)
{
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

void awc_json_finish(GString *out, json_t *document)
{
    json_dump_callback(document, append, out, JSON_INDENT(2));
    g_string_append_c(out, '\n');
    json_decref(document);
}

static json_t *texts(const GPtrArray *list)
{
    json_t *array = json_array();
    for (guint i = 0; i < list->len; i++)
        json_array_append_new(array, json_string(list->pdata[i]));
    return array;
}

/* `with_subject` puts the subject's name before each text. */
static json_t *gap_texts(const GPtrArray *gaps, bool accepted, bool with_subject)
{
    json_t *array = json_array();
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        g_autofree char *whole = awc_phrase_gap(gap);
        if (gap->accepted == accepted)
            json_array_append_new(array, json_string(with_subject ? whole : gap->text));
    }
    return array;
}

static json_t *location(const awc_location *place)
{
    if (!*place->file)
        return NULL;
    return json_pack("{s:s, s:o*}", "file", place->file, "line",
                     place->line > 0 ? json_integer(place->line) : NULL);
}

static json_t *trace(const GArray *events)
{
    static const char *const kinds[] = {"step", "copy", "access", "switch"};
    static const char *const copies[] = {NULL, "stack", "heap", "object"};
    json_t *array = json_array();
    for (guint i = 0; i < events->len; i++) {
        const awc_event *event = &g_array_index(events, awc_event, i);
        bool has_state = event->copy != AWC_COPY_NONE && event->state != AWC_NO_STATE;
        json_array_append_new(array, json_pack("{s:s, s:s, s:i, s:o*, s:s*, s:o*, s:o*}", "kind",
                                               kinds[event->kind], "text", event->text, "thread",
                                               event->thread, "call",
                                               event->call ? json_integer(event->call) : NULL,
                                               "copy", copies[event->copy], "state",
                                               has_state ? json_integer(event->state) : NULL,
                                               "location", location(&event->location)));
    }
    return array;
}

json_t *awc_json_machines(unsigned forms)
{
    json_t *array = json_array();
    if (forms & 1U << AWC_FORM_STRUCT)
        json_array_append_new(array, json_string("struct"));
    if (forms & 1U << AWC_FORM_CLASS)
        json_array_append_new(array, json_string("class"));
    return array;
}

/* Each of these leaves the member out if the value is NULL. */
static void set(json_t *object, const char *name, json_t *value)
{
    json_object_set_new(object, name, value);
}

static void set_text(json_t *object, const char *name, const char *text)
{
    set(object, name, json_string(text));
}

static json_t *finding_json(const awc_results *results, const awc_subject_result *subject,
                            const awc_finding *finding)
{
    g_autofree char *command = awc_phrase_replay(results, subject, finding);
    json_t *object = json_object();
    set_text(object, "rule", finding->rule->id);
    set_text(object, "level", awc_level_names[finding->rule->level]);
    set_text(object, "verdict", awc_verdict_names[finding->verdict]);
    set(object, "machines", awc_json_machines(finding->forms));
    set(object, "through_source", json_boolean(finding->forms & 1U << AWC_FORM_SOURCE));
    set_text(object, "summary", finding->summary);
    g_autofree char *story = awc_race_story(finding);
    set_text(object, "story", story);
    set_text(object, "reason", finding->reason);
    set_text(object, "fix", finding->fix);
    json_t *pitfalls = json_array();
    for (const char *const *name = finding->pitfalls; name && *name; name++)
        json_array_append_new(pitfalls, json_string(*name));
    set(object, "pitfalls", pitfalls);
    set_text(object, "lifted_by", finding->lifted_by);
    set(object, "blocked", json_integer(finding->blocked_count));
    set_text(object, "replay", finding->replay ? finding->replay : "");
    set_text(object, "replay_command", command);
    set(object, "location", location(awc_finding_location(subject, finding)));
    set_text(object, "listing", finding->listing);
    set(object, "trace", trace(finding->trace));
    return object;
}

static json_t *result_json(const awc_result *result)
{
    const awc_evidence *evidence = &result->evidence;
    json_t *object = json_object();
    set_text(object, "rule", result->rule->id);
    set_text(object, "level", awc_level_names[result->rule->level]);
    set_text(object, "verdict", awc_verdict_names[result->verdict]);
    set_text(object, "value", result->value);
    set_text(object, "reason", result->detail);
    if (result->verdict == AWC_VERDICT_BLOCKED && result->finding)
        set_text(object, "blocked_by", result->finding->rule->id);
    if (evidence->coverage != AWC_COVERAGE_NONE)
        set(object, "evidence",
            json_pack("{s:s, s:I, s:s}", "coverage", awc_coverage_name(evidence->coverage),
                      "schedules", (json_int_t)evidence->schedules, "note", evidence->note));
    return object;
}

static json_t *subject_json(const awc_results *results, const awc_subject_result *subject)
{
    json_t *findings = json_array();
    for (guint i = 0; i < subject->findings->len; i++)
        json_array_append_new(findings,
                              finding_json(results, subject, subject->findings->pdata[i]));
    json_t *rules = json_array();
    for (guint i = 0; i < subject->results->len; i++)
        json_array_append_new(rules, result_json(&g_array_index(subject->results, awc_result, i)));

    json_t *object = json_object();
    set_text(object, "name", subject->name);
    set_text(object, "target", subject->target);
    if (subject->frameworks->len)
        set(object, "frameworks", texts(subject->frameworks));
    set_text(object, "host", subject->host->id);
    set_text(object, "role", awc_role_names[subject->role]);
    set_text(object, "verdict", awc_subject_verdict_names[subject->verdict]);
    set(object, "location", location(&subject->location));
    set_text(object, "fire_and_forget", subject->fire_and_forget_reason);
    set(object, "gaps", gap_texts(subject->gaps, false, false));
    set(object, "accepted_gaps", gap_texts(subject->gaps, true, false));
    set(object, "findings", findings);
    set(object, "results", rules);
    return object;
}

void awc_report_json(GString *out, const awc_results *results,
                     const awc_report_style *style G_GNUC_UNUSED)
{
    json_t *subjects = json_array();
    for (guint i = 0; i < results->subjects->len; i++)
        json_array_append_new(subjects, subject_json(results, results->subjects->pdata[i]));
    json_t *unchecked = json_array();
    for (guint i = 0; i < results->unchecked->len; i++) {
        const awc_unchecked *type = results->unchecked->pdata[i];
        json_array_append_new(unchecked, json_pack("{s:s, s:s, s:b}", "name", type->name, "reason",
                                                   type->reason, "excluded", type->excluded));
    }
    json_t *document = json_object();
    set(document, "schema", json_integer(1));
    set_text(document, "version", AWC_VERSION);
    set(document, "exit_status", json_integer(results->exit_status));
    set(document, "subjects", subjects);
    set(document, "unchecked", unchecked);
    set(document, "gaps", gap_texts(results->gaps, false, true));
    set(document, "accepted_gaps", gap_texts(results->gaps, true, true));
    set(document, "warnings", texts(results->warnings));
    awc_json_finish(out, document);
}
