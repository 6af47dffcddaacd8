/* Runs other rules' cases on behalf of a checker's rule. The schedule of such a rule is
 * RULE_VARIANT_SCHEDULE, of the case that failed. */
#include "hosts/native/worker/checkers/runners.h"

#include <stdio.h>
#include <string.h>

typedef struct walk {
    awc_test *test;
    const char *wanted; /* the schedule to replay, or "" */
    awc_inner_runner *run;
    const void *data;
    awc_evidence evidence;
    bool any_held, any_avoided;
    char skip_reason[sizeof((awc_observation *)0)->summary];
} walk;

static void name_inner_case(awc_observation *observation, const char *prefix, const awc_case *inner)
{
    char schedule[2 * AWC_MAX_SCHEDULE];
    int length = snprintf(schedule, sizeof schedule, "%s%s", prefix, observation->schedule);
    observation->schedule[0] = '\0';
    if (length < AWC_MAX_SCHEDULE)
        memcpy(observation->schedule, schedule, (size_t)length + 1);
    size_t used = strlen(observation->summary);
    snprintf(observation->summary + used, sizeof observation->summary - used,
             " This was in the case of %s.", awc_rules[inner->rule].id);
}

/* False if the walk is over. */
static bool run_variant(walk *self, const awc_case *inner, unsigned variant)
{
    char prefix[128];
    size_t length =
        (size_t)snprintf(prefix, sizeof prefix, "%s_%u_", awc_rules[inner->rule].id, variant);
    if (self->wanted[0] && strncmp(self->wanted, prefix, length) != 0)
        return true;

    awc_test *t = self->test;
    awc_observation *observation = t->observation;
    if (t->briefing->failed_variants[inner->rule] >> variant & 1) {
        self->any_avoided = true;
        return true;
    }
    awc_observation_reset(observation);
    t->definition = inner;
    t->variant = variant;
    self->run(t, self->wanted[0] ? self->wanted + length : "", self->data);
    awc_evidence_add(&self->evidence, &observation->evidence);
    self->any_avoided |= observation->conclusion == AWC_AVOIDED;
    self->any_held |= observation->conclusion == AWC_HELD;
    if (observation->conclusion == AWC_SKIPPED && observation->summary[0])
        memcpy(self->skip_reason, observation->summary, sizeof self->skip_reason);
    if (observation->conclusion == AWC_BROKEN)
        name_inner_case(observation, prefix, inner);
    if (observation->conclusion == AWC_BROKEN || observation->conclusion >= AWC_CANNOT_DRIVE)
        return false;
    observation->conclusion = AWC_HELD;
    return true;
}

void awc_run_suite(awc_test *t, const char *schedule, bool (*includes)(const awc_case *definition),
                   awc_inner_runner *run, const void *data)
{
    const awc_case *own = t->definition;
    awc_observation *observation = t->observation;
    /* After a crash, a token holds only the inner case's part, and then everything is run. */
    walk self = {t, strchr(schedule, '_') ? schedule : "", run, data,
                 .skip_reason = "none of the cases applies"};
    bool goes_on = true;
    for (int rule = 0; rule < AWC_RULE_COUNT && goes_on; rule++) {
        const awc_case *inner = t->suite->cases[rule];
        if (!inner || !includes(inner) || t->briefing->inapplicable[rule])
            continue;
        unsigned variants = awc_case_variants(inner, t->subject, t->form);
        for (unsigned variant = 0; goes_on && variant < variants; variant++)
            goes_on = run_variant(&self, inner, variant);
    }

    t->definition = own;
    observation->phase = AWC_PHASE_ACTION;
    if (observation->conclusion > AWC_HELD)
        return;
    observation->paths = AWC_ALL_PATHS;
    observation->evidence = self.evidence;
    if (self.any_avoided || self.any_held)
        awc_observation_conclude(observation, self.any_avoided ? AWC_AVOIDED : AWC_HELD, "");
    else
        awc_observation_conclude(observation, AWC_SKIPPED, self.skip_reason);
}
