#include "report/race_steps.h"

#include "report/phrases.h"
#include "report/source.h"
#include "report/timeline.h"
#include "verdict/race.h"

/* The most important first. */
typedef enum weight {
    STORY,       /* what the sentences speak of */
    OUTCOME,     /* the failure, and the notes on a stale load */
    SETTING,     /* the operation that a step is part of, and other preemptions */
    RELATED,     /* the access that let a thread get there, and what the threads observed */
    SAME_MEMORY, /* other accesses to the variables of the story */
    FILLER,      /* shown only if there is no story */
    HIDDEN,
} weight;

typedef struct weighing {
    const GArray *trace;
    weight *weights;
} weighing;

static void raise_to(const weighing *self, const awc_event *event, weight to)
{
    if (!event)
        return;
    weight *now = &self->weights[event - awc_trace_start(self->trace)];
    *now = MIN(*now, to);
}

static void weigh_around(const weighing *self, const awc_race *race, const awc_event *key)
{
    raise_to(self, key, STORY);
    raise_to(self, awc_event_before(self->trace, key, AWC_EVENT_STEP), SETTING);
    const awc_event *first = race->earlier ? race->earlier : race->victim;
    const awc_event *last = race->rival ? MAX(race->rival, race->victim) : race->victim;
    for (const awc_event *event = race->rival ? MIN(race->rival, first) : first; event < last;
         event++) {
        if (event->kind == AWC_EVENT_ACCESS && awc_touch_same_memory(event, key))
            raise_to(self, event, SAME_MEMORY);
    }
}

/* False if it finds no steps to blame. */
static bool weigh_race(const weighing *self, awc_race race)
{
    const awc_event *keys[] = {race.victim,     race.rival,     race.earlier,
                               race.preemption, race.weak_link, race.witness};
    for (size_t i = 0; race.victim && i < G_N_ELEMENTS(keys); i++) {
        if (keys[i])
            weigh_around(self, &race, keys[i]);
    }
    AWC_EACH_EVENT (event, self->trace)
        raise_to(self, awc_lock_holder(self->trace, event), OUTCOME);
    if (race.witness)
        raise_to(self, awc_step_after(self->trace, race.witness), SETTING);
    if (race.weak_link)
        raise_to(self, awc_rival_of(self->trace, race.weak_link), RELATED);
    if (race.victim)
        raise_to(self, awc_rival_of(self->trace, race.victim), RELATED);
    if (race.rival)
        raise_to(self, awc_event_before(self->trace, race.rival, AWC_EVENT_ACCESS), RELATED);
    if (race.earlier && race.shape != AWC_RACE_PREEMPTION)
        raise_to(self, awc_rival_of(self->trace, race.earlier), RELATED);
    return race.rival || race.shape == AWC_RACE_WEAK_SWAP;
}

/* What the case saw last is what it objects to, and so is an earlier time that it saw the same. */
static void weigh_last_step(const weighing *self)
{
    const awc_event *last = NULL;
    AWC_EACH_EVENT (event, self->trace)
        last = event->kind == AWC_EVENT_STEP ? event : last;
    AWC_EACH_EVENT (event, self->trace) {
        if (last && event->call == last->call && g_str_equal(event->text, last->text))
            raise_to(self, event, event == last ? OUTCOME : RELATED);
    }
}

static weight own_weight(const awc_event *event)
{
    if (event->is_failure || event->is_of_stale_load)
        return OUTCOME;
    if (event->kind != AWC_EVENT_SWITCH)
        return FILLER;
    return event->preempts ? SETTING : event->memory.use == AWC_USE_LOCK ? SAME_MEMORY : HIDDEN;
}

/* "Box.Set: writes Box.done" is said as "Box.Set: writes done". */
static char *text_of(const awc_event *event)
{
    const char *function = event->location.function, *dot = strchr(function, '.');
    const char *named = dot ? strstr(event->text, function) : NULL;
    if (!named)
        return g_strconcat(event->kind == AWC_EVENT_SWITCH ? "► " : "", event->text, NULL);
    const char *rest = named + strlen(function);
    g_autofree char *type = g_regex_escape_string(function, (int)(dot + 1 - function));
    g_autofree char *pattern = g_strconcat("(?<=[ (])", type, NULL);
    g_autoptr(GRegex) own_type = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *shorter = g_regex_replace_literal(own_type, rest, -1, 0, "", 0, NULL);
    return g_strdup_printf("%.*s%s", (int)(rest - event->text), event->text, shorter);
}

static awc_race_step step_of(const awc_event *event)
{
    bool is_switch = event->kind == AWC_EVENT_SWITCH;
    return (awc_race_step){event, awc_actor_of(event), awc_phrase_line(&event->location),
                           is_switch ? NULL : awc_source_text(&event->location), text_of(event)};
}

static void clear_step(void *data)
{
    awc_race_step *step = data;
    g_free(step->line);
    g_free(step->source);
    g_free(step->text);
}

static int by_time(const void *one, const void *other)
{
    return (int)(((const awc_race_step *)one)->event - ((const awc_race_step *)other)->event);
}

static void drop_repeated_sources(GArray *steps)
{
    awc_race_step *all = (awc_race_step *)steps->data;
    for (guint i = steps->len; i-- > 1;) {
        if (all[i - 1].source && all[i].thread == all[i - 1].thread &&
            g_str_equal(all[i].line, all[i - 1].line))
            g_clear_pointer(&all[i].source, g_free);
    }
}

GArray *awc_race_steps(const awc_finding *finding, awc_step_height_fn *height)
{
    const GArray *trace = finding->trace;
    g_autofree weight *weights = g_new(weight, trace->len);
    AWC_EACH_EVENT (event, trace)
        weights[event - awc_trace_start(trace)] = own_weight(event);
    weight least =
        weigh_race(&(weighing){trace, weights}, awc_race_of(finding)) ? SAME_MEMORY : FILLER;
    /* Under another checker the case itself has no objection. */
    if (finding->rule->checker == AWC_CHECKER_EXPLORE)
        weigh_last_step(&(weighing){trace, weights});

    GArray *steps = g_array_new(FALSE, FALSE, sizeof(awc_race_step));
    g_array_set_clear_func(steps, clear_step);
    bool several_calls = awc_names_several_calls(trace);
    unsigned lines = 0;
    for (weight now = STORY; now <= least; now++) {
        for (guint i = trace->len; i-- > 0 && lines < AWC_RACE_LINES;) {
            if (weights[i] != now)
                continue;
            awc_race_step step = step_of(awc_trace_start(trace) + i);
            if (several_calls && step.event->call) {
                g_autofree char *bare = step.text;
                step.text = g_strdup_printf("%s  [call %u]", bare, step.event->call);
            }
            if (lines + height(&step) > AWC_RACE_LINES) {
                clear_step(&step);
                continue;
            }
            lines += height(&step);
            g_array_append_val(steps, step);
        }
    }
    g_array_sort(steps, by_time);
    drop_repeated_sources(steps);
    return steps;
}
