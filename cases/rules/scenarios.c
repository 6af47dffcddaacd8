/* The user has written the case, and the host runs it. */
#include "core/case.h"

static unsigned one_for_each_row(const awc_subject *subject)
{
    return 1 + subject->extra_variants;
}

AWC_CASE(scenario_passes, .count_variants = one_for_each_row)
{
    t->subject->ops->run_scenario(t);
}
