#include "verdict/blame.h"

#include "verdict/members.h"
#include "verdict/race.h"

/* These can break any race rule, whose own advice is about the order of the steps. */
static const char *const fixes[] = {
    [AWC_RACE_STALE_LOAD] =
        "Order the memory. Publish with a release store and read with an acquire load (`Volatile` "
        "in .NET). If each thread stores and then loads what the other stores, all four have to be "
        "sequentially consistent (`Interlocked` stores in .NET).",
    [AWC_RACE_DEADLOCK] =
        "Take locks in the same order on every thread, release each on every "
        "path, and neither wait nor run a continuation or a callback while holding one.",
    [AWC_RACE_WEAK_SWAP] = "Use the strong compare-and-swap, or retry the weak one in a loop for "
                           "as long as it finds the value that it expected.",
};

static const char fix_of_count[] =
    "Give the decrement of a reference count acq_rel order, so that the thread which frees sees "
    "all that the others did.";

static bool is_decrement(const awc_event *event)
{
    return event && g_str_has_prefix(event->text, "fetch_sub ");
}

/* An assertion or a crash is only where a lost race shows. But with no preemption and no stale
 * load, the last conflict is a weaker clue than they are. */
static bool is_surer_than_failure(const awc_race *race)
{
    return race->shape == AWC_RACE_STALE_LOAD || race->shape == AWC_RACE_WEAK_SWAP ||
           (race->shape == AWC_RACE_PREEMPTION && race->rival);
}

static bool is_at_an_access(const awc_finding *finding)
{
    AWC_EACH_EVENT (event, finding->trace) {
        if (event->kind == AWC_EVENT_ACCESS &&
            awc_is_same_line(&event->location, &finding->location))
            return true;
    }
    return false;
}

static void blame_race(awc_finding *finding)
{
    awc_race race = awc_race_of(finding);
    if (!race.victim)
        return;
    bool is_of_explorer = finding->rule->checker == AWC_CHECKER_EXPLORE;
    /* Another checker's rule is about the access that it reports, if there is one: a leak has none.
     */
    bool may_move = is_of_explorer || !is_at_an_access(finding);
    if (*race.victim->location.file &&
        (!*finding->location.file || (may_move && is_surer_than_failure(&race))))
        finding->location = race.victim->location;
    /* Waiting for a lock is in order. Waiting for anything else while holding it is not. */
    const awc_event *holder =
        race.shape == AWC_RACE_DEADLOCK ? awc_stuck_holder(finding->trace, race.rival) : NULL;
    AWC_EACH_EVENT (event, finding->trace) {
        bool waits_under_lock = event == holder && !awc_is_of_lock(event);
        if ((event->is_cure || event == race.weak_link || waits_under_lock) &&
            *event->location.file)
            finding->location = event->location;
    }
    if (is_of_explorer && fixes[race.shape]) {
        finding->fix = fixes[race.shape];
        finding->pitfalls = NULL;
    }
    if (race.shape == AWC_RACE_DATA_RACE && is_decrement(race.weak_link))
        finding->fix = fix_of_count;
}

void awc_assign_blame(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS])
{
    blame_race(finding);
    awc_blame_members(finding, members);
}
