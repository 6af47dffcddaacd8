/* Records a run's findings and traits in a configuration file. */
#ifndef AWC_CONFIG_BASELINE_H
#define AWC_CONFIG_BASELINE_H

#include "verdict/results.h"

#include <stdbool.h>

typedef struct awc_baseline_counts {
    unsigned waivers, traits; /* added or changed */
} awc_baseline_counts;

/* Edits `text`, the content of the file at `path`. It only inserts lines and replaces the values
 * of traits that have changed. */
bool awc_baseline_record(const char *path, GString *text, const awc_results *results,
                         awc_baseline_counts *counts, GError **error);

#endif
