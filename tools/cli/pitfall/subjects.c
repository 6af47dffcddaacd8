/* Pitfalls in a builder or an awaiter: each version is a subject, which the pitfall's rule judges.
 */
#include "../command.h"
#include "attempt.h"
#include "report/phrases.h"
#include "report/timeline.h"
#include "run/collect.h"
#include "run/wording.h"
#include "system/system.h"
#include "verdict/subject.h"
#include "verdict/token.h"
#include "versions.h"

/* What a pitfall's broken version failed in, for its other versions to go through as well. */
typedef struct failing_case {
    awc_request request;
    unsigned forms_run;
} failing_case;

/* The plugin's own source is the task type that the versions alter; they are linked in. */
static char *gather_c(const GPtrArray *attempts, GPtrArray *flags, GError **error)
{
    g_ptr_array_add(flags, g_strdup("-O0"));
    g_ptr_array_add(flags, g_strdup("-DJOB_IS_LINKED_IN"));
    g_ptr_array_add(flags, g_strdup("-I"));
    g_ptr_array_add(flags, gallery_path(""));
    for (guint i = 0; i < attempts->len; i++) {
        char *path = attempt_save(attempts->pdata[i], error);
        if (!path)
            return NULL;
        g_ptr_array_add(flags, path);
    }
    return gallery_path("whole_job.c");
}

/* One file includes every version, each in its namespace, so that the compiler runs once. */
static char *gather_cpp(const GPtrArray *attempts, GPtrArray *flags, GError **error)
{
    g_autoptr(GString) text = g_string_new("#define PITFALLS_ARE_JOINED\n#include <pitfall.hpp>\n");
    g_autoptr(GString) templates = g_string_new(NULL);
    g_ptr_array_add(flags, g_strdup("-I"));
    g_ptr_array_add(flags, gallery_path(""));
    for (guint i = 0; i < attempts->len; i++) {
        const attempt *one = attempts->pdata[i];
        g_autofree char *prefix = version_prefix(one->entry, one->chosen, one->in);
        g_autofree char *name = version_file_name(one->chosen, one->in);
        g_string_append_printf(text,
                               "namespace %.*s {\n#line 1 \"%s\"\n%s}\nONLY_USUAL_RESULT(%stask)\n",
                               (int)strlen(prefix) - 2, prefix, name, one->text, prefix);
        g_string_append_printf(templates, "%s%stask", i ? ", " : "", prefix);
    }
    g_string_append_printf(text, "AWC_COROUTINES(%s);\n", templates->str);
    g_autofree char *folder = awc_scratch_folder(error);
    g_autofree char *path = folder ? g_build_filename(folder, "pitfalls.cpp", NULL) : NULL;
    return path && g_file_set_contents(path, text->str, -1, error) ? g_steal_pointer(&path) : NULL;
}

static awc_subject_facts *find_subject(const awc_open_target *open, const attempt *one)
{
    g_autofree char *prefix = version_prefix(one->entry, one->chosen, one->in);
    for (guint i = 0; i < open->facts->subjects->len; i++) {
        awc_subject_facts *subject = open->facts->subjects->pdata[i];
        if (g_str_has_prefix(subject->about.name, prefix))
            return subject;
    }
    return NULL;
}

/* A drawing gives the state and the copy only where it has a column for each copy. */
static void name_copies(GArray *trace)
{
    static const char *const names[] = {
        [AWC_COPY_STACK] = "stack", [AWC_COPY_HEAP] = "heap", [AWC_COPY_OBJECT] = "class"};
    g_autoptr(awc_timeline) timeline = awc_timeline_new(trace, AWC_MAX_EVENTS);
    for (guint i = 0; i < trace->len && !timeline->by_copy; i++) {
        awc_event *event = &g_array_index(trace, awc_event, i);
        if (event->copy == AWC_COPY_NONE || event->state == AWC_NO_STATE)
            continue;
        g_autofree char *note =
            g_strdup_printf("  [state %d, %s]", event->state, names[event->copy]);
        g_strlcat(event->text, note, sizeof event->text);
    }
}

/* Of a race's memory accesses, only the pitfall's own and those next to a switch tell its story. */
static void keep_trace(attempt *one, const awc_event *events, guint count)
{
    one->trace = g_array_new(FALSE, FALSE, sizeof(awc_event));
    for (guint i = 0; i < count; i++) {
        bool at_switch = (i > 0 && events[i - 1].kind == AWC_EVENT_SWITCH) ||
                         (i + 1 < count && events[i + 1].kind == AWC_EVENT_SWITCH);
        if (events[i].kind != AWC_EVENT_ACCESS || (at_switch && one->forms_failed) ||
            version_owns_line(one->entry, one->chosen, one->in, &events[i].location))
            g_array_append_val(one->trace, events[i]);
    }
    if (one->in != LANGUAGE_CPP)
        name_copies(one->trace);
}

