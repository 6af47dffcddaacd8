/* How far a defect reaches in one rule's case: the variants that fail, by symptom and form. As
 * text it is such as "hang: struct 2-3, class 2-3; wrong: class 0", or "none". */
#ifndef AWC_CONFIG_REACH_H
#define AWC_CONFIG_REACH_H

#include "core/breach.h"
#include "core/subject.h"

typedef struct awc_reach {
    uint64_t variants[AWC_SYMPTOM_COUNT][AWC_FORM_COUNT]; /* a bit for each */
} awc_reach;

bool awc_reach_parse(const char *text, awc_reach *reach);
/* The caller frees it. */
char *awc_reach_format(const awc_reach *reach);
void awc_reach_add(awc_reach *total, const awc_reach *part);

#endif
