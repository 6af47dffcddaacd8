#include "run/executor.h"

#include "run/wording.h"

enum {
    MAX_REFUSALS = 3 /* by the scheduler, each of which costs a new worker */
};

void awc_executor_end_worker(awc_executor *executor, awc_checker checker)
{
    g_clear_pointer(&executor->workers[checker], awc_worker_free);
}

void awc_executor_end_workers(awc_executor *executor)
{
    for (awc_checker checker = 0; checker < AWC_CHECKER_COUNT; checker++)
        awc_executor_end_worker(executor, checker);
}

static awc_worker *worker_for(awc_executor *executor, awc_checker checker, GError **error)
{
    awc_worker **worker = &executor->workers[checker];
    if (!*worker)
        *worker = awc_inventory_worker(executor->target, checker, error);
    return *worker;
}

static awc_observation *observe_with(awc_executor *executor, const awc_request *request,
                                     awc_checker checker)
{
    awc_worker *worker = executor->workers[checker];
    awc_observation *observation =
        awc_worker_run(worker, request, &executor->briefing, executor->is_cancelled);
    if (awc_rules[request->rule].checker == AWC_CHECKER_RULES) {
        executor->briefing.starts_cold |= observation->starts_cold;
        executor->briefing.blocking_ways |= observation->blocking_ways;
    }
    if (checker == AWC_CHECKER_RULES) {
        executor->is_damaged |=
            observation->conclusion == AWC_BROKEN || observation->phase == AWC_PHASE_MISUSE;
    }
    if (executor->subject->about.is_coroutine)
        awc_reword_for_cpp(observation);
    awc_target *target = executor->target->target;
    if (target->annotate &&
        (observation->conclusion == AWC_BROKEN || observation->conclusion == AWC_CANNOT_CHECK)) {
        target->annotate(target, checker, observation, awc_worker_output(worker));
        awc_observation_make_safe(observation);
    }
    return observation;
}

static awc_observation *observe_on_real_threads(awc_executor *executor, const awc_request *request,
                                                bool may_be_left)
{
    executor->briefing.has_scheduler = may_be_left;
    return observe_with(executor, request, AWC_CHECKER_RULES);
}

/* NULL if the scheduler cannot run the case. */
static awc_observation *observe_scheduled(awc_executor *executor, const awc_request *request)
{
    awc_observation *observation = worker_for(executor, AWC_CHECKER_EXPLORE, NULL)
                                       ? observe_with(executor, request, AWC_CHECKER_EXPLORE)
                                       : NULL;
    if (observation && observation->conclusion != AWC_CANNOT_CHECK)
        return observation;
    if ((!observation || !observation->measures) && ++executor->scheduler_refusals == MAX_REFUSALS)
        executor->has_scheduler = executor->waits_for_timers = false;
    return NULL;
}

/* A crash, a deadlock or a wrong outcome is real however rare it is. */
static bool stands_by_itself(const awc_observation *observation)
{
    return observation->conclusion == AWC_BROKEN && !observation->timed_out &&
           observation->breach != AWC_BREACH_EXPECTATION && observation->phase != AWC_PHASE_MISUSE;
}

/* What a sequential case finds must not depend on how the subject's threads happen to run, so one
 * that has any is run again under the scheduler. */
static awc_observation *observe(awc_executor *executor, const awc_request *request)
{
    awc_checker checker = awc_rules[request->rule].checker;
    if (checker != AWC_CHECKER_RULES)
        return observe_with(executor, request, checker);
    if (!executor->has_scheduler || request->command != AWC_RUN)
        return observe_on_real_threads(executor, request, false);

    const awc_plan *plan = &executor->subject->about.plans[request->rule];
    if (!executor->waits_for_timers && !plan->prefers_scheduler) {
        awc_observation *real = observe_on_real_threads(executor, request, true);
        bool was_left = real->conclusion == AWC_CANNOT_CHECK;
        /* A long loop is also left for changing threads, which costs a short case little. */
        executor->waits_for_timers = was_left && !plan->is_heavy;
        if (!was_left) {
            awc_observation *scheduled =
                real->used_threads && !real->measures ? observe_scheduled(executor, request) : NULL;
            return !scheduled || (stands_by_itself(real) && scheduled->conclusion != AWC_BROKEN)
                       ? real
                       : scheduled;
        }
    }
    awc_observation *scheduled = observe_scheduled(executor, request);
    return scheduled ? scheduled : observe_on_real_threads(executor, request, false);
}

