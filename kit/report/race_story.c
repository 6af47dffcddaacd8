#include "report/race_story.h"

#include "report/phrases.h"
#include "verdict/race.h"

/* " at job.c:12", or without lines " in Job.Finish". */
static void put_place(GString *out, const awc_event *event)
{
    g_autofree char *line = awc_phrase_line(&event->location);
    if (*line)
        g_string_append_printf(out, " at %s", line);
    else if (*event->location.function)
        g_string_append_printf(out, " in %s", event->location.function);
}

static bool lies_within(const awc_memory_use *part, const awc_memory_use *whole)
{
    return whole->begin <= part->begin && part->end <= whole->end;
}

/* What `event` touches. `known` is the access that was spoken of last, or NULL. */
static const char *object_of(const awc_event *event, const awc_event *known)
{
    const awc_memory_use *memory = &event->memory;
    bool is_lock = awc_is_of_lock(event), is_alike = known && awc_is_of_lock(known) == is_lock;
    bool overlaps = known && awc_touch_same_memory(event, known);
    bool can_refer = overlaps && !known->memory.is_call;
    bool covers = can_refer && lies_within(&known->memory, memory);
    if (covers && is_alike && lies_within(memory, &known->memory))
        return "it";
    if (*memory->name)
        return memory->name;
    /* Freeing a block writes all that is in it, and a signal may share the address of its lock. */
    if (can_refer && is_lock)
        return "a lock in that memory";
    if (can_refer && !is_alike)
        return "the object that has that lock";
    if (overlaps)
        return covers ? "the memory that holds it" : "the same memory";
    if (is_lock)
        return is_alike ? "another lock" : "a lock";
    return is_alike ? "another variable" : "a variable";
}

/* "wrote Job.state at job.c:12". */
static void put_deed(GString *out, const awc_event *event, const awc_event *known)
{
    static const char *const verbs[] = {
        [AWC_USE_NONE] = "used", [AWC_USE_READ] = "read",       [AWC_USE_WRITE] = "wrote",
        [AWC_USE_LOCK] = "took", [AWC_USE_UNLOCK] = "released",
    };
    if (event->memory.is_call)
        g_string_append_printf(out, "called %s", event->memory.name);
    else
        g_string_append_printf(out, "%s %s", verbs[event->memory.use], object_of(event, known));
    put_place(out, event);
}

static void tell_preemption(GString *out, const awc_race *race)
{
    unsigned thread = awc_actor_of(race->victim);
    g_string_append_printf(out, "Thread %u ", thread);
    if (race->earlier) {
        put_deed(out, race->earlier, NULL);
        g_string_append(out, ", and was then preempted");
    } else {
        g_string_append(out, "was preempted");
        put_place(out, race->preemption);
    }
    if (race->rival) {
        g_string_append_printf(out, ". Meanwhile thread %u ", race->rival->thread);
        if (race->witness) {
            put_deed(out, race->witness, race->earlier);
            g_string_append(out, ", and then ");
        }
        put_deed(out, race->rival, race->earlier);
    }
    if (race->victim == race->preemption) {
        g_string_append_printf(out, ". Thread %u had yet to take its next step", thread);
        put_place(out, race->victim);
    } else {
        g_string_append_printf(out, ". Thread %u went on, and ", thread);
        put_deed(out, race->victim, race->rival ? race->rival : race->earlier);
    }
    g_string_append_c(out, '.');
}

static void tell_weak_link(GString *out, const awc_race *race)
{
    bool is_store = race->weak_link->thread == race->rival->thread;
    const char *reading =
        race->weak_link->memory.use == AWC_USE_READ ? "read" : "read-modify-write";
    g_string_append_printf(out, "The atomic %s", is_store ? "write" : reading);
    put_place(out, race->weak_link);
    g_string_append_printf(out, " comes between the two, but without %s order.",
                           is_store ? "release" : "acquire");
}

static void tell_pair(GString *out, const awc_race *race)
{
    if (race->rival) {
        g_string_append_printf(out, "Thread %u ", race->rival->thread);
        put_deed(out, race->rival, NULL);
        g_string_append(out, ". After that, thread ");
    }
    g_string_append_printf(out, "%s%u ", race->rival ? "" : "Thread ", race->victim->thread);
    put_deed(out, race->victim, race->rival);
    g_string_append(out, race->shape == AWC_RACE_ORDER ? ". Neither had to be preempted."
                                                       : ", and still saw an older value. ");
    if (race->weak_link)
        tell_weak_link(out, race);
    else if (race->shape == AWC_RACE_STALE_LOAD)
        g_string_append(out, "Nothing orders the two.");
}

static void tell_deadlock(GString *out, const GArray *trace)
{
    AWC_EACH_EVENT (event, trace) {
        const awc_event *holder = awc_lock_holder(trace, event);
        if (!holder)
            continue;
        g_string_append_printf(out, "%sThread %u waits", out->len ? " " : "", event->thread);
        put_place(out, event);
        g_string_append_printf(out, " for the lock that thread %u took", holder->thread);
        put_place(out, holder);
        const awc_event *stuck = awc_stuck_holder(trace, holder);
        if (stuck && !awc_is_of_lock(stuck)) {
            g_string_append_printf(out, ". Thread %u keeps that lock while it waits",
                                   stuck->thread);
            put_place(out, stuck);
        }
        g_string_append_c(out, '.');
    }
}

static void tell_weak_swap(GString *out, const awc_event *swap)
{
    g_string_append_printf(out, "Thread %u's weak compare-and-swap", swap->thread);
    put_place(out, swap);
    g_string_append(out,
                    " failed although it found the value that it expected, as a weak one may.");
}

char *awc_race_story(const awc_finding *finding)
{
    awc_race race = awc_race_of(finding);
    /* The summary of a data race names its two accesses. */
    if (!race.victim || (race.shape == AWC_RACE_DATA_RACE && !race.weak_link))
        return NULL;
    GString *out = g_string_new(NULL);
    if (race.shape == AWC_RACE_PREEMPTION)
        tell_preemption(out, &race);
    else if (race.shape == AWC_RACE_DEADLOCK)
        tell_deadlock(out, finding->trace);
    else if (race.shape == AWC_RACE_WEAK_SWAP)
        tell_weak_swap(out, race.victim);
    else if (race.shape == AWC_RACE_DATA_RACE)
        tell_weak_link(out, &race);
    else
        tell_pair(out, &race);
    return g_string_free(out, FALSE);
}
