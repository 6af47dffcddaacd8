/* Runs one variant of a case on a subject, and makes sure of what came back. */
#ifndef AWC_RUN_EXECUTOR_H
#define AWC_RUN_EXECUTOR_H

#include "run/inventory.h"

/* A subject and its workers. */
typedef struct awc_executor {
    awc_open_target *target;
    awc_subject_facts *subject;
    awc_worker *workers[AWC_CHECKER_COUNT];
    awc_briefing briefing;
    bool is_damaged; /* the sequential worker has been through a misuse or a failure */
    bool has_sought_obstacle;
    bool has_scheduler;    /* for sequential cases */
    bool waits_for_timers; /* so those go to the scheduler first */
    unsigned scheduler_refusals;
    bool explains_crashes;           /* of sequential cases, by running them under the explorer */
    const atomic_bool *is_cancelled; /* may be NULL; once set, the running variant fails */
} awc_executor;

/* The caller owns the fact. */
awc_fact awc_execute(awc_executor *executor, awc_request request, awc_evidence *evidence);
void awc_executor_end_worker(awc_executor *executor, awc_checker checker);
void awc_executor_end_workers(awc_executor *executor);

#endif
