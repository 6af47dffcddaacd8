#include "run/judge.h"

#include "run/rulings.h"
#include "verdict/policy.h"

static void skip(ruling *ruled, const char *reason)
{
    ruled->result.verdict = AWC_VERDICT_SKIP;
    g_free(ruled->result.detail);
    ruled->result.detail = g_strdup(reason);
}

static void add_gap(judge *self, const char *gap)
{
    if (!g_ptr_array_find_with_equal_func(self->report->gaps, gap, g_str_equal, NULL))
        g_ptr_array_add(self->report->gaps, g_strdup(gap));
}

static void give_up(judge *self, const char *reason)
{
    self->obstacle = g_strdup_printf("it cannot be driven: %s", reason);
    /* An adapter helps only some .NET subjects, and their reasons say so. */
    g_autofree char *gap =
        g_strdup_printf("It cannot be driven: %s. %s it in awaitcheck.yaml.", reason,
                        self->report->managed ? "To go without, exclude"
                                              : "Mend the plugin (docs/plugins.md), or exclude");
    add_gap(self, gap);
}

static char *join_values(char *const *values)
{
    static const char *const forms[AWC_FORM_COUNT] = {"struct", "class", "source"};
    const char *first = NULL;
    bool differ = false;
    GString *all = g_string_new("");
    for (int form = 0; form < AWC_FORM_COUNT; form++) {
        if (!values[form])
            continue;
        g_string_append_printf(all, "%s%s (%s)", first ? ", " : "", values[form], forms[form]);
        first = first ? first : values[form];
        differ |= !g_str_equal(first, values[form]);
    }
    return g_string_free(differ ? all : g_string_assign(all, first), FALSE);
}

static void file_trait(judge *self, int rule, const awc_trial *trial)
{
    awc_result *result = &self->rulings[rule].result;
    result->verdict = AWC_VERDICT_TRAIT;
    result->value = join_values(trial->values);
    result->detail = g_strdup(trial->observation->summary);
    char *objection = awc_policy_trait_objection(&awc_rules[rule], trial->values, result->value,
                                                 self->options->config, self->report->name);
    if (objection)
        awc_judge_add_finding(self, rule, trial, objection);
}

void awc_judge_try_rule(judge *self, int rule)
{
    ruling *ruled = &self->rulings[rule];
    awc_trial trial;
    awc_trial_run(&trial, &self->bench, rule, self->replay);
    ruled->result.evidence = trial.evidence;
    if (awc_judge_is_aftermath(self, rule, &trial)) {
        ruled->aftermath = trial;
        return;
    }
    if (trial.conclusion == AWC_BROKEN) {
        awc_judge_file_failure(self, rule, &trial);
    } else if (trial.conclusion == AWC_OBSERVED) {
        file_trait(self, rule, &trial);
    } else if (trial.conclusion == AWC_SKIPPED) {
        skip(ruled, trial.observation->summary);
    } else if (trial.conclusion == AWC_CANNOT_DRIVE) {
        give_up(self, trial.observation->summary);
        skip(ruled, self->obstacle);
    } else if (trial.conclusion == AWC_CANNOT_CHECK) {
        g_autofree char *gap =
            g_strdup_printf("The %s checker could not run: %s",
                            awc_checker_names[awc_rules[rule].checker], trial.observation->summary);
        add_gap(self, gap);
        skip(ruled, gap);
    }
    awc_trial_clear(&trial);
}

/* A diagnosis holds when the rules that it explains have been judged without needing it. */
static void infer_diagnosis(judge *self, int rule)
{
    ruling *ruled = &self->rulings[rule];
    const ruling *skipped = NULL;
    awc_finding *cause = NULL;
    bool any_passed = false;
    for (const int *explained = awc_rules[rule].diagnoses; *explained >= 0 && !ruled->cause;
         explained++) {
        awc_judge_evaluate(self, *explained);
        const ruling *other = &self->rulings[*explained];
        any_passed |= other->result.verdict == AWC_VERDICT_PASS;
        skipped = other->result.verdict == AWC_VERDICT_SKIP ? other : skipped;
        cause = cause ? cause : other->cause;
    }
    if (ruled->cause)
        return;
    if (cause)
        block(ruled, cause);
    else if (self->obstacle || (!any_passed && skipped))
        skip(ruled, self->obstacle ? self->obstacle : skipped->result.detail);
}

static char *why_not_applicable(const judge *self, int rule)
{
    const awc_rule *spec = &awc_rules[rule];
    const awc_plan *plan = &self->bench.subject->description.plans[rule];
    bool has_case = plan->variants[AWC_FORM_STRUCT] || plan->variants[AWC_FORM_CLASS] ||
                    plan->variants[AWC_FORM_SOURCE];
    if (self->report->managed && spec->checker >= AWC_CHECKER_TSAN)
        return g_strdup_printf("the %s checker is for native subjects",
                               awc_checker_names[spec->checker]);
    if (self->obstacle)
        return g_strdup(self->obstacle);
    if (!has_case && *spec->diagnoses < 0)
        return g_strdup(plan->skip_reason);
    if (spec->lifted_by &&
        awc_config_claims(self->options->config, self->report->name, spec->lifted_by))
        return g_strdup_printf("it is declared %s", spec->lifted_by);
    if (spec->checker != AWC_CHECKER_RULES && !(self->options->checkers & 1U << spec->checker))
        return g_strdup("--checkers leaves it out");
    return NULL;
}

