#include "core/role.h"

const char *const awc_role_names[AWC_ROLE_COUNT + 1] = {
    "task-type", "fire-and-forget", "source",     "wrapper",  "switch",   "event",
    "semaphore", "queue",           "combinator", "sequence", "scenario",
};
