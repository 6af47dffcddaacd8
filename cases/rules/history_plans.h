/* Generates the histories that a rule tries. Every run gets the same ones. */
#ifndef AWC_CASES_HISTORY_PLANS_H
#define AWC_CASES_HISTORY_PLANS_H

#include "history.h"

/* The operations that a rule adds to the plain ones. Each of its histories has one of them. */
typedef enum history_theme {
    PLAIN,
    TOKENS,
    TIMEOUTS,
} history_theme;

enum {
    HISTORY_DIVISOR = 6 /* of the work for each race */
};

/* The sizes that the subject can be made with: none if it is no event, semaphore or queue. */
unsigned count_sizes(const awc_subject *subject);
int nth_size(const awc_subject *subject, unsigned index);
bool has_theme(const awc_subject *subject, history_theme theme);

/* Each of these takes the size from the case's variant. */

/* Every short sequence, shortest first, and then seeded longer ones. */
void judge_sequences(awc_test *t, history_theme theme);
/* Every short history in which a continuation uses the instance again. */
void judge_reentries(awc_test *t);

unsigned count_races(const awc_subject *subject, history_theme theme);
/* Pairs of operations in each state come first, and then seeded longer races. */
void judge_race(awc_test *t, history_theme theme);

#endif
