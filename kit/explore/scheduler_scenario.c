/* A scenario can be far longer than a case of the kit, and can leave threads that never stop. */
#include "explore/scheduler_state.h"

enum {
    SEARCHED_STEPS = 8000,
    STEPS_AFTER_THE_END = 20000,
    /* A thread that never waits must not stop the clock, so past the search a step takes 1 us. */
    STEPS_PER_TICK = 1000,
    TICK_NS = 1000000,
};

static bool may_outrun;
static unsigned unsearched_steps, steps_after_end;

void awc_sched_begin_scenario(bool may_outrun_search)
{
    awc_sched.is_scenario = true;
    may_outrun = may_outrun_search;
    unsearched_steps = steps_after_end = 0;
}

static void leave_search(void)
{
    awc_search_stop_recording(awc_sched.search);
    awc_sched.searching = false;
    awc_sched.calm = true;
}

bool awc_scenario_goes_on(void)
{
    if (awc_sched.threads[0].state == AWC_THREAD_SETTLING &&
        ++steps_after_end == STEPS_AFTER_THE_END) {
        awc_sched_caveat("a thread that outlives it was cut short");
        return false;
    }
    if (may_outrun && awc_search_position(awc_sched.search) >= SEARCHED_STEPS)
        leave_search();
    if (awc_sched.searching)
        return true;
    awc_sched_caveat("only its first 8000 steps were varied");
    awc_sched_add_work(2);
    if (++unsearched_steps % STEPS_PER_TICK == 0) {
        awc_sched_pass_time_to(awc_sched_now() + TICK_NS);
        awc_time_start_due();
    }
    return true;
}
