/* Records a run's findings, traits and gaps in a configuration file. */
#ifndef AWC_VERDICT_BASELINE_H
#define AWC_VERDICT_BASELINE_H

#include "verdict/results.h"

#include <stdbool.h>

typedef struct awc_baseline_counts {
    unsigned waivers, traits, gaps; /* added or changed */
} awc_baseline_counts;

/* Edits `text`, the content of the file at `path`. It only inserts lines, and replaces the
 * recorded values that have changed. */
bool awc_baseline_record(const char *path, GString *text, const awc_results *results,
                         awc_baseline_counts *counts, GError **error);

#endif
