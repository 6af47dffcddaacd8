/* What the files of the search share. */
#ifndef AWC_EXPLORE_SEARCH_STATE_H
#define AWC_EXPLORE_SEARCH_STATE_H

#include "explore/clock.h"

enum {
    AWC_MAX_DEPARTURES = 512
};

/* A point where the schedule can branch: a step, or a choice among numbers. */
typedef struct awc_decision {
    awc_access access;
    int16_t previous; /* the same thread's step before this one, or -1 */
    int8_t taken;
    int8_t usual; /* what is taken unless the token says otherwise */
    bool is_step;
    bool departure_costs;
    uint16_t cost; /* of the decisions before it */
    awc_threads options, wanted, tried;
    awc_threads asleep;  /* whose step has been tried first in an equivalent schedule */
    awc_threads reading; /* those asleep or tried whose step turned out to be a read */
    awc_clock clock;     /* for each thread, 1 + the index of its last step that this one follows */
} awc_decision;

/* A token lists the decisions that depart from the usual. */
typedef struct awc_departure {
    unsigned position;
    int taken;
} awc_departure;

enum {
    AWC_MAX_RACY_SITES = 2048
};

/* Sites that have been seen to race, numbered from 1 as they were met. Those that race with each
 * other are in one group. */
typedef struct awc_racy_sites {
    struct awc_racy_slot {
        uintptr_t site;
        uint16_t number;
    } slots[2 * AWC_MAX_RACY_SITES];
    uint16_t count, parents[AWC_MAX_RACY_SITES];
} awc_racy_sites;

/* Whether the preemptions of a random schedule fall between the subject's own steps and calls, or
 * between any two steps. */
typedef enum awc_grain {
    AWC_COARSE,
    AWC_FINE,
    AWC_GRAIN_COUNT,
} awc_grain;

typedef struct awc_random_walk {
    uint64_t state, schedules;
    awc_racy_sites racy[AWC_GRAIN_COUNT]; /* origins, and sites */
    unsigned candidates[AWC_GRAIN_COUNT], earlier_candidates[AWC_GRAIN_COUNT];

    /* Drawn for each schedule. */
    awc_grain grain;
    bool looks_for_races;
    bool gathers;                      /* threads wait for each other at the groups in focus */
    bool in_focus[AWC_MAX_RACY_SITES]; /* by the number of a site */
    unsigned persistence;              /* in how many of 4 gatherings the running thread goes on */
    unsigned depth;                    /* otherwise: how many preemptions to aim at */
    bool is_eager;                     /* a thread that becomes able to run may take over at once */
    unsigned staleness;                /* in how many reads of 16 to try an older value */

    awc_threads ranked, gathered;
    int32_t priorities[AWC_MAX_THREADS], lowest;
    unsigned departures;
    uintptr_t latest_origins[AWC_MAX_THREADS], origins[AWC_MAX_DECISIONS];
} awc_random_walk;

struct awc_search {
    awc_search_mode mode;
    unsigned bound;
    awc_search_fault fault;
    uint64_t work;

    int length;   /* of `decisions` */
    int branch;   /* the first decision that differs from the last schedule's */
    int position; /* the next decision */
    int step;     /* the step that was picked last */
    unsigned cost;
    bool recording;
    bool redundant; /* the rest of this schedule can show nothing new */
    awc_threads seen, asleep, reading;
    int16_t latest[AWC_MAX_THREADS];
    awc_clock clocks[AWC_MAX_THREADS];

    char *token;
    size_t token_size, token_length;
    unsigned token_position;
    unsigned departure_count, next_departure;
    awc_departure departures[AWC_MAX_DEPARTURES];

    awc_decision decisions[AWC_MAX_DECISIONS];

    awc_origin_fn *origin;
    int8_t drawn; /* for the next decision of a random search; AWC_NO_THREAD for the usual */
    awc_random_walk walk;
};

static inline bool awc_accesses_conflict(const awc_access *a, const awc_access *b)
{
    enum {
        READS = 1 << AWC_EFFECT_READ | 1 << AWC_EFFECT_AWAITED,
        WRITES = 1 << AWC_EFFECT_WRITE | 1 << AWC_EFFECT_ATOMIC_WRITE | 1 << AWC_EFFECT_LOCK |
                 1 << AWC_EFFECT_UNLOCK,
    };
    static const uint8_t conflicts[] = {
        [AWC_EFFECT_READ] = WRITES,
        [AWC_EFFECT_AWAITED] = WRITES,
        [AWC_EFFECT_FENCE] = 1 << AWC_EFFECT_ATOMIC_WRITE,
        [AWC_EFFECT_WRITE] = READS | WRITES,
        [AWC_EFFECT_ATOMIC_WRITE] = READS | WRITES | 1 << AWC_EFFECT_FENCE,
        [AWC_EFFECT_LOCK] = READS | WRITES,
        [AWC_EFFECT_UNLOCK] = READS | WRITES,
    };
    return a->begin < b->end && b->begin < a->end && (conflicts[a->effect] >> b->effect & 1);
}

/* Finds the steps that race with one that `thread` takes now, and marks the decisions that reverse
 * them. Returns the step's clock, without the step itself. */
awc_clock awc_search_reverse_races(awc_search *search, int thread, const awc_access *access);

/* The site's number, or 0 if it has not raced. */
unsigned awc_racy_find(awc_racy_sites *racy, uintptr_t site);
void awc_racy_add(awc_racy_sites *racy, uintptr_t one, uintptr_t other);
/* The least number in the group. */
unsigned awc_racy_group(awc_racy_sites *racy, unsigned number);

void awc_random_start(awc_search *search);
void awc_random_begin_schedule(awc_search *search);
/* 0 if `limit` is. */
unsigned awc_random_below(awc_search *search, unsigned limit);
/* Each of these three sets `drawn`. */
void awc_random_thread(awc_search *search, awc_threads enabled, int running,
                       const awc_access *pending);
void awc_random_choice(awc_search *search, unsigned count);
void awc_random_age(awc_search *search, unsigned count);
/* The step that is being recorded conflicts with this earlier one of another thread. */
void awc_random_note_race(awc_search *search, int earlier);

void awc_token_restart(awc_search *search);
void awc_token_add_departure(awc_search *search, int taken);
bool awc_token_parse(awc_search *search, const char *token);

#endif
