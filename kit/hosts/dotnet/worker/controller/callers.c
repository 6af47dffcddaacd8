/* Which line of the subject's own code each thread has come from, while it is in the framework. */
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"

enum {
    WORK_OF_A_LONG_LIFE = 8
};

static bool is_own(uintptr_t site)
{
    return !awc_is_framework_site(site) && !awc_is_of_test_framework(site);
}

void awc_note_point(awc_point at)
{
    awc_whereabouts *thread = awc_own_whereabouts();
    thread->site = at.site;
    if (at.site != thread->own_site && is_own(at.site)) {
        thread->own_site = at.site;
        thread->is_unseen = at.kind == AWC_POINT_UNSEEN;
    }
    /* A thread that lives through a whole loop may keep its count on the stack, unseen. */
    if (awc_controller.schedule.queued > thread->born + WORK_OF_A_LONG_LIFE)
        awc_note_progress();
}

int64_t awc_reach_caller(awc_point at)
{
    awc_whereabouts *thread = awc_own_whereabouts();
    if (at.kind == AWC_POINT_THROW) {
        uintptr_t site = thread->own_site;
        awc_sched_trace_failure(site, "throws %.*s", (int)at.number, (const char *)at.address);
        return (int64_t)site;
    }
    thread->caller = at.number & AWC_CALL_RETURNS ? 0 : at.site;
    thread->is_test = at.number & AWC_CALL_FROM_TEST;
    if (thread->is_test)
        thread->wraps_task = at.number & AWC_CALL_WRAPS_TASK;
    if (at.number & AWC_CALL_SUSPENDS)
        awc_controller.schedule.latest_suspension = at.site;
    awc_trace_call(at);
    return 0;
}

uintptr_t awc_caller_of(int thread, uintptr_t site)
{
    uintptr_t caller = awc_controller.schedule.threads[thread].caller;
    return caller && !is_own(site) ? caller : site;
}

uintptr_t awc_origin_of(int thread, uintptr_t site)
{
    uintptr_t origin = awc_caller_of(thread, site);
    return !is_own(origin) || awc_is_plumbing(origin) ? 0 : origin;
}

uintptr_t awc_origin_of_site(uintptr_t site)
{
    for (int i = 0; i < AWC_MAX_THREADS; i++) {
        int thread = (awc_sched_current() + i) % AWC_MAX_THREADS;
        if (awc_controller.schedule.threads[thread].site == site && awc_is_under_way(thread))
            return awc_caller_of(thread, site);
    }
    return site;
}
