/* What a run checked, how strongly, and what it did not. Each is NULL with nothing to say. */
#ifndef AWC_REPORT_COVERAGE_H
#define AWC_REPORT_COVERAGE_H

#include "verdict/results.h"

char *awc_phrase_checked(const awc_results *results);
char *awc_phrase_not_checked(const awc_results *results);

#endif
