/* What earlier cases found out about a subject. With it a case can go round a known
 * defect, and on to the paths that still work. */
#ifndef AWC_CORE_BRIEFING_H
#define AWC_CORE_BRIEFING_H

#include "core/paths.h"
#include "core/rule.h"
#include "core/subject.h"

enum {
    AWC_MAX_BROKEN_PATHS = 64,
    AWC_MAX_VARIANTS = 64,
};

typedef struct awc_broken_paths {
    uint32_t sets[AWC_MAX_BROKEN_PATHS];
    uint32_t count;
} awc_broken_paths;

/* True if `paths` include all those of one set. */
static inline bool awc_paths_are_broken(const awc_broken_paths *broken, unsigned paths)
{
    for (uint32_t i = 0; i < broken->count; i++) {
        if (awc_paths_include(paths, broken->sets[i]))
            return true;
    }
    return false;
}

typedef struct awc_briefing {
    bool starts_cold;          /* its methods do not start until they are awaited */
    uint32_t blocking_ways;    /* a bit for each way to consume that waits for the task's end */
    uint32_t narrowing_claims; /* a bit for each of the rule's `narrowed_by` that is made */
    bool has_scheduler;        /* which can take over a case that would wait for timers */
    unsigned extra_effort;     /* how many times its usual work a search may do besides */
    /* A method whose script takes broken paths is not called. */
    awc_broken_paths broken[AWC_FORM_COUNT];
    /* A bit for each awc_symptom that a search has found already, and is to go on past. */
    uint32_t known_symptoms;
    /* For a checker that watches other rules' cases, and leaves these out in this form. */
    bool inapplicable[AWC_RULE_COUNT];
    uint64_t failed_variants[AWC_RULE_COUNT];
} awc_briefing;

#endif
