/* Running a case, for workers and checkers. */
#ifndef AWC_CORE_TEST_H
#define AWC_CORE_TEST_H

#include "core/case.h"

/* Every case that is linked into the program, by rule; NULL where a rule has none. */
struct awc_suite {
    const awc_case *cases[AWC_RULE_COUNT];
};

static inline bool awc_is_scenario(const awc_test *t)
{
    return t->subject->role == AWC_ROLE_SCENARIO;
}

/* Why the case does not apply to the subject, or NULL. */
const char *awc_case_skip_reason(const awc_case *definition, const awc_subject *subject);
/* How many it runs in this form, which may be none. */
unsigned awc_case_variants(const awc_case *definition, const awc_subject *subject, awc_form form);
/* Runs one variant and cleans up: fires the probes that are left and drops unread tasks. The
 * caller fills in the fields down to `left_out`, and resets the observation. May be called again.
 */
void awc_test_run(awc_test *t);

#endif
