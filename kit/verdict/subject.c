#include "verdict/subject.h"

#include "verdict/findings.h"
#include "verdict/gaps.h"

typedef struct judging {
    const awc_subject_facts *subject;
    const awc_policy *policy;
    awc_subject_result *report;
    const char *obstacle; /* why it cannot be driven, or NULL */
    awc_result results[AWC_RULE_COUNT];
    char *gaps[AWC_GAP_KIND_COUNT][AWC_RULE_COUNT]; /* the reasons */
} judging;

/* What the facts of one rule come to. */
typedef struct tally {
    unsigned run, held;
    const char *skip_reason, *checker_failure;
    const awc_fact *observed; /* the first with a value */
    const char *values[AWC_FORM_COUNT];
} tally;

static tally count_facts(const awc_subject_facts *subject, int rule)
{
    tally sum = {0};
    AWC_EACH_FACT (fact, subject) {
        if (fact->rule != rule)
            continue;
        const char *value = awc_fact_value(fact);
        if (value) {
            sum.values[fact->form] = value;
            sum.observed = sum.observed ? sum.observed : fact;
        } else if (fact->conclusion == AWC_CANNOT_CHECK) {
            sum.checker_failure = fact->summary;
        } else if (fact->conclusion == AWC_UNCONCLUDED) {
            sum.checker_failure = "its worker came to no conclusion";
        } else if (fact->conclusion == AWC_SKIPPED ||
                   (fact->conclusion == AWC_BROKEN && !awc_fact_is_failure(fact))) {
            if (!sum.skip_reason)
                sum.skip_reason =
                    fact->conclusion == AWC_SKIPPED ? fact->summary : awc_rules[rule].breakdown;
            continue;
        }
        sum.run++;
        sum.held += fact->conclusion == AWC_HELD || value;
    }
    return sum;
}

static void skip(awc_result *result, char *reason)
{
    result->verdict = AWC_VERDICT_SKIP;
    result->detail = reason;
}

/* The first finding stands for the rule, unless a later one fails and it does not. */
static void set_finding(awc_result *result, const awc_finding *finding)
{
    if (result->finding &&
        (finding->verdict != AWC_VERDICT_FAIL || result->verdict == AWC_VERDICT_FAIL))
        return;
    result->finding = finding;
    result->verdict = finding->verdict;
}

/* A rule that only shares a design choice has been checked, unless it is binding. */
static bool leaves_gap(const judging *self, const awc_rule *rule, const awc_finding *blocker)
{
    if (blocker->verdict != AWC_VERDICT_WAIVED)
        return false;
    g_autofree char *binding = awc_policy_binding(self->policy, self->report->name, rule);
    return blocker->rule->level == AWC_MUST || binding;
}

static void block(judging *self, int rule, const awc_finding *blocker)
{
    awc_result *result = &self->results[rule];
    if (!result->finding) {
        result->verdict = AWC_VERDICT_BLOCKED;
        result->finding = blocker;
    }
    char **gap = &self->gaps[AWC_GAP_BLOCKED][rule];
    if (!*gap && leaves_gap(self, result->rule, blocker)) {
        *gap = g_strdup_printf("The waived %s keeps some rules from being checked in full.",
                               blocker->rule->id);
    }
}

static bool is_wanted(const judging *self, const awc_cause *cause)
{
    for (guint i = 0; i < cause->facts->len; i++) {
        if (self->policy->selected[((const awc_fact *)cause->facts->pdata[i])->rule])
            return true;
    }
    return !self->policy->replay;
}

static void file_causes(judging *self)
{
    g_autoptr(GPtrArray) causes = awc_find_causes(self->subject, self->policy);
    for (guint i = 0; i < causes->len; i++) {
        awc_cause *cause = causes->pdata[i];
        if (!is_wanted(self, cause))
            continue;
        cause->finding = awc_add_cause_finding(self->report, self->subject, self->policy, cause);
        set_finding(&self->results[cause->rule], cause->finding);
    }
    for (guint i = 0; i < causes->len; i++) {
        const awc_cause *cause = causes->pdata[i];
        for (guint f = 0; cause->finding && f < cause->facts->len; f++) {
            int rule = ((const awc_fact *)cause->facts->pdata[f])->rule;
            if (rule != cause->rule)
                block(self, rule, cause->finding);
        }
    }
}

static char *join_values(const char *const *values)
{
    const char *first = NULL;
    bool differ = false;
    GString *all = g_string_new("");
    for (int form = 0; form < AWC_FORM_COUNT; form++) {
        if (!values[form])
            continue;
        g_string_append_printf(all, "%s%s (%s)", first ? ", " : "", values[form],
                               awc_form_names[form]);
        first = first ? first : values[form];
        differ |= !g_str_equal(first, values[form]);
    }
    return g_string_free(differ ? all : g_string_assign(all, first), FALSE);
}

