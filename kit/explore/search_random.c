/* Random schedules, which preempt only at the sites that earlier ones have shown to race.
 *
 * In half of them the threads have random priorities, and the running one drops at a few random
 * steps, as in PCT (Burckhardt, Kothari, Musuvathi and Nagarakatte, "A Randomized Scheduler with
 * Probabilistic Guarantees of Finding Bugs", 2010). In the others some groups of sites are in
 * focus. A thread that comes to one waits until no other can get any further, and then a random one
 * goes on. That finds an order of several steps on the same few things, whatever else the threads
 * do. */
#include "explore/search_state.h"

#include <string.h>

enum {
    MOST_DEPARTURES = 160, /* so that the token fits */
    HIGHEST_PRIORITY = 1 << 20,
    /* Looking for races takes longer than the rest of a schedule. */
    SCHEDULES_THAT_ALL_LOOK = 8,
    SCHEDULES_PER_LOOK = 8,
};

/* Knuth's generator for MMIX, whose upper bits are the good ones. */
static unsigned draw_below(awc_random_walk *walk, unsigned limit)
{
    walk->state = walk->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((walk->state >> 32) * limit >> 32);
}

unsigned awc_random_below(awc_search *search, unsigned limit)
{
    return draw_below(&search->walk, limit);
}

void awc_random_start(awc_search *search)
{
    memset(&search->walk, 0, offsetof(awc_random_walk, origins));
}

/* One group, a few, half of them or all. */
static void draw_focus(awc_random_walk *walk)
{
    awc_racy_sites *racy = &walk->racy[walk->grain];
    unsigned groups = 0;
    for (unsigned site = 1; site <= racy->count; site++)
        groups += awc_racy_group(racy, site) == site;
    const unsigned sizes[] = {1, 1, 2, 3, (groups + 1) / 2, groups};
    unsigned wanted = sizes[draw_below(walk, sizeof sizes / sizeof *sizes)];
    for (unsigned site = 1; site <= racy->count; site++) {
        unsigned group = awc_racy_group(racy, site);
        walk->in_focus[site] =
            group == site ? draw_below(walk, groups--) < wanted : walk->in_focus[group];
        wanted -= group == site && walk->in_focus[site];
    }
    memset(walk->in_focus + racy->count + 1, 0, AWC_MAX_RACY_SITES - racy->count - 1U);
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
    walk->schedules++;
    walk->looks_for_races =
        walk->schedules <= SCHEDULES_THAT_ALL_LOOK || walk->schedules % SCHEDULES_PER_LOOK == 0;
    walk->grain = draw_below(walk, 4) ? AWC_COARSE : AWC_FINE;
    walk->gathers = draw_below(walk, 2);
    if (walk->gathers)
        draw_focus(walk);
    walk->persistence = draw_below(walk, 3);
    walk->depth = depths[draw_below(walk, sizeof depths)];
    walk->is_eager = draw_below(walk, 2);
    walk->staleness = stalenesses[draw_below(walk, sizeof stalenesses)];
    walk->ranked = walk->gathered = walk->departures = 0;
    walk->lowest = 0;
    memset(walk->latest_origins, 0, sizeof walk->latest_origins);
}

void awc_random_note_race(awc_search *search, int earlier)
{
    awc_random_walk *walk = &search->walk;
    awc_racy_add(&walk->racy[AWC_COARSE], walk->origins[earlier], walk->origins[search->step]);
    awc_racy_add(&walk->racy[AWC_FINE], search->decisions[earlier].access.site,
                 search->decisions[search->step].access.site);
}

static uintptr_t origin_of(const awc_search *search, int thread, uintptr_t site)
{
    return search->origin && site ? search->origin(thread, site) : site;
}

/* The number of the racy site that the thread's next step is at, in this schedule's grain; or 0. */
static unsigned meet_step(awc_search *search, int thread, const awc_access *step)
{
    awc_random_walk *walk = &search->walk;
    if (step->effect == AWC_EFFECT_UNLOCK)
        return 0;
    uintptr_t origin = origin_of(search, thread, step->site);
    bool begins_call = origin == step->site || origin != walk->latest_origins[thread];
    unsigned numbers[AWC_GRAIN_COUNT] = {
        [AWC_COARSE] = begins_call ? awc_racy_find(&walk->racy[AWC_COARSE], origin) : 0,
        [AWC_FINE] = awc_racy_find(&walk->racy[AWC_FINE], step->site),
    };
    for (int grain = 0; grain < AWC_GRAIN_COUNT; grain++)
        walk->candidates[grain] += numbers[grain] != 0;
    return numbers[walk->grain];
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

static int next_by_priority(awc_random_walk *walk, awc_threads enabled, int running, bool is_racy)
{
    awc_threads self = enabled & AWC_THREAD_BIT(running), others = enabled & ~self;
    if (!self || !others)
        return highest_of(walk, enabled);
    if (!is_racy ||
        draw_below(walk, walk->earlier_candidates[walk->grain] + 2 * walk->depth) >= walk->depth)
        return walk->is_eager ? highest_of(walk, enabled) : running;

    /* Half of the time it need not wait for all of the others. */
    walk->priorities[running] =
        draw_below(walk, 2) ? --walk->lowest : (int32_t)draw_below(walk, HIGHEST_PRIORITY);
    walk->ranked |= self;
    int next = highest_of(walk, others);
    if (walk->priorities[next] <= walk->priorities[running])
        walk->priorities[next] = walk->priorities[running] + 1;
    return next;
}

static int next_by_gathering(awc_random_walk *walk, awc_threads enabled, int running)
{
    awc_threads self = enabled & AWC_THREAD_BIT(running), moving = enabled & ~walk->gathered;
    if (moving)
        return moving & self ? running : highest_of(walk, moving);
    if (self && draw_below(walk, 4) < walk->persistence)
        return running;
    for (unsigned skipped = draw_below(walk, (unsigned)__builtin_popcount(enabled)); skipped;
         skipped--)
        enabled &= enabled - 1;
    return __builtin_ctz(enabled);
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
    awc_threads self = AWC_THREAD_BIT(running);
    /* A thread that has ended leaves its number to another. */
    if (!(enabled & self) && pending[running].effect == AWC_EFFECT_NONE && !pending[running].site)
        walk->ranked &= ~self;
    unsigned racy = meet_step(search, running, &pending[running]);
    walk->gathered = walk->in_focus[racy] ? walk->gathered | self : walk->gathered & ~self;

    int next = walk->gathers ? next_by_gathering(walk, enabled, running)
                             : next_by_priority(walk, enabled, running, racy);
    next = take(search, next, enabled & self ? running : __builtin_ctz(enabled));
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
