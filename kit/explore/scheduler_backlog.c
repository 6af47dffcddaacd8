/* Timers and work that have no thread yet. Each gets one when it is due and nothing else can run.
 */
#include "explore/scheduler_state.h"

enum {
    MAX_BACKLOG = 16384
};

static struct entry {
    int64_t id, deadline;
    awc_continuation body;
} entries[MAX_BACKLOG]; /* by deadline, and then by age, from `first` */
static unsigned first, end;

void awc_backlog_reset(void)
{
    first = end = 0;
}

static struct entry *at(unsigned index)
{
    return &entries[index % MAX_BACKLOG];
}

void awc_backlog_add(int64_t id, int64_t deadline, awc_continuation body)
{
    if (end - first == MAX_BACKLOG)
        awc_sched_give_up("one schedule has too many timers and work items waiting");
    unsigned place = end++;
    for (; place > first && at(place - 1)->deadline > deadline; place--)
        *at(place) = *at(place - 1);
    *at(place) = (struct entry){id, deadline, body};
}

void awc_backlog_remove(int64_t id)
{
    unsigned kept = first;
    for (unsigned i = first; i < end; i++)
        if (at(i)->id != id)
            *at(kept++) = *at(i);
    end = kept;
}

int64_t awc_backlog_earliest(void)
{
    return first < end ? at(first)->deadline : AWC_NO_DEADLINE;
}

awc_threads awc_backlog_start(int64_t time)
{
    /* A thread that has just ended is still the one that runs this. */
    awc_threads own = awc_sched.reusable & AWC_THREAD_BIT(awc_sched.current), started = 0;
    awc_sched.reusable &= ~own;
    while (awc_backlog_earliest() <= time && awc_sched_has_room_for_thread()) {
        int thread = awc_sched_spawn(at(first++)->body, true);
        started |= AWC_THREAD_BIT(thread);
    }
    if (awc_backlog_earliest() <= time)
        awc_sched_caveat("not all of its work could have a thread at once");
    awc_sched.reusable |= own;
    return started;
}
