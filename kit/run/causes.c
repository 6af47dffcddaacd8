/* Decides whether a failure is a new finding, under which rule, or one more sign of an old one. */
#include "run/rulings.h"
#include "verdict/policy.h"
#include "verdict/token.h"

awc_finding *awc_judge_add_finding(judge *self, int rule, const awc_trial *trial, char *reason)
{
    const awc_observation *observation = trial->observation;
    awc_finding *finding = awc_subject_add_finding(self->report, &awc_rules[rule]);
    finding->forms = trial->forms_broken ? trial->forms_broken : trial->forms_run;
    finding->forms_run = trial->forms_run;
    finding->summary = g_strdup(observation->summary);
    finding->reason = reason;
    finding->listing = observation->listing[0] ? g_strdup(observation->listing) : NULL;
    finding->replay =
        awc_token_format(&(awc_token){awc_subject_hash(self->report->name), trial->request});
    finding->location =
        observation->location.file[0] ? observation->location : self->report->location;
    g_array_append_vals(finding->trace, observation->events, observation->event_count);
    awc_policy_weigh(finding, self->options->config, self->report->name, self->options->strict);

    ruling *ruled = &self->rulings[rule];
    ruled->begun = true;
    ruled->cause = finding;
    ruled->symptom = observation->symptom;
    ruled->paths = observation->paths;
    ruled->result.verdict = finding->verdict;
    ruled->result.finding = finding;
    if (awc_rules[rule].level != AWC_TRAIT)
        g_clear_pointer(&ruled->result.detail, g_free);
    return finding;
}

/* The rule that explains a task which loses its method with a struct machine only. */
static int diagnose(int rule, const awc_trial *trial)
{
    if (trial->observation->symptom != AWC_SYMPTOM_DISCONNECTED ||
        trial->forms_broken != 1U << AWC_FORM_STRUCT || !(trial->forms_run & 1U << AWC_FORM_CLASS))
        return rule;
    for (int diagnosis = 0; diagnosis < AWC_RULE_COUNT; diagnosis++) {
        for (const int *explained = awc_rules[diagnosis].diagnoses; *explained >= 0; explained++) {
            if (*explained == rule)
                return diagnosis;
        }
    }
    return rule;
}

static bool is_hang(awc_symptom symptom)
{
    return symptom == AWC_SYMPTOM_DISCONNECTED || symptom == AWC_SYMPTOM_STALLED;
}

/* An earlier finding with this symptom, on paths and machines that this failure went through too.
 */
static awc_finding *find_same_cause(const judge *self, const awc_trial *trial)
{
    awc_symptom symptom = trial->observation->symptom;
    for (int rule = 0; rule < AWC_RULE_COUNT && symptom != AWC_SYMPTOM_PARTICULAR; rule++) {
        const ruling *earlier = &self->rulings[rule];
        if (earlier->cause && earlier->cause->rule == &awc_rules[rule] &&
            (earlier->symptom == symptom || (is_hang(earlier->symptom) && is_hang(symptom))) &&
            !(earlier->paths & ~trial->observation->paths) &&
            (trial->forms_broken & earlier->cause->forms))
            return earlier->cause;
    }
    return NULL;
}

/* A pool that does not clean its objects fails whichever case comes next. That failure goes away in
 * a new worker, and the rule on reuse shows it too. */
static awc_finding *find_stale_state(judge *self, int rule, const awc_trial *trial)
{
    const int reuse = AWC_RULE_reuse_starts_clean;
    const ruling *ruled = &self->rulings[reuse];
    if (self->replay || rule == reuse || awc_rules[rule].checker != AWC_CHECKER_RULES ||
        awc_rules[trial->observation->rule].level != AWC_MUST ||
        (ruled->cause && ruled->cause->rule != &awc_rules[reuse]) ||
        !awc_trial_holds_alone(trial, &self->bench))
        return NULL;
    if (!ruled->cause)
        awc_judge_try_rule(self, reuse);
    return ruled->cause;
}

void awc_judge_file_failure(judge *self, int rule, const awc_trial *trial)
{
    awc_finding *stale = find_stale_state(self, rule, trial);
    if (stale) {
        block(&self->rulings[rule], stale);
        return;
    }

    int broken = trial->observation->rule;
    /* The broken rule's own case is likely to show it more simply. */
    if (broken != rule && !self->replay)
        awc_judge_evaluate(self, broken);
    broken = diagnose(broken, trial);

    awc_finding *cause = self->rulings[broken].cause;
    if (!cause)
        cause = find_same_cause(self, trial);
    /* Whatever blocks the sweep is a must rule's finding, which explains a lesser rule's mishap. */
    if (!cause && broken != rule && awc_rules[rule].level != AWC_MUST)
        cause = self->rulings[AWC_RULE_any_script_behaves].cause;
    if (!cause)
        cause = awc_judge_add_finding(self, broken, trial, NULL);
    if (cause->rule != &awc_rules[rule])
        block(&self->rulings[rule], cause);
}

/* Finishing a case's leftovers takes paths that its rule is not about, and a later rule is. */
bool awc_judge_is_aftermath(const judge *self, int rule, const awc_trial *trial)
{
    return trial->conclusion == AWC_BROKEN && trial->observation->cleaning_up &&
           trial->observation->rule == rule && awc_rules[rule].level == AWC_MUST &&
           awc_rules[rule].checker == AWC_CHECKER_RULES && !self->replay &&
           !self->rulings[rule].aftermath.observation;
}

void awc_judge_file_aftermaths(judge *self)
{
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        ruling *ruled = &self->rulings[rule];
        if (!ruled->aftermath.observation)
            continue;
        GPtrArray *findings = self->report->findings;
        awc_finding *first = findings->len ? findings->pdata[0] : NULL;
        if (!ruled->cause && first && first->rule->level == AWC_MUST)
            block(ruled, first);
        else if (!ruled->cause)
            awc_judge_file_failure(self, rule, &ruled->aftermath);
        awc_trial_clear(&ruled->aftermath);
        ruled->aftermath = (awc_trial){0};
    }
}
