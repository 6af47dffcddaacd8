/* The search over schedules. It knows nothing of threads or memory: a program is run again and
 * again, and asks here at each step who goes next.
 *
 *     awc_search_start(search, AWC_SEARCH_REDUCED, 0);
 *     do
 *         run the program, which calls pick and record for each step;
 *     while (awc_search_advance(search));
 */
#ifndef AWC_EXPLORE_SEARCH_H
#define AWC_EXPLORE_SEARCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    AWC_MAX_THREADS = 24,
    AWC_MAX_DECISIONS = 20000, /* in one schedule */
    AWC_NO_THREAD = -1,
};

typedef uint32_t awc_threads; /* a bit for each */

#define AWC_THREAD_BIT(thread) ((awc_threads)1 << (thread))
#define AWC_EACH_THREAD(thread, set)                                                               \
    for (int rest_##thread = (int)(set), thread;                                                   \
         rest_##thread && (thread = __builtin_ctz((unsigned)rest_##thread), true);                 \
         rest_##thread &= rest_##thread - 1)

typedef enum awc_effect {
    AWC_EFFECT_NONE,
    AWC_EFFECT_READ,
    AWC_EFFECT_AWAITED, /* a read that had to wait for the latest write */
    AWC_EFFECT_FENCE,   /* reads every atomic in its range */
    AWC_EFFECT_WRITE,
    AWC_EFFECT_ATOMIC_WRITE,
    AWC_EFFECT_LOCK, /* a write that had to wait for the latest unlock */
    AWC_EFFECT_UNLOCK,
} awc_effect;

/* Addresses are compared within one schedule only. A site must be the same in each. */
typedef struct awc_access {
    uintptr_t begin, end;
    uintptr_t site;
    awc_effect effect;
} awc_access;

typedef enum awc_search_mode {
    /* One schedule or more for each order of the conflicting steps: source-set DPOR, with sleep
     * sets. */
    AWC_SEARCH_REDUCED,
    /* The same for the schedules whose cost is within a bound. A preemption costs 1, and so does
     * a choice other than 0. */
    AWC_SEARCH_BOUNDED,
    /* The same, but every thread that goes out of its usual turn costs 1. With many threads this
     * gets to schedules with preemptions long before the other does. */
    AWC_SEARCH_OUT_OF_TURN,
    /* Schedules drawn from a fixed seed, without end. */
    AWC_SEARCH_RANDOM,
    AWC_SEARCH_FULL, /* every schedule; the yardstick of the others */
    AWC_SEARCH_REPLAY,
    /* No search: the usual decision each time, and none is recorded, so a run can be of any length.
     */
    AWC_SEARCH_NONE,
} awc_search_mode;

typedef enum awc_search_fault {
    AWC_SEARCH_SOUND,
    AWC_SEARCH_DIVERGED, /* the same decisions led somewhere else */
    AWC_SEARCH_TOO_LONG,
} awc_search_fault;

#define AWC_DIVERGES "it behaves differently when a schedule is run again"

/* What a read could return, newest first. */
typedef struct awc_values {
    unsigned count;
    unsigned searched;           /* the older ones are for a replay only */
    const unsigned *overwritten; /* for each but the first, the step that replaced it */
} awc_values;

typedef struct awc_search awc_search;

/* NULL without memory. */
awc_search *awc_search_new(void);

void awc_search_start(awc_search *search, awc_search_mode mode, unsigned bound);
/* The site in the subject's own code that has led a thread to a step at `site`, which may be in a
 * library that it calls; or 0 if the step is of no interest. A random search preempts mostly where
 * that changes. */
typedef uintptr_t awc_origin_fn(int thread, uintptr_t site);
/* Without this, each site is its own origin. */
void awc_search_set_origins(awc_search *search, awc_origin_fn *origin);
/* While it does not record, the schedule goes on as under AWC_SEARCH_NONE. */
void awc_search_set_recording(awc_search *search, bool recording);
/* Which stretch of a long schedule to record. It is 0, except that a random search draws one below
 * `count`. A replay takes its token's, whatever `count` is. */
unsigned awc_search_choose_stretch(awc_search *search, unsigned count);
/* Starts a search of the one schedule that `token` names. False if it is malformed. */
bool awc_search_start_replay(awc_search *search, const char *token);
/* Ends a schedule and prepares the next. False if none is left, or after a fault. */
bool awc_search_advance(awc_search *search);

/* Who takes the next step; AWC_NO_THREAD after a fault. `running` took the last one. `pending`
 * has the next step of every thread. */
int awc_search_pick(awc_search *search, awc_threads enabled, int running,
                    const awc_access *pending);
/* A number below `count`, which is at most AWC_MAX_THREADS; 0 after a fault. */
unsigned awc_search_choose(awc_search *search, unsigned count);
/* 0 or 1, but the search tries 1 only once awc_search_try_others_at has named this decision. */
unsigned awc_search_choose_on_demand(awc_search *search);
/* Which of the values the picked step reads. */
unsigned awc_search_choose_value(awc_search *search, awc_values values);
/* Ends the picked step. `pending` now says what it did, which may be a read in place of a write. */
void awc_search_record(awc_search *search, const awc_access *pending);
/* The next step of `later` is possible only after the recorded steps of `earlier`. */
void awc_search_order(awc_search *search, int earlier, int later);
/* The decision at `position` matters to a later step, although no accesses conflict. */
void awc_search_try_others_at(awc_search *search, unsigned position);

awc_search_fault awc_search_fault_of(const awc_search *search);
/* A measure of time that is the same on every machine: about one for each step since the start. */
uint64_t awc_search_work(const awc_search *search);
/* From 0 to 1: how much of the tree has been walked, if the branches of a decision are all as
 * large. */
double awc_search_progress(const awc_search *search);

bool awc_search_is_recording(const awc_search *search);

/* These describe the schedule that is running or has just run. */

unsigned awc_search_cost(const awc_search *search);
/* The number of decisions so far. */
unsigned awc_search_position(const awc_search *search);
/* Sets a flag for each decision: is it a step that conflicts with one of another thread? */
void awc_search_find_shared(const awc_search *search, bool shared[AWC_MAX_DECISIONS]);
/* Keeps the schedule's token in `buffer` from now on, so that it is there after a crash. It is
 * lower-case letters and digits, starts with a digit, and is empty if it does not fit. */
void awc_search_keep_token(awc_search *search, char *buffer, size_t size);

#endif
