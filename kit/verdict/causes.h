/* Sorts a subject's failures by the defect that is behind each. */
#ifndef AWC_VERDICT_CAUSES_H
#define AWC_VERDICT_CAUSES_H

#include "verdict/policy.h"

typedef struct awc_cause {
    int rule;
    const awc_fact *example; /* the failure to show */
    GPtrArray *facts;        /* awc_fact *: its failures, and the cases that had to avoid it */
    bool has_spread;         /* it is waived, and the example is beyond its recorded reach */
    awc_finding *finding;    /* for the caller's use */
} awc_cause;

/* The awc_cause pointers, in the order in which they were met. */
GPtrArray *awc_find_causes(const awc_subject_facts *subject, const awc_policy *policy);

#endif
