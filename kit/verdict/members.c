#include "verdict/members.h"

#include "verdict/race.h"

static const awc_location *place_of(const awc_location *members, const char *name)
{
    for (int i = 0; *name && i < AWC_MAX_MEMBERS; i++) {
        if (g_str_equal(members[i].function, name) && *members[i].file)
            return &members[i];
    }
    return NULL;
}

/* A rule's "SetResult" also stands for "Source.SetResult". */
static bool is_named(const awc_rule *rule, const char *member)
{
    const char *dot = strchr(member, '.');
    return g_strv_contains(rule->member, dot ? dot + 1 : member);
}

static void blame_member(awc_finding *finding, const awc_location *members)
{
    const awc_location *named = NULL, *last = NULL;
    bool named_one_ran = false;
    AWC_EACH_EVENT (event, finding->trace) {
        const awc_location *place = place_of(members, event->member);
        last = place ? place : last;
        if (is_named(finding->rule, event->member)) {
            named_one_ran = true;
            named = place ? place : named;
        }
    }
    for (const char *const *name = finding->rule->member; *name && !named && !named_one_ran; name++)
        named = place_of(members, *name);
    finding->is_at_member = named || last;
    if (finding->is_at_member)
        finding->location = *(named ? named : last);
}

/* With no line to go by, the member whose answer came last is a suspect too, and if the rule names
 * none they all are. */
static void point_out_suspects(awc_finding *finding, const awc_location *members, bool has_own_line)
{
    bool is_shown[AWC_MAX_MEMBERS] = {0};
    for (guint i = finding->trace->len; i-- > 0;) {
        awc_event *event = &g_array_index(finding->trace, awc_event, i);
        const awc_location *place = place_of(members, event->member);
        bool is_suspect =
            is_named(finding->rule, event->member) ||
            (!has_own_line && (i + 1 == finding->trace->len || !*finding->rule->member));
        if (place && is_suspect && !is_shown[place - members] &&
            !awc_is_same_line(place, &finding->location)) {
            is_shown[place - members] = true;
            event->location = *place;
        }
    }
}

void awc_blame_members(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS])
{
    bool has_own_line = *finding->location.file;
    if (!has_own_line)
        blame_member(finding, members);
    if (!awc_finding_is_race(finding))
        point_out_suspects(finding, members, has_own_line);
}
