/* The passes of one exploration: the reduced search; bounded passes if that does not finish, or to
 * shorten a failure; random schedules for a scenario; and a replay of the failure with the trace
 * on. */
#include "explore/explore.h"

#include "core/internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    PREEMPTION_BOUND = 2,
    RANDOM_SHARE = 3, /* times the work of the bounded passes */
    /* Steps do not show what a scenario computes between them. */
    SECONDS_PER_PASS = 10,
    WORK_PER_FAILURE = 2000,
    MAX_WORK_ON_KNOWN_FAILURES = 64 * WORK_PER_FAILURE,
    WORK_PER_SCHEDULE = 50, /* the kit's own */
    ACCESSES_PER_STEP = 4,  /* about as many that are no steps take as long as one that is */
};

typedef struct exploration {
    awc_test *test;
    const awc_explorer *explorer;
    awc_search *search;
    uint64_t work_on_known_failures;
    unsigned pump_turns;
    clock_t pass_began;
    time_t time_checked;
    uint64_t schedules, random_schedules, work_left;
    bool outran_search;
    const char *caveat;
    const char *obstacle;
    char failure[AWC_MAX_SCHEDULE]; /* the token of the cheapest so far */
    unsigned failure_cost;
    unsigned passes_finished[AWC_SEARCH_FULL]; /* by mode */
} exploration;

typedef enum pass_end {
    PASS_FINISHED,
    PASS_OUT_OF_WORK,
    PASS_FAILED,
    PASS_SKIPPED, /* the case does not apply */
    PASS_GIVEN_UP,
} pass_end;

static const char diverges[] = AWC_DIVERGES;

static void run_case(void *argument)
{
    const exploration *e = argument;
    /* A checker that judges a schedule has to be told of every step. */
    if (awc_is_scenario(e->test))
        awc_sched_begin_scenario(!e->explorer->judge);
    else
        awc_sched_set_in_order(true);
    awc_test_run(e->test);
    awc_sched_drain();
}

/* The scheduler knows why a thread never came back, which the case does not. */
static void add_diagnosis(exploration *e, const awc_run_report *report)
{
    awc_observation *observation = e->test->observation;
    size_t length = strlen(observation->summary);
    if (observation->conclusion == AWC_BROKEN && observation->symptom == AWC_SYMPTOM_HANG &&
        observation->breach == AWC_BREACH_GENERAL)
        snprintf(observation->summary, sizeof observation->summary, "%s", report->text);
    else if (observation->conclusion == AWC_BROKEN)
        snprintf(observation->summary + length, sizeof observation->summary - length, "%s%s",
                 report->text[0] ? " " : "", report->text);
    else
        awc_observation_fail(observation, AWC_BREACH_GENERAL,
                             report->end == AWC_RUN_STUCK ? AWC_SYMPTOM_HANG : AWC_SYMPTOM_CRASH,
                             report->text);
    if (report->site && e->explorer->backend->locate)
        e->explorer->backend->locate(report->site, &observation->location);
}

/* The one limit that differs from machine to machine, and that only a very slow scenario meets. */
static void check_time(exploration *e)
{
    static const char too_slow[] = "its schedules are slow, so a time limit cut the search short";
    if (!awc_is_scenario(e->test))
        return;
    /* Reading the processor time is a system call, and a short schedule takes little longer. */
    time_t now = time(NULL);
    if (now == e->time_checked)
        return;
    e->time_checked = now;
    clock_t used = clock() - e->pass_began;
    if (used / CLOCKS_PER_SEC >=
        SECONDS_PER_PASS * (1 + (clock_t)e->test->briefing->extra_effort)) {
        e->work_left = 0;
        e->caveat = too_slow;
    }
}

/* A failing schedule costs more than others, and a livelock far more. */
static void pass_over_failure(exploration *e, uint64_t work)
{
    awc_observation *observation = e->test->observation;
    observation->conclusion = AWC_HELD;
    observation->retire_worker = false;
    observation->location = (awc_location){0};
    e->work_on_known_failures += work + WORK_PER_FAILURE;
}

