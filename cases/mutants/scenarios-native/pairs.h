/* Defines a scenario with a defect, and its twin NAME_fixed, from one body that tests `is_fixed`.
 */
#ifndef AWC_MUTANTS_PAIRS_H
#define AWC_MUTANTS_PAIRS_H

#include <awaitcheck/scenario.h>

#include <stdbool.h>

static bool is_fixed;

#define PAIR(name)                                                                                 \
    static void name(void);                                                                        \
    AWC_SCENARIO(name)                                                                             \
    {                                                                                              \
        name();                                                                                    \
    }                                                                                              \
    AWC_SCENARIO(name##_fixed)                                                                     \
    {                                                                                              \
        is_fixed = true;                                                                           \
        name();                                                                                    \
    }                                                                                              \
    static void name(void)

#endif
