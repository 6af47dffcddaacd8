/* Which rules and subjects a run's options ask for. */
#ifndef AWC_RUN_SELECTION_H
#define AWC_RUN_SELECTION_H

#include "run/judge.h"
#include "run/run.h"
#include "verdict/token.h"

/* `token` is NULL unless one is replayed. */
bool awc_select_rules(const awc_run_options *options, const awc_token *token,
                      awc_judge_options *judging, GError **error);

/* The awc_listed_subject pointers to check, from the awc_open_target pointers. What is left out,
 * and why, goes into `results`. */
GPtrArray *awc_select_subjects(const awc_run_options *options, const awc_token *token,
                               GPtrArray *targets, awc_results *results);

/* The names of all subjects, ending at NULL. Free only the array. */
const char **awc_subject_names(GPtrArray *targets);

#endif