static pass_end run_schedule(exploration *e, const awc_tracing *tracing)
{
    awc_test *t = e->test;
    uint64_t work_before = awc_search_work(e->search);
    e->pump_turns = 0;
    t->tracing = tracing != NULL;
    const awc_run_report *report =
        awc_sched_run(e->explorer->backend, e->search, (awc_continuation){run_case, e}, tracing);
    awc_beat(t);

    uint64_t work = awc_search_work(e->search) - work_before + WORK_PER_SCHEDULE +
                    report->extra_work / ACCESSES_PER_STEP;
    e->work_left -= work < e->work_left ? work : e->work_left;
    e->schedules++;
    e->outran_search |= report->outran_search;
    if (report->caveat)
        e->caveat = report->caveat;
    if (report->end == AWC_RUN_GIVEN_UP) {
        e->obstacle = report->text;
        return PASS_GIVEN_UP;
    }
    if (report->halted && report->end == AWC_RUN_COMPLETE &&
        t->observation->conclusion == AWC_UNCONCLUDED)
        t->observation->conclusion = AWC_HELD;
    if (e->explorer->judge)
        e->explorer->judge(t);
    if (report->end != AWC_RUN_COMPLETE ||
        (report->text[0] && t->observation->conclusion == AWC_BROKEN))
        add_diagnosis(e, report);
    if (t->observation->conclusion == AWC_BROKEN && !tracing &&
        t->briefing->known_symptoms & 1U << t->observation->symptom)
        pass_over_failure(e, work);
    if (t->observation->conclusion == AWC_HELD)
        return PASS_FINISHED;
    return t->observation->conclusion == AWC_BROKEN ? PASS_FAILED : PASS_SKIPPED;
}

static void keep_failure(exploration *e)
{
    memcpy(e->failure, e->test->observation->schedule, sizeof e->failure);
    e->failure_cost = awc_search_cost(e->search);
}

static pass_end continue_pass(exploration *e)
{
    do {
        if (e->work_left == 0 || e->work_on_known_failures >= MAX_WORK_ON_KNOWN_FAILURES)
            return PASS_OUT_OF_WORK;
        pass_end end = run_schedule(e, NULL);
        check_time(e);
        if (end == PASS_FAILED)
            keep_failure(e);
        if (end != PASS_FINISHED)
            return end;
    } while (awc_search_advance(e->search));
    if (!awc_search_fault_of(e->search))
        return PASS_FINISHED;
    e->obstacle = diverges;
    return PASS_GIVEN_UP;
}

static pass_end run_pass(exploration *e, awc_search_mode mode, unsigned bound)
{
    awc_observation_reset(e->test->observation);
    awc_search_start(e->search, mode, bound);
    e->pass_began = clock();
    return continue_pass(e);
}

static uint64_t share_of(const exploration *e, uint64_t work)
{
    unsigned divisor = e->test->definition->work_divisor;
    return (1 + e->test->briefing->extra_effort) * (divisor ? work / divisor : work);
}

/* Runs the passes with bounds below `limit`, and counts those that finish. */
static pass_end run_bounded_passes(exploration *e, awc_search_mode mode, unsigned limit)
{
    e->work_left = share_of(e, e->explorer->bounded_work) / (mode == AWC_SEARCH_BOUNDED ? 1 : 2);
    for (unsigned *finished = &e->passes_finished[mode]; *finished < limit; ++*finished) {
        pass_end end = run_pass(e, mode, *finished);
        if (end != PASS_FINISHED)
            return end;
    }
    return PASS_FINISHED;
}

static uint64_t random_work(const exploration *e)
{
    return awc_is_scenario(e->test) ? RANDOM_SHARE * e->explorer->bounded_work
                                    : e->explorer->random_work;
}

/* The first failure may have preemptions that it does not need, so a little more work goes into
 * finding one with fewer. */
static pass_end run_random_pass(exploration *e)
{
    uint64_t before = e->schedules, allowance = share_of(e, random_work(e));
    e->work_left = allowance;
    pass_end end = run_pass(e, AWC_SEARCH_RANDOM, 0);
    e->random_schedules = e->schedules - before;
    if (end != PASS_FAILED)
        return end;
    e->work_left = allowance / 8;
    while (e->work_left && e->failure_cost > 1) {
        awc_observation_reset(e->test->observation);
        if (!awc_search_advance(e->search))
            break;
        end = run_schedule(e, NULL);
        check_time(e);
        if (end == PASS_GIVEN_UP)
            break;
        if (end == PASS_FAILED && awc_search_cost(e->search) < e->failure_cost)
            keep_failure(e);
    }
    return PASS_FAILED;
}

/* A token begins with a capital letter for each part of the race that is left out. */
static const char *read_left_out(awc_test *t, const char *token)
{
    for (t->left_out = 0; *token >= 'A' && *token <= 'Z'; token++)
        t->left_out |= 1U << (*token - 'A');
    return token;
}