static void judge_trait(judging *self, awc_result *result, const tally *sum)
{
    result->verdict = AWC_VERDICT_TRAIT;
    result->value = join_values(sum->values);
    result->detail = g_strdup(sum->observed->summary);
    char *objection = awc_policy_trait_objection(self->policy, self->report->name, result->rule,
                                                 sum->values, result->value);
    if (objection)
        set_finding(result, awc_add_trait_finding(self->report, self->subject, self->policy,
                                                  sum->observed, objection));
}

/* The first of the rules that a finding has kept from a verdict of its own, or has broken. */
static const awc_finding *find_blocker(const judging *self, const int *rules, size_t most)
{
    for (size_t i = 0; i < most && rules[i] >= 0; i++) {
        const awc_result *other = &self->results[rules[i]];
        if (other->finding && !other->value)
            return other->finding;
    }
    return NULL;
}

/* A rule with no case holds if those that it diagnoses have held with a struct machine. */
static void judge_diagnosis(judging *self, int rule)
{
    const int *diagnosed = awc_rules[rule].diagnoses;
    const awc_finding *blocker = find_blocker(self, diagnosed, AWC_RULE_COUNT);
    if (blocker) {
        block(self, rule, blocker);
        return;
    }
    AWC_EACH_FACT (fact, self->subject) {
        for (const int *other = diagnosed; *other >= 0; other++) {
            if (fact->rule == *other && fact->form == AWC_FORM_STRUCT &&
                fact->conclusion == AWC_HELD && fact->paths & AWC_PATH_SUSPENDED)
                self->results[rule].verdict = AWC_VERDICT_PASS;
        }
    }
    if (self->results[rule].verdict != AWC_VERDICT_PASS)
        skip(&self->results[rule], g_strdup("no method with a struct machine has suspended"));
}

static void judge_unrun_rule(judging *self, int rule)
{
    const awc_rule *spec = &awc_rules[rule];
    const awc_finding *blocker =
        find_blocker(self, spec->prerequisites, g_strv_length((char **)spec->required_values));
    char *reason = awc_policy_skip_reason(self->policy, self->subject, rule);
    if (reason && blocker) {
        block(self, rule, blocker);
        g_free(reason);
    } else if (reason) {
        skip(&self->results[rule], reason);
    }
}

static void judge_held_rule(judging *self, int rule)
{
    awc_result *result = &self->results[rule];
    const awc_rule *spec = result->rule;
    if (spec->situation_value && !self->policy->replay &&
        !awc_trait_has_value(self->subject, spec->situation_trait, spec->situation_value)) {
        skip(result, g_strdup_printf("nothing went wrong, but %s is not \"%s\"",
                                     awc_rules[spec->situation_trait].id, spec->situation_value));
    } else {
        result->verdict = AWC_VERDICT_PASS;
    }
}

static void judge_rule(judging *self, int rule)
{
    awc_result *result = &self->results[rule];
    tally sum = count_facts(self->subject, rule);
    char **unchecked = &self->gaps[AWC_GAP_UNCHECKED][rule];
    if (sum.checker_failure) {
        *unchecked = g_strdup_printf("The %s checker could not run: %s",
                                     awc_checker_names[result->rule->checker], sum.checker_failure);
    }
    if (result->verdict == AWC_VERDICT_BLOCKED && sum.held)
        result->detail = g_strdup_printf("%u of its %u variants held", sum.held, sum.run);
    if (result->verdict != AWC_VERDICT_UNJUDGED)
        return;

    if (*unchecked)
        skip(result, g_strdup(*unchecked));
    else if (self->obstacle && (sum.held < sum.run || !sum.run))
        skip(result, g_strconcat("it cannot be driven: ", self->obstacle, NULL));
    else if (*result->rule->diagnoses >= 0)
        judge_diagnosis(self, rule);
    else if (sum.run && sum.held == sum.run && sum.observed)
        judge_trait(self, result, &sum);
    else if (sum.run && sum.held == sum.run && result->rule->level != AWC_TRAIT)
        judge_held_rule(self, rule);
    else if (!sum.run && sum.skip_reason)
        skip(result, g_strdup(sum.skip_reason));
    else if (!sum.run)
        judge_unrun_rule(self, rule);
}

