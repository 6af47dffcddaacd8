/* The paths through a subject that a run of a case takes. They tell how far a defect reaches. */
#ifndef AWC_CORE_PATHS_H
#define AWC_CORE_PATHS_H

#include <stdbool.h>

enum {
    /* These follow from a method's script, so they are known before it is called. */
    AWC_PATH_SYNCHRONOUS = 1 << 0,
    AWC_PATH_SUSPENDED = 1 << 1,
    AWC_PATH_SUSPENDED_AGAIN = 1 << 2,
    AWC_PATH_CRITICAL_AWAIT = 1 << 3,
    AWC_PATH_PLAIN_AWAIT = 1 << 4,
    AWC_PATH_OBJECT_AWAITER = 1 << 5,
    AWC_PATH_OWN_AWAIT = 1 << 6,
    AWC_PATH_FOREIGN_AWAIT = 1 << 7,
    AWC_PATH_RESUMED_IN_REGISTRATION = 1 << 8,
    AWC_PATH_RETURN = 1 << 9,
    AWC_PATH_THROW = 1 << 10, /* with one of the next two */
    AWC_PATH_FAULT = 1 << 11,
    AWC_PATH_CANCEL = 1 << 12,
    AWC_PATH_LARGE_METHOD = 1 << 13,
    AWC_PATH_OTHER_TYPE = 1 << 14,
    AWC_PATH_MEMBER = 1 << 15, /* of a role, in place of a method */
    AWC_SCRIPT_PATHS = (1 << 16) - 1,

    /* These follow from what the case does with the method. */
    AWC_PATH_READ = 1 << 16, /* it asks for the outcome */
    AWC_PATH_SUBSCRIBE = 1 << 17,
    AWC_PATH_LATE_SUBSCRIBE = 1 << 18,
    AWC_PATH_EXTRA_WAY = 1 << 19,
    AWC_PATH_DROP = 1 << 20,
    AWC_PATH_SECOND_CALL = 1 << 21,
    AWC_PATH_OTHER_THREAD = 1 << 22,
    AWC_PATH_CONTEXT = 1 << 23,
    AWC_PATH_TOKEN = 1 << 24,
    AWC_PATH_TIMEOUT = 1 << 25,
    AWC_ALL_PATHS = (1 << 26) - 1,
};

static inline bool awc_paths_include(unsigned paths, unsigned part)
{
    return (paths & part) == part;
}

#endif
