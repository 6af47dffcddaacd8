/* The kinds of gap that a configuration can accept. As text a set of them is such as
 * "blocked, sampled", or "none". */
#ifndef AWC_CONFIG_GAP_KINDS_H
#define AWC_CONFIG_GAP_KINDS_H

#include <stdbool.h>

/* The name of a gap that is about a whole subject; any other has its rule's id. */
#define AWC_WHOLE_SUBJECT "subject"

typedef enum awc_gap_kind {
    AWC_GAP_BLOCKED,   /* a waived finding keeps all or part of the rule from running */
    AWC_GAP_SAMPLED,   /* a race was run on real threads, and not searched */
    AWC_GAP_UNCHECKED, /* its checker could not run, or a recorded trait was not measured */
    AWC_GAP_UNDRIVEN,  /* the subject was found, and not driven */
    AWC_GAP_MISSING,   /* the subject has a baseline, and was not found */
    AWC_GAP_KIND_COUNT,
} awc_gap_kind;

extern const char *const awc_gap_kind_names[AWC_GAP_KIND_COUNT + 1];

/* `kinds` has a bit for each. The caller frees the text. */
bool awc_gap_kinds_parse(const char *text, unsigned *kinds);
char *awc_gap_kinds_format(unsigned kinds);

#endif