static void note_gaps(judging *self, int rule)
{
    awc_result *result = &self->results[rule];
    const awc_config *config = self->policy->config;
    const char *name = self->report->name;
    char **unchecked = &self->gaps[AWC_GAP_UNCHECKED][rule];
    if (result->verdict == AWC_VERDICT_UNJUDGED) {
        skip(result, g_strdup("its case gave no result"));
        *unchecked = g_strdup("Some cases gave no result.");
    } else if (result->verdict == AWC_VERDICT_SKIP && !*unchecked && !self->obstacle &&
               awc_config_trait(config, name, result->rule->id) &&
               !awc_config_claims(config, name, awc_lifting_claim(self->subject, rule))) {
        *unchecked = g_strdup_printf("A recorded trait is no longer checked: %s.", result->detail);
    }
    if (result->evidence.coverage == AWC_SAMPLED && !self->policy->replay) {
        self->gaps[AWC_GAP_SAMPLED][rule] =
            g_strdup_printf("Its races were only sampled, %s.", result->evidence.note);
    }
}

static void write_results(judging *self)
{
    awc_subject_result *report = self->report;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        awc_result *result = &self->results[rule];
        bool is_blocked = result->verdict == AWC_VERDICT_BLOCKED;
        if (self->policy->selected[rule])
            note_gaps(self, rule);
        for (int kind = 0; kind < AWC_GAP_KIND_COUNT && !self->policy->selected[rule]; kind++)
            g_clear_pointer(&self->gaps[kind][rule], g_free);
        /* A test has so few rules that the skips for another host's checkers would drown them. */
        bool is_foreign = self->policy->kind == AWC_SCENARIOS &&
                          !(report->host->checkers & 1U << result->rule->checker);
        if ((self->policy->selected[rule] && !is_foreign) || (result->finding && !is_blocked)) {
            if (is_blocked)
                ((awc_finding *)result->finding)->blocked_count++;
            g_array_append_vals(report->results, result, 1);
        } else {
            g_free(result->value);
            g_free(result->detail);
        }
    }
}

static void write_gaps(judging *self)
{
    awc_subject_result *report = self->report;
    if (self->obstacle)
        awc_add_undriven_gap(report->gaps, self->policy, self->subject, "It cannot be driven",
                             self->obstacle);
    for (int kind = 0; kind < AWC_GAP_KIND_COUNT; kind++) {
        if (kind != AWC_GAP_BLOCKED || !self->policy->replay)
            awc_add_rule_gaps(report, self->policy, kind, self->gaps[kind]);
        for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
            g_free(self->gaps[kind][rule]);
    }
}

static void measure_reach(awc_subject_result *report, const awc_subject_facts *subject)
{
    AWC_EACH_FACT (fact, subject) {
        report->was_run[fact->rule] = true;
        if (awc_fact_is_failure(fact))
            report->reach[fact->rule].variants[fact->symptom][fact->form] |= UINT64_C(1)
                                                                             << fact->place;
    }
}

static awc_subject_verdict overall_verdict(const awc_subject_result *report)
{
    for (guint i = 0; i < report->findings->len; i++) {
        if (((const awc_finding *)report->findings->pdata[i])->verdict == AWC_VERDICT_FAIL)
            return AWC_SUBJECT_FAIL;
    }
    for (guint i = 0; i < report->gaps->len; i++) {
        if (!((const awc_gap *)report->gaps->pdata[i])->accepted)
            return AWC_SUBJECT_INCOMPLETE;
    }
    return report->is_driven ? AWC_SUBJECT_PASS : AWC_SUBJECT_INCOMPLETE;
}

void awc_judge_subject(awc_results *results, const awc_subject_facts *subject,
                       const awc_policy *policy)
{
    const awc_description *about = &subject->about;
    g_autofree judging *self = g_new0(judging, 1);
    self->subject = subject;
    self->policy = policy;
    self->obstacle = about->standing == AWC_UNDRIVABLE ? about->standing_reason : NULL;
    AWC_EACH_FACT (fact, subject)
        self->obstacle = self->obstacle ? self->obstacle : awc_fact_obstacle(fact);

    self->report = awc_results_add_subject(results, about->name, subject->target, subject->host);
    self->report->operands = g_strdup(subject->operands);
    if (subject->framework)
        g_ptr_array_add(self->report->frameworks, g_strdup(subject->framework));
    self->report->role = about->role;
    self->report->location = about->location;
    self->report->is_driven = !self->obstacle;
    self->report->has_baseline = awc_policy_has_baseline(policy, about->name);
    if (*about->fire_and_forget_reason)
        self->report->fire_and_forget_reason = g_strdup(about->fire_and_forget_reason);
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        self->results[rule] = (awc_result){&awc_rules[rule], .evidence = subject->evidence[rule]};

    measure_reach(self->report, subject);
    file_causes(self);
    for (int i = 0; i < AWC_RULE_COUNT; i++) {
        int rule = awc_rule_order()[i];
        if (policy->selected[rule] || self->results[rule].finding)
            judge_rule(self, rule);
    }
    write_results(self);
    write_gaps(self);
    self->report->verdict = overall_verdict(self->report);
}
