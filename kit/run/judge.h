/* Takes one subject through the rules, and reports each root cause once. */
#ifndef AWC_RUN_JUDGE_H
#define AWC_RUN_JUDGE_H

#include "run/inventory.h"
#include "verdict/results.h"

typedef struct awc_judge_options {
    bool selected[AWC_RULE_COUNT]; /* their prerequisites run too, and are reported if they fail */
    unsigned checkers;
    bool strict;
    const awc_config *config;
    const awc_request *replay; /* or NULL */
} awc_judge_options;

void awc_judge_subject(const awc_listed_subject *subject, const awc_judge_options *options,
                       awc_subject_result *report);

#endif
