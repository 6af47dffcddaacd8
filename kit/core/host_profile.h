/* All that verdicts and reports know of a host. */
#ifndef AWC_CORE_HOST_PROFILE_H
#define AWC_CORE_HOST_PROFILE_H

#include "core/subject.h"

typedef struct awc_host_profile {
    const char *id;       /* in JSON */
    unsigned checkers;    /* a bit for each awc_checker */
    bool schedules_rules; /* the explorer's worker can also run sequential cases */
    bool has_adapters;
    /* Where users meet each form, such as "Release builds"; or NULL. */
    const char *builds[AWC_FORM_COUNT];
    /* A sentence for a subject that cannot be driven, or NULL if the reason says what to do. */
    const char *remedy;
} awc_host_profile;

#endif
