/* Vector clocks. */
#ifndef AWC_EXPLORE_CLOCK_H
#define AWC_EXPLORE_CLOCK_H

#include "explore/search.h"

typedef struct awc_clock {
    int16_t of[AWC_MAX_THREADS]; /* signed, because SSE2 has only a signed maximum */
} awc_clock;

static inline void awc_clock_join(awc_clock *clock, const awc_clock *other)
{
    const awc_clock copy = *other; /* which overlaps nothing, so the loop is vectorised */
    for (int i = 0; i < AWC_MAX_THREADS; i++)
        clock->of[i] = (int16_t)(clock->of[i] > copy.of[i] ? clock->of[i] : copy.of[i]);
}

#endif
