/* Measurements that a trait reports and a consistency rule compares. */
#include "support.h"

bool resumes_inline(awc_test *t, const awc_subject *subject)
{
    witness *onlooker = witness_new(t);
    awc_probe *probe = awc_probe_pending(t);
    awc_call *call = awc_call_new(
        t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_DO(witness_note, onlooker), AWC_RETURN(1000)));
    call->subject = subject;
    call->probe = probe;
    awc_call_start(call);

    finish_witnessed(call, onlooker);

    awc_expect_ending(call);
    return onlooker->saw_it;
}

bool continues_inline(awc_call *pending)
{
    witness *onlooker = witness_new(pending->test);
    awc_subscriber *subscriber = watch(pending, AWC_UNSAFE_ON_COMPLETED, witness_note, onlooker);

    finish_witnessed(pending, onlooker);

    expect_subscriber_runs(subscriber);
    read_and_judge(pending->test, pending);
    return onlooker->saw_it;
}

static unsigned all_strays(awc_test *t)
{
    unsigned count = 0;
    for (awc_route route = 0; route < AWC_ROUTE_COUNT; route++)
        count += stray_count(t, route);
    return count;
}

bool reports_unobserved(awc_call *failing)
{
    awc_test *t = failing->test;
    unsigned before = all_strays(t);

    /* Nothing subscribes, since some libraries take that for observing. */
    require_running(failing);
    run_to_end(failing);
    awc_drop(failing);
    collect_garbage(t);

    return all_strays(t) > before;
}

static void call_once(awc_test *t, call_pattern pattern)
{
    uint32_t suspensions = pattern.suspensions;
    awc_probe *probe =
        probe_of_kind(t, suspensions ? AWC_PROBE_PENDING : AWC_PROBE_READY, pattern.probe_kind);
    awc_call *call =
        awc_call_new(t, AWC_SCRIPT(AWC_AWAIT(probe, .times = suspensions), AWC_RETURN(1000)));
    call->form = pattern.form;
    awc_call_start(call);
    if (pattern.awaited_early)
        awc_begin_await(call);
    for (uint32_t i = 0; i < suspensions; i++)
        awc_probe_fire(probe);
    awc_expect_ending(call);
    if (call->body.starting_thread != awc_thread(t) || call->body.running_thread != awc_thread(t))
        awc_skip(t, "its methods move to other threads, whose allocations are not counted");
}

int64_t bytes_per_call(awc_test *t, call_pattern pattern)
{
    enum {
        BATCHES = 4,
        CALLS = 4
    };
    /* The cheapest batch is one that no pool's filling or runtime's warming up fell into. */
    int64_t least = INT64_MAX;
    awc_begin_measuring(t);
    t->in_long_loop = true;
    for (int batch = 0; batch < BATCHES; batch++) {
        int64_t bytes = 0;
        for (int i = 0; i < CALLS; i++) {
            awc_mark mark = awc_mark_now(t);
            int64_t before = t->subject->ops->allocated_bytes();
            call_once(t, pattern);
            bytes += t->subject->ops->allocated_bytes() - before;
            awc_rewind(t, mark);
        }
        if (bytes < least)
            least = bytes;
    }
    return (least + CALLS - 1) / CALLS;
}
