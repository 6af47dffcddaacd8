#include "verdict/members.h"

#include "verdict/trace.h"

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

void awc_blame_member(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS])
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
    if (named || last)
        finding->location = *(named ? named : last);
}

void awc_point_out_members(awc_finding *finding, const awc_location members[AWC_MAX_MEMBERS])
{
    bool is_shown[AWC_MAX_MEMBERS] = {0}, is_last = true;
    for (guint i = finding->trace->len; i-- > 0;) {
        awc_event *event = &g_array_index(finding->trace, awc_event, i);
        const awc_location *place = place_of(members, event->member);
        bool is_suspect = is_last || is_named(finding->rule, event->member);
        is_last = false;
        if (place && is_suspect && !is_shown[place - members] &&
            !awc_is_same_line(place, &finding->location)) {
            is_shown[place - members] = true;
            event->location = *place;
        }
    }
}