static void write_left_out(awc_test *t)
{
    char *token = t->observation->schedule;
    size_t length = strlen(token), count = (size_t)__builtin_popcount(t->left_out);
    if (length == 0 || length + count >= AWC_MAX_SCHEDULE)
        return;
    memmove(token + count, token, length + 1);
    for (uint32_t rest = t->left_out; rest; rest &= rest - 1)
        *token++ = (char)('A' + __builtin_ctz(rest));
}

/* The first run finds out which steps are worth showing. */
static pass_end replay(exploration *e, const char *token)
{
    static bool shared[AWC_MAX_DECISIONS];
    const awc_tracing tracing = {e->test->observation, shared};
    pass_end end = PASS_FINISHED;
    for (int traced = 0; traced < 2 && end != PASS_GIVEN_UP; traced++) {
        awc_observation_reset(e->test->observation);
        if (!awc_search_start_replay(e->search, token)) {
            e->obstacle = "its schedule cannot be written as a token";
            return PASS_GIVEN_UP;
        }
        end = run_schedule(e, traced ? &tracing : NULL);
        awc_search_find_shared(e->search, shared);
    }
    return end;
}

static void state_evidence(exploration *e, bool exhausted)
{
    unsigned bounded = e->passes_finished[AWC_SEARCH_BOUNDED];
    unsigned out_of_turn = e->passes_finished[AWC_SEARCH_OUT_OF_TURN];
    char reach[48] = "", further[48] = "", drawn[48] = "";
    exhausted &= !e->caveat;
    if (bounded)
        snprintf(reach, sizeof reach, "up to %u preemption%s; ", bounded - 1,
                 bounded == 2 ? "" : "s");
    if (out_of_turn > bounded && out_of_turn > 1)
        snprintf(further, sizeof further, "up to %u switch%s out of turn; ", out_of_turn - 1,
                 out_of_turn == 2 ? "" : "es");
    if (e->random_schedules)
        snprintf(drawn, sizeof drawn, "%" PRIu64 " at random; ", e->random_schedules);
    if (!exhausted && !reach[0] && !further[0] && !drawn[0])
        snprintf(reach, sizeof reach, "stopped at the work limit; ");

    awc_evidence *evidence = &e->test->observation->evidence;
    evidence->schedules = e->schedules;
    evidence->depth = bounded * (PREEMPTION_BOUND + 2) + out_of_turn;
    evidence->coverage = exhausted ? AWC_EXHAUSTED : AWC_BOUNDED;
    snprintf(evidence->note, sizeof evidence->note, "%s%s%s%s%s%s", reach, further, drawn,
             e->explorer->memory_model, e->caveat ? "; " : "", e->caveat ? e->caveat : "");
}

/* Finishing a search that is well on its way proves more than the bounded passes, and costs less.
 */
static pass_end run_reduced_pass(exploration *e)
{
    const double well_on_its_way = 0.6;
    e->work_left = share_of(e, e->explorer->reduced_work);
    pass_end end = run_pass(e, AWC_SEARCH_REDUCED, 0);
    if (end != PASS_OUT_OF_WORK || e->outran_search || e->caveat ||
        awc_search_progress(e->search) < well_on_its_way)
        return end;
    e->work_left = share_of(e, e->explorer->bounded_work);
    return continue_pass(e);
}

static pass_end find_failure(exploration *e, bool *exhausted)
{
    pass_end end = run_reduced_pass(e);
    *exhausted = end == PASS_FINISHED && !e->outran_search;
    /* A bound that holds for the first stretch alone would say little. */
    if (e->outran_search && (end == PASS_FINISHED || end == PASS_OUT_OF_WORK))
        return run_random_pass(e);
    if (end == PASS_OUT_OF_WORK || (*exhausted && e->caveat))
        end = run_bounded_passes(e, AWC_SEARCH_BOUNDED, PREEMPTION_BOUND + 1);
    else if (end == PASS_FAILED)
        run_bounded_passes(e, AWC_SEARCH_BOUNDED, e->failure_cost);
    if (random_work(e) && !*exhausted && (end == PASS_FINISHED || end == PASS_OUT_OF_WORK))
        end = run_random_pass(e);
    else if (end == PASS_OUT_OF_WORK)
        end = run_bounded_passes(e, AWC_SEARCH_OUT_OF_TURN, PREEMPTION_BOUND + 1);
    return end;
}

