/* Defines a scenario with a defect, and its twin NAME_mended, from one body that tests `mended`. */
#ifndef AWC_MUTANTS_PAIRS_H
#define AWC_MUTANTS_PAIRS_H

#include <awaitcheck/scenario.h>

#include <stdbool.h>

static bool mended;

#define PAIR(name)                                                                                 \
    static void name(void);                                                                        \
    AWC_SCENARIO(name)                                                                             \
    {                                                                                              \
        name();                                                                                    \
    }                                                                                              \
    AWC_SCENARIO(name##_mended)                                                                    \
    {                                                                                              \
        mended = true;                                                                             \
        name();                                                                                    \
    }                                                                                              \
    static void name(void)

#endif
