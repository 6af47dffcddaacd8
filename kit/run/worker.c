#include "run/worker.h"

#include "run/process.h"

enum {
    MAX_QUOTED_LINES = 12
};

struct awc_worker {
    const awc_launch *launch;
    awc_process process;
    char *output;
    bool keeps_traces;
    bool has_run_a_case; /* in this process */
    bool has_timed_out;  /* in any: then a long pause is no longer taken for set-up */
    /* Private copies: a thread that the subject left running could still write to the page. */
    awc_description description;
    awc_observation observation;
};

awc_worker *awc_worker_new(const awc_launch *launch)
{
    awc_worker *worker = g_new0(awc_worker, 1);
    worker->launch = launch;
    return worker;
}

void awc_worker_free(awc_worker *worker)
{
    if (!worker)
        return;
    awc_process_stop(&worker->process, true);
    awc_process_clear(&worker->process);
    g_free(worker->output);
    g_free(worker);
}

void awc_worker_keep_traces(awc_worker *worker)
{
    worker->keeps_traces = true;
}

bool awc_worker_is_fresh(const awc_worker *worker)
{
    return !worker->process.id || !worker->has_run_a_case;
}

void awc_worker_retire(awc_worker *worker)
{
    awc_process_stop(&worker->process, false);
}

const char *awc_worker_output(awc_worker *worker)
{
    GString *raw = worker->process.output;
    g_free(worker->output);
    return worker->output = raw ? g_utf8_make_valid(raw->str, (gssize)raw->len) : g_strdup("");
}

#define MAKE_TEXT(buffer) make_text(buffer, sizeof(buffer))

static void make_text(char *text, size_t size)
{
    text[size - 1] = '\0';
    for (const char *bad = text; !g_utf8_validate(bad, -1, &bad);)
        text[bad - text] = '?';
}

void awc_description_make_safe(awc_description *description)
{
    MAKE_TEXT(description->error);
    MAKE_TEXT(description->name);
    MAKE_TEXT(description->location.file);
    for (int i = 0; i < AWC_MAX_MEMBERS; i++) {
        MAKE_TEXT(description->members[i].file);
        MAKE_TEXT(description->members[i].function);
    }
    MAKE_TEXT(description->standing_reason);
    MAKE_TEXT(description->fire_and_forget_reason);
    if (description->standing < AWC_CHECKABLE || description->standing > AWC_SWITCHED_OFF)
        description->standing = AWC_UNDRIVABLE;
    if (description->role < 0 || description->role >= AWC_ROLE_COUNT)
        description->role = AWC_ROLE_TASK_TYPE;
    for (awc_plan *plan = description->plans; plan < description->plans + AWC_RULE_COUNT; plan++) {
        MAKE_TEXT(plan->skip_reason);
        for (int form = 0; form < AWC_FORM_COUNT; form++)
            plan->variants[form] = MIN(plan->variants[form], AWC_MAX_VARIANTS);
    }
}

void awc_observation_make_safe(awc_observation *observation)
{
    awc_observation_sanitize(observation);
    MAKE_TEXT(observation->value);
    MAKE_TEXT(observation->summary);
    MAKE_TEXT(observation->schedule);
    MAKE_TEXT(observation->listing);
    MAKE_TEXT(observation->location.file);
    MAKE_TEXT(observation->evidence.note);
    for (unsigned i = 0; i < observation->event_count; i++) {
        MAKE_TEXT(observation->events[i].text);
        MAKE_TEXT(observation->events[i].location.file);
        MAKE_TEXT(observation->events[i].location.function);
        MAKE_TEXT(observation->events[i].memory.name);
    }
}

/* The first lines that the worker wrote, where a runtime says why it gave up. */
static char *last_words(awc_worker *worker, int most_lines)
{
    g_autofree char *output = g_strstrip(g_strdup(awc_worker_output(worker)));
    g_auto(GStrv) lines = g_strsplit(output, "\n", most_lines + 1);
    if (g_strv_length(lines) > (guint)most_lines)
        g_clear_pointer(&lines[most_lines], g_free);
    return g_strjoinv("\n", lines);
}

const awc_description *awc_worker_describe(awc_worker *worker, uint32_t subject)
{
    awc_description *description = &worker->description;
    awc_process *process = &worker->process;
    g_autoptr(GError) error = NULL;
    if (!process->id && !awc_process_start(process, worker->launch, &error)) {
        g_strlcpy(description->error, error->message, sizeof description->error);
        return description;
    }
    process->page->request = (awc_request){AWC_DESCRIBE, subject};
    worker->has_run_a_case = false;
    g_autofree char *fate = awc_process_exchange(process, true, NULL);
    *description = process->page->description;
    if (fate) {
        g_autofree char *words = last_words(worker, 1);
        g_snprintf(description->error, sizeof description->error,
                   "while it was being loaded, it %s%s%s", fate, *words ? ": " : "", words);
    }
    awc_description_make_safe(description);
    return description;
}

static void note_fate(awc_worker *worker, const char *culprit, const char *fate)
{
    awc_observation *observation = &worker->observation;
    /* A worker that finds itself deadlocked says so, and ends. */
    if (observation->conclusion == AWC_BROKEN)
        return;
    g_autofree char *words = last_words(worker, MAX_QUOTED_LINES);
    g_autofree char *summary = observation->phase == AWC_PHASE_SET_UP
                                   ? g_strdup_printf("its set-up %s", fate)
                                   : g_strdup_printf("The %s %s.", culprit, fate);
    observation->timed_out = worker->process.timed_out;
    awc_observation_fail(observation, AWC_BREACH_GENERAL,
                         observation->timed_out ? AWC_SYMPTOM_HANG : AWC_SYMPTOM_CRASH, summary);
    if (!observation->listing[0])
        g_strlcpy(observation->listing, words, sizeof observation->listing);
}

awc_observation *awc_worker_run(awc_worker *worker, const awc_request *request,
                                const awc_briefing *briefing, const atomic_bool *is_cancelled)
{
    awc_observation *observation = &worker->observation;
    awc_process *process = &worker->process;
    /* A failure to load is no finding, so it is ruled out first. */
    if (!process->id && awc_worker_describe(worker, request->subject)->error[0]) {
        awc_process_stop(process, false);
        awc_observation_reset(observation);
        observation->conclusion = AWC_CANNOT_CHECK;
        g_strlcpy(observation->summary, worker->description.error, sizeof observation->summary);
        awc_observation_make_safe(observation);
        return observation;
    }

    awc_observation *shared = &process->page->observation;
    awc_observation_reset(shared);
    process->page->request = *request;
    process->page->briefing = *briefing;
    worker->has_run_a_case = true;
    g_autofree char *fate = awc_process_exchange(process, !worker->has_timed_out, is_cancelled);
    worker->has_timed_out |= process->timed_out;
    if (shared->retire_worker || shared->conclusion == AWC_CANNOT_DRIVE)
        awc_process_stop(process, false);

    memcpy(observation, shared, offsetof(awc_observation, events));
    if (observation->conclusion != AWC_HELD || fate || worker->keeps_traces)
        memcpy(observation->events, shared->events,
               MIN(observation->event_count, AWC_MAX_EVENTS) * sizeof *observation->events);
    else
        observation->event_count = 0;
    awc_observation_sanitize(observation);
    if (fate)
        note_fate(worker, awc_rules[request->rule].kinds & 1U << AWC_TYPES ? "library" : "test",
                  fate);
    awc_observation_make_safe(observation);
    return observation;
}