static awc_observation *observe_alone(awc_executor *executor, const awc_request *request)
{
    awc_worker_retire(executor->workers[AWC_CHECKER_RULES]);
    executor->is_damaged = false;
    return observe(executor, request);
}

static void replace(awc_fact *fact, const awc_request *request, const awc_observation *observation)
{
    awc_fact_clear(fact);
    *fact = awc_fact_new(request, observation);
}

static const awc_fact *find_like_failure(const awc_executor *executor, const awc_fact *failure)
{
    AWC_EACH_FACT (earlier, executor->subject) {
        if (awc_fact_is_failure(earlier) && earlier->symptom == failure->symptom &&
            awc_paths_include(failure->paths, earlier->paths) &&
            (earlier->breach == failure->breach || awc_rule_needs(failure->rule, earlier->rule)))
            return earlier;
    }
    return NULL;
}

/* What the kit's own misuse has damaged is no fact about the subject, but what an ordinary call
 * has left behind is. */
static void confirm(awc_executor *executor, const awc_request *request, awc_fact *fact,
                    bool was_damaged)
{
    bool is_deviation = awc_rules[fact->rule].level == AWC_SHOULD &&
                        fact->breach == AWC_BREACH_EXPECTATION &&
                        fact->symptom == AWC_SYMPTOM_WRONG;
    if (is_deviation || (fact->phase == AWC_PHASE_MISUSE && !was_damaged))
        return;
    const awc_observation *again = observe_alone(executor, request);
    if (was_damaged)
        replace(fact, request, again);
    else
        fact->holds_alone = again->conclusion != AWC_BROKEN;
}

/* Takes the failure that `schedule` gives alone in a new worker, if it is like the known one. */
static bool fails_alike(awc_executor *executor, awc_request request, awc_fact *failure,
                        const char *schedule)
{
    g_strlcpy(request.schedule, schedule, sizeof request.schedule);
    const awc_observation *observation = observe_alone(executor, &request);
    if (observation->conclusion != AWC_BROKEN || observation->breach != (int32_t)failure->breach)
        return false;
    replace(failure, &request, observation);
    return true;
}

/* Each attempt is a request of its own, so that a crash shrinks as well as a wrong answer. */
static void shrink(awc_executor *executor, const awc_request *request, awc_fact *failure)
{
    if (!fails_alike(executor, *request, failure, failure->schedule)) {
        /* It needs what ran before it, so a replay runs the whole variant. */
        g_clear_pointer(&failure->schedule, g_free);
        failure->holds_alone = true;
        return;
    }
    for (size_t cut = strlen(failure->schedule) / 2; cut > 0;) {
        bool shrunk = false;
        for (size_t at = 0;
             at + cut <= strlen(failure->schedule) && cut < strlen(failure->schedule);) {
            const char *best = failure->schedule;
            g_autofree char *shorter = g_strdup_printf("%.*s%s", (int)at, best, best + at + cut);
            if (fails_alike(executor, *request, failure, shorter))
                shrunk = true;
            else
                at += cut;
        }
        cut = shrunk && cut == 1 ? 1 : cut / 2;
    }
}

