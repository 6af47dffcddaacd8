/* Random schedules. Threads have random priorities, and the running one drops to the lowest at a
 * few random steps, as in PCT (Burckhardt, Kothari, Musuvathi and Nagarakatte, "A Randomized
 * Scheduler with Probabilistic Guarantees of Finding Bugs", 2010). Its odds fall with the number of
 * steps to draw from, so here those are only the steps at sites that earlier schedules have shown
 * to race. */
#include "explore/search_state.h"

#include <string.h>

enum {
    MOST_DEPARTURES = 160, /* so that the token fits */
    HIGHEST_PRIORITY = 1 << 20,
};

/* Knuth's generator for MMIX, whose upper bits are the good ones. */
static unsigned draw_below(awc_random_walk *walk, unsigned limit)
{
    walk->state = walk->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((walk->state >> 32) * limit >> 32);
}

void awc_random_start(awc_search *search)
{
    memset(&search->walk, 0, offsetof(awc_random_walk, origins));
}

void awc_random_begin_schedule(awc_search *search)
{
    static const uint8_t depths[] = {1, 2, 2, 3, 3, 4, 6, 12};
    static const uint8_t stalenesses[] = {0, 0, 0, 0, 0, 1, 4, 8};
    awc_random_walk *walk = &search->walk;
    for (int grain = 0; grain < AWC_GRAIN_COUNT; grain++) {
        walk->earlier_candidates[grain] = walk->candidates[grain];
        walk->candidates[grain] = 0;
    }
    walk->grain = draw_below(walk, 4) ? AWC_COARSE : AWC_FINE;
    walk->depth = depths[draw_below(walk, sizeof depths)];
    walk->is_eager = draw_below(walk, 2);
    walk->staleness = stalenesses[draw_below(walk, sizeof stalenesses)];
    walk->ranked = walk->departures = 0;
    walk->lowest = 0;
    memset(walk->latest_origins, 0, sizeof walk->latest_origins);
}

static uintptr_t *slot_of(awc_random_walk *walk, awc_grain grain, uintptr_t site)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uintptr_t *slots = walk->racy[grain];
    size_t index = (size_t)(site * golden_ratio >> 32) % AWC_RACY_SLOTS;
    while (slots[index] && slots[index] != site)
        index = (index + 1) % AWC_RACY_SLOTS;
    return &slots[index];
}

static void add_racy(awc_random_walk *walk, awc_grain grain, uintptr_t site)
{
    uintptr_t *slot = slot_of(walk, grain, site);
    if (site && !*slot && walk->racy_count[grain] < AWC_RACY_SLOTS / 2) {
        *slot = site;
        walk->racy_count[grain]++;
    }
}

static void note_racy_step(awc_search *search, int index)
{
    const awc_access *access = &search->decisions[index].access;
    if (access->effect == AWC_EFFECT_UNLOCK)
        return;
    add_racy(&search->walk, AWC_COARSE, search->walk.origins[index]);
    add_racy(&search->walk, AWC_FINE, access->site);
}

void awc_random_note_race(awc_search *search, int earlier)
{
    note_racy_step(search, earlier);
    note_racy_step(search, search->step);
}

static uintptr_t origin_of(const awc_search *search, int thread, uintptr_t site)
{
    return search->origin && site ? search->origin(thread, site) : site;
}

static bool is_preempted(awc_search *search, int running, uintptr_t site)
{
    awc_random_walk *walk = &search->walk;
    uintptr_t origin = origin_of(search, running, site);
    bool is_candidate[AWC_GRAIN_COUNT] = {
        [AWC_COARSE] = (origin == site || origin != walk->latest_origins[running]) &&
                       *slot_of(walk, AWC_COARSE, origin),
        [AWC_FINE] = *slot_of(walk, AWC_FINE, site),
    };
    for (int grain = 0; grain < AWC_GRAIN_COUNT; grain++)
        walk->candidates[grain] += is_candidate[grain];
    return is_candidate[walk->grain] &&
           draw_below(walk, walk->earlier_candidates[walk->grain] + 2 * walk->depth) < walk->depth;
}

static int highest_of(awc_random_walk *walk, awc_threads threads)
{
    AWC_EACH_THREAD (thread, threads & ~walk->ranked)
        walk->priorities[thread] = (int32_t)draw_below(walk, HIGHEST_PRIORITY);
    walk->ranked |= threads;
    int highest = __builtin_ctz(threads);
    AWC_EACH_THREAD (thread, threads)
        if (walk->priorities[thread] > walk->priorities[highest])
            highest = thread;
    return highest;
}

static int take(awc_search *search, int option, int usual)
{
    bool departs = option != usual && search->walk.departures++ < MOST_DEPARTURES;
    search->drawn = (int8_t)(departs ? option : AWC_NO_THREAD);
    return departs ? option : usual;
}

void awc_random_thread(awc_search *search, awc_threads enabled, int running,
                       const awc_access *pending)
{
    awc_random_walk *walk = &search->walk;
    awc_threads self = enabled & AWC_THREAD_BIT(running), others = enabled & ~self;
    /* A thread that has ended leaves its number to another. */
    if (!self && pending[running].effect == AWC_EFFECT_NONE && !pending[running].site)
        walk->ranked &= ~AWC_THREAD_BIT(running);

    int next = running;
    if (self && others && is_preempted(search, running, pending[running].site)) {
        /* Half of the time it need not wait for all of the others. */
        walk->priorities[running] =
            draw_below(walk, 2) ? --walk->lowest : (int32_t)draw_below(walk, HIGHEST_PRIORITY);
        walk->ranked |= self;
        next = highest_of(walk, others);
        if (walk->priorities[next] <= walk->priorities[running])
            walk->priorities[next] = walk->priorities[running] + 1;
    } else if (!self || (others && walk->is_eager)) {
        next = highest_of(walk, enabled);
    }
    next = take(search, next, self ? running : __builtin_ctz(enabled));
    walk->latest_origins[next] = origin_of(search, next, pending[next].site);
    if (search->position < AWC_MAX_DECISIONS)
        walk->origins[search->position] = walk->latest_origins[next];
}

void awc_random_choice(awc_search *search, unsigned count)
{
    take(search, (int)draw_below(&search->walk, count), 0);
}

void awc_random_age(awc_search *search, unsigned count)
{
    awc_random_walk *walk = &search->walk;
    bool is_stale = count > 1 && draw_below(walk, 16) < walk->staleness;
    take(search, is_stale ? 1 + (int)draw_below(walk, count - 1) : 0, 0);
}