/* Leaves out each part of the race without which it still fails. */
static void shrink(exploration *e)
{
    awc_test *t = e->test;
    for (unsigned part = t->observation->parts; part-- > 0;) {
        exploration smaller = {t, e->explorer, e->search};
        t->env_data = &smaller.pump_turns;
        t->left_out |= 1U << part;
        if (find_failure(&smaller, &(bool){0}) == PASS_FAILED)
            memcpy(e->failure, smaller.failure, sizeof e->failure);
        else
            t->left_out &= ~(1U << part);
    }
    t->env_data = &e->pump_turns;
}

/* The reduced search varies the end of a schedule first, and takes hundreds of schedules to reach
 * a race near the start. A few random ones find most such failures. They are no evidence. */
static bool fails_at_random(exploration *e)
{
    const exploration before = *e;
    e->work_left = e->explorer->opening_work;
    if (!e->work_left || run_pass(e, AWC_SEARCH_RANDOM, 0) != PASS_FAILED) {
        *e = before;
        return false;
    }
    if (run_bounded_passes(e, AWC_SEARCH_BOUNDED, e->failure_cost) == PASS_OUT_OF_WORK)
        run_random_pass(e);
    return true;
}

static pass_end search(exploration *e)
{
    bool exhausted = false;
    pass_end end = fails_at_random(e) ? PASS_FAILED : find_failure(e, &exhausted);
    if (end == PASS_FAILED) {
        shrink(e);
        if (replay(e, e->failure) == PASS_FAILED)
            return PASS_FAILED;
        e->obstacle = diverges;
        return PASS_GIVEN_UP;
    }
    if (end == PASS_FINISHED || end == PASS_OUT_OF_WORK) {
        /* The last pass may have had no work left for a schedule of its own. */
        e->test->observation->conclusion = AWC_HELD;
        state_evidence(e, exhausted);
    }
    return end;
}

static pass_end replay_for_user(exploration *e, const char *token)
{
    awc_observation *observation = e->test->observation;
    pass_end end = replay(e, token);
    if (end == PASS_FINISHED) {
        awc_search_advance(e->search);
        observation->evidence = (awc_evidence){AWC_SAMPLED, 1, "one schedule was replayed"};
    }
    if (end != PASS_GIVEN_UP && !awc_search_fault_of(e->search))
        return end;
    awc_observation_reset(e->test->observation);
    awc_observation_conclude(
        observation, AWC_CANNOT_CHECK,
        "The token's schedule does not fit this build of the subject. Run without --replay.");
    observation->retire_worker = true;
    return PASS_SKIPPED;
}

static const char no_memory[] = "there is no memory for the search";

static awc_search *the_search(void)
{
    static awc_search *kept;
    return kept ? kept : (kept = awc_search_new());
}

const char *awc_schedule_case(awc_test *t, const awc_backend *backend)
{
    exploration e = {t, &(awc_explorer){backend}, the_search()};
    if (!e.search)
        return no_memory;
    const awc_env *env = t->env;
    t->env = &awc_scheduled_env;
    t->env_data = &e.pump_turns;
    awc_observation_reset(t->observation);
    awc_search_keep_token(e.search, NULL, 0);
    awc_search_start(e.search, AWC_SEARCH_NONE, 0);

    const awc_run_report *report =
        awc_sched_run(backend, e.search, (awc_continuation){run_case, &e}, NULL);

    t->env = env;
    t->env_data = NULL;
    if (report->end == AWC_RUN_GIVEN_UP) {
        awc_observation_reset(t->observation);
        return report->text;
    }
    if (report->halted)
        add_diagnosis(&e, report);
    t->observation->retire_worker = false;
    return NULL;
}

const char *awc_explore_case(awc_test *t, const char *schedule, const awc_explorer *explorer)
{
    exploration e = {t, explorer, the_search()};
    if (!e.search)
        return no_memory;
    const awc_env *env = t->env;
    void *env_data = t->env_data;
    bool tracing = t->tracing;
    t->env = &awc_scheduled_env;
    t->env_data = &e.pump_turns;
    awc_search_set_origins(e.search, explorer->origin);
    awc_search_keep_token(e.search, t->observation->schedule, sizeof t->observation->schedule);

    schedule = read_left_out(t, schedule);
    pass_end end = schedule[0] ? replay_for_user(&e, schedule) : search(&e);
    write_left_out(t);
    t->left_out = 0;

    t->env = env;
    t->env_data = env_data;
    t->tracing = tracing;
    if (end == PASS_FAILED) {
        /* Each schedule starts from the subject's first state, whatever the last one left. */
        t->observation->retire_worker = false;
        return NULL;
    }
    t->observation->schedule[0] = '\0';
    if (end != PASS_GIVEN_UP)
        return NULL;
    awc_observation_reset(t->observation);
    return e.obstacle;
}
