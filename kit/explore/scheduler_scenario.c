/* A scenario can be far longer than a case of the kit, and can leave threads that never stop. The
 * search is given one stretch of a long schedule, and the rest runs in the usual order. */
#include "explore/scheduler_state.h"

enum {
    SEARCHED_STEPS = 8000,
    STRIDE = SEARCHED_STEPS / 2, /* from the start of one stretch to that of the next */
    MOST_STEPS = 20000000,
    STEPS_AFTER_THE_END = 20000,
    /* A thread that never waits must not stop the clock, so outside the search a step takes 100 ns.
     */
    STEPS_PER_TICK = 1000,
    TICK_NS = 100000,
};

static bool may_outrun;
static unsigned steps, first_searched, steps_after_end;

static void set_searching(bool searching)
{
    awc_search_set_recording(awc_sched.search, searching);
    awc_sched.searching = searching;
    awc_sched.in_order = !searching;
}

void awc_sched_begin_scenario(bool may_outrun_search)
{
    awc_sched.is_scenario = true;
    may_outrun = may_outrun_search;
    first_searched =
        may_outrun ? STRIDE * awc_search_choose_stretch(awc_sched.search, steps / STRIDE) : 0;
    steps = steps_after_end = 0;
    set_searching(first_searched == 0);
}

static void pass_unsearched_step(void)
{
    awc_sched_caveat("at most 8000 steps in a row were varied");
    awc_sched.report.outran_search = true;
    awc_sched_add_work(2);
    if (steps == MOST_STEPS)
        awc_sched_give_up("one schedule has not ended after 20 million steps");
    if (steps % STEPS_PER_TICK == 0) {
        awc_sched.steps_since_signal = 0;
        awc_sched_pass_time_to(awc_sched_now() + TICK_NS);
        awc_time_start_due();
    }
}

bool awc_scenario_goes_on(void)
{
    if (awc_sched.threads[0].state == AWC_THREAD_SETTLING &&
        ++steps_after_end == STEPS_AFTER_THE_END) {
        awc_sched_caveat("a thread that outlives it was cut short");
        return false;
    }
    if (steps++ == first_searched)
        set_searching(true);
    else if (may_outrun && awc_search_position(awc_sched.search) >= SEARCHED_STEPS)
        set_searching(false);
    if (!awc_sched.searching)
        pass_unsearched_step();
    return true;
}
