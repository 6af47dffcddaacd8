/* Partial-order reduction: only two steps that conflict, with nothing ordered between them, are a
 * reason to try another schedule. The method is Source-DPOR (Abdulla, Aronis, Jonsson and Sagonas,
 * "Optimal Dynamic Partial Order Reduction", 2014). */
#include "explore/search_state.h"

enum {
    COMPARISONS_PER_STEP = 16 /* about as many take as long as a step does */
};

/* The last step of `other` that conflicts with `access` and is not before it already, or -1. */
static int last_conflict(awc_search *search, int other, const awc_clock *clock,
                         const awc_access *access)
{
    unsigned comparisons = 0;
    int index = search->latest[other];
    for (; index >= clock->of[other]; index = search->decisions[index].previous, comparisons++)
        if (awc_accesses_conflict(&search->decisions[index].access, access))
            break;
    search->work += comparisons / COMPARISONS_PER_STEP;
    return index >= clock->of[other] ? index : -1;
}

/* A lock cannot be taken before the unlock that it waits for, but it can before the matching lock.
 * Returns that step, or -1 if it is ordered before `clock` anyway. */
static int start_of_section(const awc_search *search, int index, const awc_clock *clock,
                            const awc_access *lock)
{
    int first_unordered = clock->of[search->decisions[index].taken];
    for (; index >= first_unordered; index = search->decisions[index].previous) {
        const awc_access *access = &search->decisions[index].access;
        if (access->begin == lock->begin &&
            (access->effect == AWC_EFFECT_LOCK || access->effect == AWC_EFFECT_WRITE))
            return index;
    }
    return -1;
}

static bool follows_none_since(const awc_search *search, const awc_clock *clock, awc_threads except,
                               int index)
{
    AWC_EACH_THREAD (thread, search->seen & ~except)
        if (clock->of[thread] > index)
            return false;
    return true;
}

/* The threads that can begin a schedule in which `thread` overtakes step `index`. */
static awc_threads initials(const awc_search *search, int index, int thread, const awc_clock *clock)
{
    awc_threads met = AWC_THREAD_BIT(search->decisions[index].taken);
    awc_threads found = 0;
    AWC_EACH_THREAD (other, search->seen & ~met) {
        int first = search->latest[other];
        if (first < index)
            continue;
        while (search->decisions[first].previous > index)
            first = search->decisions[first].previous;
        if (follows_none_since(search, &search->decisions[first].clock, AWC_THREAD_BIT(other),
                               index))
            found |= AWC_THREAD_BIT(other);
    }
    if (search->latest[thread] < index && follows_none_since(search, clock, met, index))
        found |= AWC_THREAD_BIT(thread);
    return found;
}

static void allow_preemption(awc_search *search, int index)
{
    awc_decision *step = &search->decisions[index];
    if (search->mode != AWC_SEARCH_REDUCED && step->cost < search->bound)
        step->wanted = step->options;
}

void awc_search_try_others_at(awc_search *search, unsigned position)
{
    awc_decision *step = &search->decisions[position];
    if (search->redundant || search->mode >= AWC_SEARCH_FULL)
        return;
    allow_preemption(search, (int)position);
    if (search->mode == AWC_SEARCH_REDUCED)
        step->wanted = step->options;
}

static void reverse(awc_search *search, int index, int thread, const awc_clock *clock)
{
    awc_decision *step = &search->decisions[index];
    allow_preemption(search, index);
    if (search->mode != AWC_SEARCH_REDUCED)
        return;
    awc_threads able = initials(search, index, thread, clock) & step->options;
    if (!able)
        step->wanted = step->options;
    else if (!(able & (step->wanted | step->tried | step->asleep)))
        step->wanted |= able & AWC_THREAD_BIT(thread) ? AWC_THREAD_BIT(thread) : able & -able;
}

awc_clock awc_search_reverse_races(awc_search *search, int thread, const awc_access *access)
{
    const awc_clock *before = &search->clocks[thread];
    awc_clock after = *before;
    if (access->effect == AWC_EFFECT_NONE)
        return after;

    int conflicts[AWC_MAX_THREADS];
    int count = 0;
    AWC_EACH_THREAD (other, search->seen & ~AWC_THREAD_BIT(thread)) {
        int index = last_conflict(search, other, before, access);
        if (index >= 0) {
            conflicts[count++] = index;
            if (search->mode == AWC_SEARCH_RANDOM)
                awc_random_note_race(search, index);
            awc_clock_join(&after, &search->decisions[index].clock);
        }
    }

    for (int i = 0; i < count; i++) {
        int index = conflicts[i];
        bool adjacent = true;
        for (int j = 0; j < count && adjacent; j++)
            adjacent =
                j == i ||
                search->decisions[conflicts[j]].clock.of[search->decisions[index].taken] <= index;
        if (!adjacent)
            continue;
        if (access->effect == AWC_EFFECT_AWAITED) {
            allow_preemption(search, index);
        } else if (access->effect == AWC_EFFECT_LOCK &&
                   search->decisions[index].access.effect == AWC_EFFECT_UNLOCK) {
            allow_preemption(search, index);
            int start = start_of_section(search, index, before, access);
            if (start >= 0)
                reverse(search, start, thread, before);
        } else {
            reverse(search, index, thread, &after);
        }
    }
    return after;
}
