#include "verdict/race.h"

static bool is_access(const awc_event *event)
{
    return event->kind == AWC_EVENT_ACCESS && event->memory.use != AWC_USE_NONE;
}

bool awc_touch_same_memory(const awc_event *one, const awc_event *other)
{
    return one->memory.begin < other->memory.end && other->memory.begin < one->memory.end;
}

static bool conflict(const awc_event *one, const awc_event *other)
{
    return awc_actor_of(one) != awc_actor_of(other) && awc_touch_same_memory(one, other) &&
           (one->memory.use != AWC_USE_READ || other->memory.use != AWC_USE_READ);
}

/* The last access in [from, to) that conflicts with `event`; a write, if there is one. */
static const awc_event *rival_among(const awc_event *from, const awc_event *to,
                                    const awc_event *event)
{
    const awc_event *found = NULL;
    for (const awc_event *other = from; other < to; other++) {
        if (is_access(other) && conflict(other, event) &&
            (!found || found->memory.use == AWC_USE_READ || other->memory.use != AWC_USE_READ))
            found = other;
    }
    return found;
}

const awc_event *awc_rival_of(const GArray *trace, const awc_event *event)
{
    return rival_among(awc_trace_start(trace), event, event);
}

const awc_event *awc_event_before(const GArray *trace, const awc_event *event, awc_event_kind kind)
{
    for (const awc_event *other = event; other > awc_trace_start(trace);) {
        other--;
        if (other->kind == kind && other->thread == awc_actor_of(event) &&
            (kind != AWC_EVENT_ACCESS || is_access(other)))
            return other;
    }
    return NULL;
}

const awc_event *awc_step_after(const GArray *trace, const awc_event *event)
{
    for (const awc_event *next = event + 1; next < awc_trace_end(trace); next++) {
        if (next->kind == AWC_EVENT_STEP && next->thread == event->thread)
            return next;
    }
    return NULL;
}

const awc_event *awc_lock_holder(const GArray *trace, const awc_event *event)
{
    bool is_stuck = event->is_failure && event->memory.use == AWC_USE_LOCK;
    return is_stuck && event > awc_trace_start(trace) ? event - 1 : NULL;
}

const awc_event *awc_stuck_holder(const GArray *trace, const awc_event *holder)
{
    const awc_event *stuck = NULL;
    AWC_EACH_EVENT (event, trace)
        stuck = event->is_failure && event->thread == holder->thread ? event : stuck;
    return stuck;
}

/* The search keeps no such failure that the finding does not need. */
static awc_race find_weak_swap(const GArray *trace)
{
    awc_race race = {0};
    AWC_EACH_EVENT (event, trace) {
        if (event->fails_spuriously)
            race = (awc_race){AWC_RACE_WEAK_SWAP, event};
    }
    return race;
}

static awc_race find_deadlock(const GArray *trace)
{
    awc_race race = {0};
    AWC_EACH_EVENT (event, trace) {
        if (awc_lock_holder(trace, event))
            race = (awc_race){AWC_RACE_DEADLOCK, event, awc_lock_holder(trace, event)};
    }
    return race;
}

/* The victim's thread got there by reading something that the rival's thread wrote afterwards, or
 * was started by a thread that did. */
static const awc_event *find_weak_link(const GArray *trace, const awc_race *race)
{
    const awc_event *link = NULL;
    bool is_victims = false;
    for (const awc_event *load = race->rival; load && load < race->victim; load++) {
        const awc_event *store =
            is_access(load) && !load->is_of_stale_load ? awc_rival_of(trace, load) : NULL;
        if (!store || store <= race->rival || store->thread != race->rival->thread ||
            store->memory.use != AWC_USE_WRITE ||
            (is_victims && load->thread != race->victim->thread))
            continue;
        is_victims = load->thread == race->victim->thread;
        link = store->memory.lacks_release ? store : load->memory.lacks_acquire ? load : link;
    }
    return link;
}

static awc_race find_unordered(const GArray *trace)
{
    awc_race race = {0};
    AWC_EACH_EVENT (event, trace) {
        bool is_stale = event->is_of_stale_load && event->memory.use == AWC_USE_READ;
        if (is_stale || (event->is_data_race && is_access(event)))
            race = (awc_race){is_stale ? AWC_RACE_STALE_LOAD : AWC_RACE_DATA_RACE, event,
                              awc_rival_of(trace, event),
                              awc_event_before(trace, event, AWC_EVENT_ACCESS)};
    }
    race.weak_link = find_weak_link(trace, &race);
    return race;
}

/* Its thread's first access from here on; but what a lock guards says more than the lock does. */
static const awc_event *find_victim(const GArray *trace, const awc_event *preemption,
                                    const awc_event *resumed)
{
    const awc_event *first = NULL;
    for (const awc_event *next = resumed;
         next < awc_trace_end(trace) && next->thread == preemption->stopped_thread; next++) {
        if (!is_access(next))
            continue;
        if (!awc_is_of_lock(next))
            return first && !rival_among(preemption, resumed, next) ? first : next;
        first = first ? first : next;
    }
    return first ? first : preemption;
}

