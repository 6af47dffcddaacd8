#ifndef AWC_RUN_TESTS_UNRULY_H
#define AWC_RUN_TESTS_UNRULY_H

#include "testing/assertions.h"

#define UNRULY AWC_SOURCE_DIR "/kit/run/tests/unruly.c"
/* Its task types are not thread-safe, so only the rules are checked. */
#define RUN_UNRULY(...) CLI_JSON(UNRULY, "--checkers", "rules", __VA_ARGS__)

/* The victim's only failure, which has to be of this rule. */
static inline json_t *only_failure(cli_result run, const char *rule)
{
    assert_status(run, 1);
    return assert_one_failure(run, "victim", rule, "");
}

#endif
