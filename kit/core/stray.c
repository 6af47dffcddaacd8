/* Errors that turn up anywhere but at an await. */
#include "core/internal.h"

_Thread_local const char *awc_awaiter_member;

static bool is_expected(awc_test *t, awc_route route, const awc_outcome *error)
{
    if (route == AWC_ROUTE_UNOBSERVED || awc_is_misusing(t))
        return true;
    /* A library may complain of a task that was dropped unread. Nothing can await a fire-and-forget
     * method, so there it may do so at any time, and the method's own failure has nowhere to go. */
    bool complaint = route != AWC_ROUTE_ESCAPED;
    if (!awc_has(t, AWC_AWAITER))
        return t->has_thrown || (complaint && error->number == 0);
    return complaint && t->observation->paths & AWC_PATH_DROP;
}

void awc_stray_error(awc_test *t, awc_route route, const awc_outcome *error)
{
    static const char *const routes[] = {
        [AWC_ROUTE_ESCAPED] = "was thrown to the code that called or resumed the method",
        [AWC_ROUTE_UNHANDLED] = "went unhandled on another thread, which ends a process",
        [AWC_ROUTE_POSTED] = "was thrown in the synchronization context",
        [AWC_ROUTE_UNOBSERVED] = "was reported as unobserved",
    };
    const char *fate = route == AWC_ROUTE_ESCAPED && awc_awaiter_member
                           ? awc_text(t, "came out of the awaiter's %s", awc_awaiter_member)
                           : routes[route];
    if (awc_is_tracing(t))
        awc_trace(t, "%s %s", awc_outcome_text(t, *error), fate);
    if (!is_expected(t, route, error)) {
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_ERROR, "An exception %s: %s.", fate,
                      awc_outcome_text(t, *error));
    }
    t->strays[route].latest = *error;
    awc_raise(t, &t->strays[route].count);
}
