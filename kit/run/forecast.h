/* Works out which variants of the later checkers a subject will come to, and offers them to the
 * lookahead for as long as nothing has happened that could change them. */
#ifndef AWC_RUN_FORECAST_H
#define AWC_RUN_FORECAST_H

#include "run/lookahead.h"
#include "verdict/policy.h"

typedef struct awc_forecast {
    awc_executor *executor;
    const awc_policy *policy;
    awc_lookahead *lookahead; /* NULL once it is of no use */
    /* Places are in awc_rule_order. */
    int place, next_places[AWC_CHECKER_COUNT];
    bool has_run[AWC_RULE_COUNT], is_offered[AWC_RULE_COUNT];
    bool has_begun[AWC_CHECKER_COUNT]; /* since the last rule of the first checker */
    bool starts_cold;                  /* these two as in the offers' briefings */
    uint32_t blocking_ways;
} awc_forecast;

/* Call before each rule, with its place. `wanted` says which rules the run is to check. */
void awc_forecast_offer(awc_forecast *self, const bool wanted[AWC_RULE_COUNT], int place);
/* As awc_execute, which it calls unless the variant has been run ahead. */
awc_fact awc_forecast_execute(awc_forecast *self, awc_request request, awc_evidence *evidence);
void awc_forecast_end(awc_forecast *self);

#endif