static void note_failure(attempt *one, const awc_finding *finding, failing_case *failing)
{
    one->forms_run = finding->forms_run;
    one->forms_failed = finding->forms;
    one->summary = g_strdup(finding->summary);
    keep_trace(one, (const awc_event *)finding->trace->data, finding->trace->len);
    if (finding->rule != one->entry->rule)
        one->surprise = g_strdup_printf("it breaks %s: %s", finding->rule->id, finding->summary);

    awc_token token;
    if (one->chosen == version_at(one->entry, BROKEN) &&
        awc_token_parse(finding->replay, &token, NULL))
        *failing = (failing_case){token.request, finding->forms_run};
}

/* A pass leaves no trace, so the case that the broken version failed is run for one. */
static void trace_again(attempt *one, awc_open_target *open, const awc_subject_facts *subject,
                        awc_request request)
{
    const awc_launch *launch = awc_inventory_launch(open, awc_rules[request.rule].checker, NULL);
    if (!launch)
        return;
    request.command = AWC_RUN;
    request.subject = subject->index;
    /* A schedule fits one build only, but for the one that preempts no thread. */
    if (request.schedule[0])
        g_strlcpy(request.schedule, "0", sizeof request.schedule);
    awc_worker *worker = awc_worker_new(launch);
    awc_worker_keep_traces(worker);
    awc_observation *observation = awc_worker_run(worker, &request, &(awc_briefing){0}, NULL);
    if (one->in == LANGUAGE_CPP)
        awc_reword_for_cpp(observation);
    keep_trace(one, observation->events, observation->event_count);
    awc_worker_free(worker);
}

static void note_pass(attempt *one, const awc_result *result, const failing_case *failing)
{
    g_autofree char *words = awc_phrase_result(result);
    if (result->verdict != AWC_VERDICT_PASS) {
        one->surprise = g_strdup_printf("%s was not checked: %s", result->rule->id, words);
        return;
    }
    one->forms_run = failing->forms_run;
    one->summary = *words ? g_strdup_printf("No schedule fails (%s).", words) : NULL;
}

static void judge(attempt *one, awc_open_target *open, awc_subject_facts *subject,
                  const awc_config *config, failing_case *failing)
{
    const awc_rule *rule = one->entry->rule;
    awc_policy policy = {config, .checkers = 1U << AWC_CHECKER_RULES | 1U << rule->checker};
    policy.selected[rule - awc_rules] = true;
    awc_collect_facts(open, subject, &policy, NULL);
    g_autoptr(awc_results) results = awc_results_new();
    awc_judge_subject(results, subject, &policy);
    const awc_subject_result *report = results->subjects->pdata[0];

    if (report->findings->len) {
        note_failure(one, report->findings->pdata[0], failing);
        return;
    }
    note_pass(one, &g_array_index(report->results, awc_result, 0), failing);
    if (!one->surprise && one->chosen == version_at(one->entry, FIXED) && failing->forms_run)
        trace_again(one, open, subject, failing->request);
}

bool run_subjects(const GPtrArray *attempts, GError **error)
{
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    language in = ((attempt *)attempts->pdata[0])->in;
    g_autofree char *target = in == LANGUAGE_C     ? gather_c(attempts, flags, error)
                              : in == LANGUAGE_CPP ? gather_cpp(attempts, flags, error)
                                                   : attempts_save_together(attempts, error);
    g_ptr_array_add(flags, NULL);
    /* The user's own waivers and claims have no say here. */
    g_autoptr(GPtrArray) no_entries = g_ptr_array_new();
    const awc_config config = {.entries = no_entries};
    const awc_target_options options = {.cflags = (char **)flags->pdata, .config = &config};
    if (!target)
        return false;
    g_autoptr(GPtrArray) opened = g_ptr_array_new();
    awc_inventory_open(target, &options, opened);
    awc_open_target *open = opened->pdata[0];
    if (open->facts->error) {
        g_propagate_error(error, g_steal_pointer(&open->facts->error));
        awc_inventory_close(open);
        return false;
    }

    failing_case failing = {0};
    for (guint i = 0; i < attempts->len; i++) {
        attempt *one = attempts->pdata[i];
        awc_subject_facts *subject = find_subject(open, one);
        if (one->chosen == version_at(one->entry, BROKEN))
            failing = (failing_case){0};
        if (subject)
            judge(one, open, subject, &config, &failing);
        else
            one->surprise = g_strdup("it has no subject");
    }
    awc_inventory_close(open);
    return true;
}
