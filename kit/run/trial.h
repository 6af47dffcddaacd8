/* Runs one rule's case on one subject, in every form and variant, and sums up what came back. */
#ifndef AWC_RUN_TRIAL_H
#define AWC_RUN_TRIAL_H

#include "run/inventory.h"

/* A subject and its workers. */
typedef struct awc_bench {
    const awc_listed_subject *subject;
    awc_worker *workers[AWC_CHECKER_COUNT];
} awc_bench;

typedef struct awc_trial {
    awc_conclusion conclusion;
    unsigned forms_run, forms_broken;
    /* The observation that decided the conclusion, and the request behind it; NULL if the rule
     * held. */
    awc_observation *observation;
    awc_request request;
    /* A trait's value in each form that gave one. */
    char *values[AWC_FORM_COUNT];
    awc_evidence evidence;
} awc_trial;

/* `only`, if not NULL, narrows it to the variant and the schedule of a replay. */
void awc_trial_run(awc_trial *trial, awc_bench *bench, int rule, const awc_request *only);
/* Runs the request of a trial once more, as the first of a new worker. */
bool awc_trial_holds_alone(const awc_trial *trial, awc_bench *bench);
void awc_trial_clear(awc_trial *trial);
void awc_bench_clear(awc_bench *bench);

#endif
