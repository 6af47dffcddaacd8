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
    MAKE_TEXT(description->standing_reason);
    if (description->standing < AWC_CHECKABLE || description->standing > AWC_INTERNAL)
        description->standing = AWC_UNDRIVABLE;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        MAKE_TEXT(description->plans[rule].skip_reason);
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
    g_autofree char *fate = awc_process_exchange(process);
    *description = process->page->description;
    if (fate) {
        g_autofree char *words = last_words(worker, 1);
        g_snprintf(description->error, sizeof description->error,
                   "while it was being loaded, it %s%s%s", fate, *words ? ": " : "", words);
    }
    awc_description_make_safe(description);
    return description;
}

static void record_breakdown(awc_worker *worker, int rule, const char *fate)
{
    awc_observation *observation = &worker->observation;
    g_autofree char *words = last_words(worker, MAX_QUOTED_LINES);
    if (observation->conclusion == AWC_CANNOT_DRIVE) {
        g_snprintf(observation->summary, sizeof observation->summary, "its set-up %s", fate);
    } else if (observation->conclusion != AWC_BROKEN) {
        g_autofree char *summary = g_strdup_printf("The library %s.", fate);
        awc_observation_failure(observation, rule, AWC_ANY_RULE, AWC_SYMPTOM_BREAKDOWN, summary);
        if (!observation->listing[0])
            g_strlcpy(observation->listing, words, sizeof observation->listing);
    }
}

awc_observation *awc_worker_run(awc_worker *worker, const awc_request *request)
{
    awc_observation *observation = &worker->observation;
    awc_process *process = &worker->process;
    /* A failure to load is no finding, so it is ruled out first. */
    if (!process->id && awc_worker_describe(worker, request->subject)->error[0]) {
        awc_process_stop(process, false);
        awc_observation_reset(observation, request->rule);
        observation->conclusion = AWC_CANNOT_CHECK;
        g_strlcpy(observation->summary, worker->description.error, sizeof observation->summary);
        awc_observation_make_safe(observation);
        return observation;
    }

    awc_observation *shared = &process->page->observation;
    awc_observation_reset(shared, request->rule);
    process->page->request = *request;
    g_autofree char *fate = awc_process_exchange(process);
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
        record_breakdown(worker, request->rule, fate);
    awc_observation_make_safe(observation);
    return observation;
}