/* A check that the pause has made out of date, if the thread made one in the same operation. */
static const awc_event *find_earlier(const GArray *trace, const awc_race *race)
{
    const awc_event *last = awc_event_before(trace, race->preemption, AWC_EVENT_ACCESS);
    /* A call that the preemption interrupts has an event on either side of it. */
    if (last && last->memory.is_call && g_str_equal(last->text, race->victim->text))
        last = awc_event_before(trace, last, AWC_EVENT_ACCESS);
    const awc_event *operation = awc_event_before(trace, race->preemption, AWC_EVENT_STEP);
    for (const awc_event *event = last; event && operation && event > operation;
         event = awc_event_before(trace, event, AWC_EVENT_ACCESS)) {
        if (awc_touch_same_memory(event, race->victim))
            return event;
        if (awc_is_of_lock(last) && !awc_is_of_lock(race->victim))
            last = event;
    }
    return last;
}

/* A write that comes too soon lets the other thread go ahead. */
static const awc_event *find_witness(const awc_race *race)
{
    if (!race->rival || !race->earlier || race->earlier->memory.use != AWC_USE_WRITE ||
        race->rival->memory.use == AWC_USE_READ)
        return NULL;
    for (const awc_event *event = race->preemption; event < race->rival; event++) {
        if (is_access(event) && event->memory.use == AWC_USE_READ &&
            event->thread == race->rival->thread && conflict(event, race->earlier))
            return event;
    }
    return NULL;
}

static awc_race race_at(const GArray *trace, const awc_event *preemption)
{
    const awc_event *end = awc_trace_end(trace), *resumed = preemption + 1;
    while (resumed < end && resumed->thread != preemption->stopped_thread)
        resumed++;
    awc_race race = {AWC_RACE_PREEMPTION, find_victim(trace, preemption, resumed),
                     .preemption = preemption};
    race.earlier = find_earlier(trace, &race);
    race.rival = rival_among(preemption, resumed, race.victim);
    const awc_event *outdating =
        race.earlier ? rival_among(preemption, resumed, race.earlier) : NULL;
    if (outdating && (!race.rival || race.earlier->memory.use == AWC_USE_READ))
        race.rival = outdating;
    /* A call into other code has more steps than the one that stands for it. */
    for (const awc_event *event = preemption; !race.rival && event < resumed; event++) {
        if (is_access(event) && event->memory.is_call && event->memory.use != AWC_USE_READ)
            race.rival = event;
    }
    race.witness = find_witness(&race);
    return race;
}

/* The search keeps no preemption that the failure does not need. The thread that goes on last is
 * the one that has missed the most. */
static awc_race find_preemption(const GArray *trace)
{
    awc_race best = {0};
    AWC_EACH_EVENT (event, trace) {
        if (event->kind != AWC_EVENT_SWITCH || !event->preempts)
            continue;
        awc_race race = race_at(trace, event);
        bool is_better = !best.victim || (!race.rival == !best.rival ? race.victim > best.victim
                                                                     : race.rival != NULL);
        if (is_better)
            best = race;
    }
    return best;
}

/* The access by which the victim's thread first learned of the rival's. */
static const awc_event *find_handover(const GArray *trace, const awc_event *rival,
                                      const awc_event *victim)
{
    for (const awc_event *event = rival; event < victim; event++) {
        if (event->thread == victim->thread && is_access(event) && awc_rival_of(trace, event))
            return event;
    }
    return NULL;
}

static awc_race find_order(const GArray *trace)
{
    awc_race race = {0};
    AWC_EACH_EVENT (event, trace) {
        const awc_event *rival = is_access(event) ? awc_rival_of(trace, event) : NULL;
        if (rival)
            race = (awc_race){AWC_RACE_ORDER, event, rival, find_handover(trace, rival, event)};
        if (rival && event->is_failure)
            break;
    }
    return race;
}

bool awc_finding_is_race(const awc_finding *finding)
{
    AWC_EACH_EVENT (event, finding->trace) {
        if (event->kind == AWC_EVENT_SWITCH || event->kind == AWC_EVENT_ACCESS)
            return finding->rule->checker != AWC_CHECKER_RULES;
    }
    return false;
}

awc_race awc_race_of(const awc_finding *finding)
{
    static awc_race (*const finders[])(const GArray *) = {
        find_unordered, find_weak_swap, find_deadlock, find_preemption, find_order};
    awc_race race = {0};
    if (!awc_finding_is_race(finding))
        return race;
    for (size_t i = 0; i < G_N_ELEMENTS(finders) && !race.victim; i++)
        race = finders[i](finding->trace);
    return race;
}
