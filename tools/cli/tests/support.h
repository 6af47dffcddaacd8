#ifndef AWC_CLI_TESTS_SUPPORT_H
#define AWC_CLI_TESTS_SUPPORT_H

#include "testing/assertions.h"

#define SUBJECTS AWC_SOURCE_DIR "/tools/cli/tests/subjects.c"
/* The arguments of a short run with one failure. */
#define QUICK SUBJECTS, "--rule", "task-exists-before-copy"

/* Runs a script in which `awaitcheck` is the program and $1 is subjects.c. */
#define SHELL(script)                                                                              \
    PROGRAM("bash", "-c", "PATH=$0:$PATH; " script, AWC_BUILD_DIR "/bin", SUBJECTS)

#endif
