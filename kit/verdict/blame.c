#include "verdict/blame.h"

#include "verdict/race.h"

/* These can break any race rule, whose own advice is about the order of the steps. */
static const char *const fixes[] = {
    [AWC_RACE_STALE_LOAD] =
        "Order the memory. Publish with a release store and read with an acquire load (`Volatile` "
        "in .NET). If each thread stores and then loads what the other stores, all four have to be "
        "sequentially consistent (`Interlocked` stores in .NET).",
    [AWC_RACE_DEADLOCK] = "Take locks in the same order on every thread, release each on every "
                          "path, and run no continuation or callback while holding one.",
};

bool awc_finding_is_race(const awc_finding *finding)
{
    AWC_EACH_EVENT (event, finding->trace) {
        if (event->kind == AWC_EVENT_SWITCH || event->kind == AWC_EVENT_ACCESS)
            return finding->rule->checker != AWC_CHECKER_RULES;
    }
    return false;
}

awc_race awc_race_of(const awc_finding *finding)
{
    return awc_finding_is_race(finding) ? awc_race_in(finding->trace) : (awc_race){0};
}

/* An assertion or a crash is only where a lost race shows. But with no preemption and no stale
 * load, the last conflict is a weaker clue than they are. */
static bool is_surer_than_failure(const awc_race *race)
{
    return race->shape == AWC_RACE_STALE_LOAD ||
           (race->shape == AWC_RACE_PREEMPTION && race->rival);
}

/* "SetResult(1)", "task.OnCompleted" or "Create, Start". */
static bool is_step_of(const awc_event *event, const char *member)
{
    g_autofree char *pattern = g_strdup_printf("(^|^task\\.|, )%s\\b", member);
    return g_regex_match_simple(pattern, event->text, 0, 0);
}

static void blame_member(awc_finding *finding, const awc_location *members)
{
    const char *const *names = finding->rule->member;
    const char *blamed = names[0];
    AWC_EACH_EVENT (event, finding->trace) {
        for (size_t i = 0; names[i] && names[1]; i++)
            blamed = is_step_of(event, names[i]) ? names[i] : blamed;
    }
    for (int i = 0; blamed && i < AWC_MAX_MEMBERS; i++) {
        if (g_str_equal(members[i].function, blamed))
            finding->location = members[i];
    }
}

static void blame_race(awc_finding *finding)
{
    awc_race race = awc_race_of(finding);
    if (!race.victim)
        return;
    /* Another checker's rule is about the access that it reports, whatever the schedule. */
    bool is_of_explorer = finding->rule->checker == AWC_CHECKER_EXPLORE;
    if (*race.victim->location.file &&
        (!*finding->location.file || (is_of_explorer && is_surer_than_failure(&race))))
        finding->location = race.victim->location;
    AWC_EACH_EVENT (event, finding->trace) {
        if ((event->is_cure || event == race.weak_link) && *event->location.file)
            finding->location = event->location;
    }
    if (is_of_explorer && fixes[race.shape]) {
        finding->fix = fixes[race.shape];
        finding->pitfalls = NULL;
    }
}

void awc_assign_blame(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS])
{
    blame_race(finding);
    if (!*finding->location.file)
        blame_member(finding, members);
}
