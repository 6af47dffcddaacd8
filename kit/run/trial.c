#include "run/trial.h"

void awc_bench_clear(awc_bench *bench)
{
    for (int checker = 0; checker < AWC_CHECKER_COUNT; checker++)
        g_clear_pointer(&bench->workers[checker], awc_worker_free);
}

void awc_trial_clear(awc_trial *trial)
{
    g_free(trial->observation);
    for (int form = 0; form < AWC_FORM_COUNT; form++)
        g_free(trial->values[form]);
}

static awc_worker *worker_for(awc_bench *bench, awc_checker checker, GError **error)
{
    awc_open_target *owner = bench->subject->owner;
    awc_worker **worker = &bench->workers[checker];
    if (!*worker && checker == AWC_CHECKER_RULES)
        *worker = atomic_exchange(&owner->spare_worker, NULL);
    const awc_launch *launch = *worker ? NULL : awc_inventory_launch(owner, checker, error);
    if (launch)
        *worker = awc_worker_new(launch);
    return *worker;
}

/* Which conclusion stands for the rule when its variants differ. */
static int weight(awc_conclusion conclusion)
{
    static const int weights[] = {[AWC_SKIPPED] = 0,      [AWC_HELD] = 1,   [AWC_OBSERVED] = 2,
                                  [AWC_CANNOT_CHECK] = 3, [AWC_BROKEN] = 4, [AWC_CANNOT_DRIVE] = 5};
    return weights[conclusion];
}

/* The first value stands, unless a later one contradicts what the trait's claim promises. */
static bool note_value(awc_trial *trial, const awc_request *request, const char *value)
{
    const char *claimed = awc_rules[request->rule].claimed_value;
    char **known = &trial->values[request->form];
    bool contradicts = claimed && !g_str_equal(value, claimed);
    if (!*known || (contradicts && g_str_equal(*known, claimed))) {
        g_free(*known);
        *known = g_strdup(value);
    }
    return contradicts && trial->observation && g_str_equal(trial->observation->value, claimed);
}

static void run_variant(awc_trial *trial, awc_bench *bench, awc_worker *worker,
                        const awc_request *request)
{
    awc_observation *observation = awc_worker_run(worker, request);
    awc_conclusion conclusion = observation->conclusion;
    awc_evidence_add(&trial->evidence, &observation->evidence);
    if (conclusion != AWC_SKIPPED)
        trial->forms_run |= 1U << request->form;
    if (conclusion == AWC_BROKEN)
        trial->forms_broken |= 1U << request->form;
    bool decisive = conclusion == AWC_OBSERVED && note_value(trial, request, observation->value) &&
                    trial->conclusion == AWC_OBSERVED;
    if (!decisive && weight(conclusion) <= weight(trial->conclusion) &&
        (trial->observation || trial->conclusion == AWC_HELD))
        return;

    awc_target *target = bench->subject->owner->target;
    if (target->annotate && (conclusion == AWC_BROKEN || conclusion == AWC_CANNOT_CHECK)) {
        target->annotate(target, awc_rules[request->rule].checker, observation,
                         awc_worker_output(worker));
        awc_observation_make_safe(observation);
    }
    g_free(trial->observation);
    trial->conclusion = observation->conclusion;
    trial->observation =
        observation->conclusion == AWC_HELD ? NULL : g_memdup2(observation, sizeof *observation);
    trial->request = *request;
    g_strlcpy(trial->request.schedule, observation->schedule, sizeof trial->request.schedule);
}

/* Takes the failure that `schedule` gives alone in a new worker, if it is like the known one. */
static bool fails_alike(awc_trial *trial, awc_worker *worker, const char *schedule)
{
    awc_request request = trial->request;
    g_strlcpy(request.schedule, schedule, sizeof request.schedule);
    awc_observation *observation = awc_worker_run(worker, &request);
    if (observation->conclusion != AWC_BROKEN || observation->rule != trial->observation->rule)
        return false;
    memcpy(trial->observation, observation, sizeof *observation);
    trial->request = request;
    return true;
}

/* Each attempt is a request of its own, so that a crash shrinks as well as a wrong answer. */
static void shrink(awc_trial *trial, awc_worker *worker)
{
    char *best = trial->request.schedule;
    if (!fails_alike(trial, worker, best)) {
        /* It needs what ran before it, so a replay runs the whole variant. */
        best[0] = '\0';
        return;
    }
    for (size_t cut = strlen(best) / 2; cut > 0;) {
        bool shrunk = false;
        for (size_t at = 0; at + cut <= strlen(best) && cut < strlen(best);) {
            g_autofree char *shorter = g_strdup_printf("%.*s%s", (int)at, best, best + at + cut);
            if (fails_alike(trial, worker, shorter))
                shrunk = true;
            else
                at += cut;
        }
        cut = shrunk && cut == 1 ? 1 : cut / 2;
    }
}

static void conclude(awc_trial *trial, awc_conclusion conclusion, const char *summary)
{
    trial->conclusion = conclusion;
    trial->observation = g_new0(awc_observation, 1);
    g_strlcpy(trial->observation->summary, summary, sizeof trial->observation->summary);
    awc_observation_make_safe(trial->observation);
}

void awc_trial_run(awc_trial *trial, awc_bench *bench, int rule, const awc_request *only)
{
    *trial = (awc_trial){AWC_SKIPPED};
    g_autoptr(GError) error = NULL;
    awc_worker *worker = worker_for(bench, awc_rules[rule].checker, &error);
    if (!worker) {
        conclude(trial, AWC_CANNOT_CHECK, error->message);
        return;
    }

    const awc_plan *plan = &bench->subject->description.plans[rule];
    awc_request request = only ? *only : (awc_request){AWC_RUN, .rule = rule};
    request.subject = bench->subject->index;
    for (request.form = 0; request.form < AWC_FORM_COUNT; request.form++) {
        /* A schedule fits one form only. Without one, the others show which machines fail. */
        if (only && only->schedule[0] && only->form != request.form)
            continue;
        uint32_t end = MIN(plan->variants[request.form], only ? only->variant + 1 : UINT32_MAX);
        for (request.variant = only ? only->variant : 0; request.variant < end; request.variant++) {
            run_variant(trial, bench, worker, &request);
            if (trial->conclusion == AWC_CANNOT_DRIVE || trial->conclusion == AWC_CANNOT_CHECK)
                return;
            if (trial->forms_broken & 1U << request.form)
                break;
        }
    }
    if (trial->conclusion == AWC_BROKEN && trial->observation->shrinkable && !only)
        shrink(trial, worker);
    if (trial->conclusion == AWC_SKIPPED && !trial->observation)
        conclude(trial, AWC_SKIPPED, "the token names a variant that this subject does not have");
}

bool awc_trial_holds_alone(const awc_trial *trial, awc_bench *bench)
{
    awc_checker checker = awc_rules[trial->request.rule].checker;
    g_clear_pointer(&bench->workers[checker], awc_worker_free);
    awc_worker *worker = worker_for(bench, checker, NULL);
    return worker && awc_worker_run(worker, &trial->request)->conclusion != AWC_BROKEN;
}