static char *find_missing_trait(const judge *self, int rule)
{
    const awc_rule *spec = &awc_rules[rule];
    for (size_t i = 0; spec->required_values[i] && !self->replay; i++) {
        int trait = spec->prerequisites[i];
        if (g_strcmp0(self->rulings[trait].result.value, spec->required_values[i]) != 0)
            return g_strdup_printf("%s is not \"%s\"", awc_rules[trait].id,
                                   spec->required_values[i]);
    }
    return NULL;
}

static awc_finding *find_blocker(judge *self, int rule)
{
    awc_finding *blocker = NULL;
    for (const int *needed = awc_rules[rule].prerequisites; *needed >= 0; needed++) {
        /* A rule that passed can be broken later, by another rule's case. */
        const ruling *other = &self->rulings[*needed];
        if (other->cause && (!blocker || other->cause->rule->level < blocker->rule->level))
            blocker = other->cause;
    }
    return blocker;
}

void awc_judge_evaluate(judge *self, int rule)
{
    ruling *ruled = &self->rulings[rule];
    if (ruled->begun)
        return;
    ruled->begun = true;
    for (const int *needed = awc_rules[rule].prerequisites; *needed >= 0 && !self->replay; needed++)
        awc_judge_evaluate(self, *needed);
    if (ruled->cause)
        return;

    awc_finding *blocker = find_blocker(self, rule);
    g_autofree char *reason = why_not_applicable(self, rule);
    if (reason) {
        skip(ruled, reason);
        ruled->cause = blocker;
    } else if (blocker) {
        block(ruled, blocker);
    } else if ((reason = find_missing_trait(self, rule))) {
        skip(ruled, reason);
    } else if (*awc_rules[rule].diagnoses >= 0) {
        infer_diagnosis(self, rule);
    } else {
        awc_judge_try_rule(self, rule);
    }
}

/* Must rules go first, so that a defect is named by the rule that is about it. */
static void evaluate_selection(judge *self, const bool *selected)
{
    for (awc_checker checker = 0; checker < AWC_CHECKER_COUNT; checker++) {
        for (awc_level level = AWC_MUST; level <= AWC_TRAIT; level++) {
            for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
                if (selected[rule] && awc_rules[rule].checker == checker &&
                    awc_rules[rule].level == level)
                    awc_judge_evaluate(self, rule);
            }
            awc_judge_file_aftermaths(self);
        }
        awc_worker_free(g_steal_pointer(&self->bench.workers[checker]));
    }
}

static void write_results(judge *self)
{
    awc_subject_result *report = self->report;
    bool failed = false;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        ruling *ruled = &self->rulings[rule];
        ruled->result.rule = &awc_rules[rule];
        if (!self->options->selected[rule] &&
            !(ruled->cause && ruled->cause->rule == ruled->result.rule)) {
            g_free(ruled->result.value);
            g_free(ruled->result.detail);
            continue;
        }
        if (ruled->result.verdict == AWC_VERDICT_BLOCKED)
            ruled->cause->blocked_count++;
        failed |= ruled->result.verdict == AWC_VERDICT_FAIL;
        g_array_append_val(report->results, ruled->result);
    }
    report->verdict = failed              ? AWC_SUBJECT_FAIL
                      : report->gaps->len ? AWC_SUBJECT_INCOMPLETE
                                          : AWC_SUBJECT_PASS;
}

/* Some failures need the state that earlier cases left in the worker. If the token's case holds
 * when it is alone, it is run in its place among the others, whose findings are left out. */
static void replay(judge *self, const awc_request *request)
{
    ruling *ruled = &self->rulings[request->rule];
    self->replay = request;
    awc_judge_evaluate(self, request->rule);
    self->replay = NULL;
    if (ruled->result.verdict != AWC_VERDICT_PASS ||
        awc_rules[request->rule].checker != AWC_CHECKER_RULES)
        return;

    awc_bench_clear(&self->bench);
    ruled->begun = false;
    bool sequential[AWC_RULE_COUNT];
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        sequential[rule] = awc_rules[rule].checker == AWC_CHECKER_RULES;
    evaluate_selection(self, sequential);

    const awc_finding *kept = ruled->result.finding;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        if (self->rulings[rule].cause != kept)
            self->rulings[rule].cause = NULL;
    }
    for (guint i = self->report->findings->len; i-- > 0;) {
        if (self->report->findings->pdata[i] != kept)
            g_ptr_array_remove_index(self->report->findings, i);
    }
}

void awc_judge_subject(const awc_listed_subject *subject, const awc_judge_options *options,
                       awc_subject_result *report)
{
    g_autofree judge *self = g_new0(judge, 1);
    self->options = options;
    self->report = report;
    self->bench.subject = subject;
    report->managed = subject->owner->target->managed;
    report->location = subject->description.location;
    if (subject->description.standing == AWC_UNDRIVABLE)
        give_up(self, subject->description.standing_reason);

    if (options->replay)
        replay(self, options->replay);
    else
        evaluate_selection(self, options->selected);
    awc_bench_clear(&self->bench);
    write_results(self);
    g_free(self->obstacle);
}