/* The first failure may only show that the subject needs an adapter. */
static void seek_obstacle(awc_executor *executor, awc_request request, awc_fact *failure)
{
    if (executor->has_sought_obstacle || !executor->subject->about.can_find_obstacles ||
        (failure->breach != AWC_BREACH_GENERAL && failure->symptom == AWC_SYMPTOM_WRONG))
        return;
    executor->has_sought_obstacle = true;
    request.command = AWC_FIND_OBSTACLE;
    const awc_observation *observation = observe_alone(executor, &request);
    if (observation->conclusion == AWC_CANNOT_DRIVE)
        replace(failure, &request, observation);
}

/* Most crashes in C++ come from a frame that is gone. The explorer names the access and its line.
 */
static void explain_crash(awc_executor *executor, const awc_request *request, awc_fact *crash)
{
    if (!worker_for(executor, AWC_CHECKER_EXPLORE, NULL))
        return;
    awc_observation *explored = observe_with(executor, request, AWC_CHECKER_EXPLORE);
    if (explored->conclusion != AWC_BROKEN || !explored->location.address)
        return;
    explored->schedule[0] = '\0';
    replace(crash, request, explored);
}

/* A damaged worker is kept only if a case that has held before still does. */
static void check_health(awc_executor *executor, awc_form form)
{
    awc_worker *worker = executor->workers[AWC_CHECKER_RULES];
    if (!executor->is_damaged || awc_worker_is_fresh(worker))
        return;
    const awc_fact *working = awc_find_working_case(executor->subject, form, AWC_PATH_SUBSCRIBE);
    working = working ? working : awc_find_working_case(executor->subject, form, 0);
    if (working) {
        awc_request request = {AWC_RUN, executor->subject->index, working->rule, form,
                               working->variant};
        if (observe_on_real_threads(executor, &request, executor->has_scheduler)->conclusion ==
            AWC_HELD)
            return;
    }
    awc_worker_retire(worker);
}

awc_fact awc_execute(awc_executor *executor, awc_request request, awc_evidence *evidence)
{
    awc_checker checker = awc_rules[request.rule].checker;
    *evidence = (awc_evidence){0};
    request.command = AWC_RUN;
    request.subject = executor->subject->index;
    g_autoptr(GError) error = NULL;
    awc_worker *worker = worker_for(executor, checker, &error);
    if (!worker) {
        return (awc_fact){request.rule, request.form, .conclusion = AWC_CANNOT_CHECK,
                          .summary = g_utf8_make_valid(error->message, -1)};
    }

    bool was_fresh = awc_worker_is_fresh(worker);
    bool was_damaged = executor->is_damaged = executor->is_damaged && !was_fresh;
    const awc_observation *observation = observe(executor, &request);
    *evidence = observation->evidence;
    awc_fact fact = awc_fact_new(&request, observation);
    if (checker != AWC_CHECKER_RULES)
        return fact;

    bool is_shrinkable = observation->shrinkable && !request.schedule[0];
    /* A new worker is costly, so one is spent only on a failure unlike those before it. */
    const awc_fact *like = awc_fact_is_failure(&fact) ? find_like_failure(executor, &fact) : NULL;
    fact.holds_alone = like && like->holds_alone;
    if (fact.conclusion == AWC_BROKEN && !like) {
        if (!was_fresh && !fact.timed_out)
            confirm(executor, &request, &fact, was_damaged);
        if (is_shrinkable && awc_fact_is_failure(&fact) && fact.schedule)
            shrink(executor, &request, &fact);
        if (awc_fact_is_failure(&fact) && fact.phase != AWC_PHASE_MISUSE)
            seek_obstacle(executor, request, &fact);
    }
    if (executor->explains_crashes && awc_fact_is_failure(&fact) &&
        fact.symptom == AWC_SYMPTOM_CRASH && !fact.holds_alone)
        explain_crash(executor, &request, &fact);
    if (fact.conclusion == AWC_BROKEN || fact.phase == AWC_PHASE_MISUSE)
        check_health(executor, request.form);
    return fact;
}
