/* These rules have no scenario of their own: their checkers watch the other cases run. */
#include "core/case.h"

AWC_CASE(no_invalid_access, .needs = AWC_COUNTED, .watches = AWC_WATCH_ACCESSES)
{
    awc_skip(t, "this worker does not have its checker");
}

AWC_CASE(no_leak, .needs = AWC_COUNTED, .watches = AWC_WATCH_LEAKS)
{
    awc_skip(t, "this worker does not have its checker");
}

AWC_CASE(no_data_race, .needs = AWC_COUNTED, .watches = AWC_WATCH_RACES)
{
    awc_skip(t, "this worker does not have its checker");
}

AWC_CASE(races_are_memory_safe, .needs = AWC_COUNTED, .watches = AWC_WATCH_RACES)
{
    awc_skip(t, "this worker does not have its checker");
}
