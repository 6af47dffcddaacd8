#include "support.h"

enum {
    OWNING = AWC_AWAITER | AWC_CONTROLLED | AWC_COUNTED,
    COLLECTED = AWC_BUILDER | AWC_COLLECTED,
};

static bool holds(awc_call *call, awc_held what)
{
    return !awc_concluded(call->test) && call->subject->ops->holds(call, what);
}

AWC_CASE(continuation_keeps_method_alive, .needs = AWC_BUILDER)
{
    awc_probe *probe = awc_probe_pending(t);
    awc_call *call = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe, .times = 2), AWC_RETURN(1000)));
    require_running(call);
    require_early_drop(t);
    awc_probe_wait(probe);

    awc_drop(call);
    collect_garbage(t);

    awc_probe_fire(probe);
    awc_probe_fire(probe);
    awc_wait_finished(call);
    collect_garbage(t);
}

/* A pending or synchronous operation whose outcome is an object that the host keeps count of. */
static awc_call *start_tracked(awc_test *t, completion_path path, unsigned ending)
{
    bool from_source = t->form == AWC_FORM_SOURCE;
    awc_call *call = from_source ? awc_operation_pending(t, awc_nth_ending(t, ending))
                                 : new_method(t, path, awc_nth_ending(t, ending));
    call->tracks_lifetime = true;
    if (t->subject->result_types & (1U << AWC_TYPE_OBJECT))
        call->result_type = AWC_TYPE_OBJECT;
    else if (ending == 0 && awc_has(t, AWC_COUNTED))
        awc_skip(t, "it carries no result");

    if (!from_source)
        awc_call_start(call);
    else if (path == SYNCHRONOUS)
        awc_operation_finish(call);
    return call;
}

static const char *outcome_noun(const awc_call *call)
{
    return call->ending.kind == AWC_RETURNED ? "result" : "error";
}

AWC_CASE(released_once, .needs = OWNING, .variants = 3 * AWC_ENDING_COUNT)
{
    unsigned variant = t->variant;
    unsigned history = pick(&variant, 3);
    completion_path path = history == 0 ? SYNCHRONOUS : SUSPENDED;
    awc_call *call = start_tracked(t, path, variant);

    if (history == 2)
        awc_begin_await(call);
    finish_operation(call);
    awc_expect_ending(call);
    awc_settle(t);

    /* The host itself notices a release too many. */
    awc_expect(t, !holds(call, AWC_HELD_OUTCOME),
               "The %s of an operation that ended %s was read, but a reference to it was never "
               "released.",
               outcome_noun(call), path_phrase(path));
}

AWC_CASE(dropped_task_is_released, .needs = OWNING, .variants = 3 * AWC_ENDING_COUNT)
{
    unsigned variant = t->variant;
    unsigned history = pick(&variant, 3);
    bool dropped_first = history == 2;
    awc_call *call = start_tracked(t, history == 0 ? SYNCHRONOUS : SUSPENDED, variant);
    require_running(call);

    if (dropped_first && require_early_drop(t))
        awc_drop(call);
    run_to_end(call);
    awc_drop(call);
    awc_settle(t);

    awc_expect(t, !holds(call, AWC_HELD_OUTCOME),
               "A task was dropped %s its operation ended, and the %s was never released.",
               dropped_first ? "before" : "after", outcome_noun(call));
}

static const struct usage {
    const char *phrase;
    uint32_t suspensions;
    unsigned ending;
    enum {
        READ_LATE,
        AWAIT_EARLY,
        DROP_LATE,
        DROP_EARLY
    } use;
    awc_method method;
} usages[] = {
    {"does not suspend", 0, 0, READ_LATE},
    {"suspends", 1, 0, READ_LATE},
    {"suspends while it is awaited", 1, 0, AWAIT_EARLY},
    {"suspends several times", 3, 0, READ_LATE},
    {"throws without suspending", 0, 1, READ_LATE},
    {"throws after suspending", 1, 1, READ_LATE},
    {"is cancelled", 1, 2, AWAIT_EARLY},
    {"is dropped when it has finished", 1, 0, DROP_LATE},
    {"is dropped while it is suspended", 1, 0, DROP_EARLY},
    {"has many locals and suspends", 1, 0, READ_LATE, AWC_METHOD_LARGE},
    {"has many locals and throws after suspending", 1, 1, READ_LATE, AWC_METHOD_LARGE},
    {"has many locals and is cancelled", 1, 2, AWAIT_EARLY, AWC_METHOD_LARGE},
    {"has many locals and is dropped while it is suspended", 1, 0, DROP_EARLY, AWC_METHOD_LARGE},
};

static void use_once(awc_test *t, const struct usage *usage, unsigned probe_kind)
{
    awc_mark mark = awc_mark_now(t);
    awc_ending ending = readable_ending(t, usage->ending);
    awc_call *call = NULL;
    if (t->form == AWC_FORM_SOURCE) {
        call = awc_operation_pending(t, ending);
    } else {
        awc_probe *probe =
            probe_of_kind(t, usage->suspensions ? AWC_PROBE_PENDING : AWC_PROBE_READY, probe_kind);
        call = awc_call_new(
            t, AWC_SCRIPT(AWC_AWAIT(probe, .times = usage->suspensions), AWC_END(ending)));
        call->probe = probe;
        call->method = usage->method;
        awc_call_start(call);
    }
    bool drops = usage->use >= DROP_LATE && awc_has(t, AWC_AWAITER) && require_running(call);

    if (usage->use == AWAIT_EARLY)
        awc_begin_await(call);
    if (drops && usage->use == DROP_EARLY && require_early_drop(t))
        awc_drop(call);
    for (uint32_t i = 1; i < usage->suspensions; i++)
        finish_operation(call);
    if (drops) {
        run_to_end(call);
        awc_drop(call);
    } else {
        finish_operation(call);
        awc_expect_ending(call);
    }
    awc_rewind(t, mark);
}

enum {
    BATCH_CALLS = 16,
    MAX_BATCHES = 512
};

static void run_batch(awc_test *t)
{
    for (unsigned i = 0; i < BATCH_CALLS; i++)
        use_once(t, &usages[t->variant], i % PROBE_KINDS);
    awc_settle(t);
}

/* A pool or a deferred free may grow for a while, so only growth in every batch is a leak. */
AWC_CASE(memory_does_not_grow, .needs = AWC_COUNTED | AWC_ALLOCATIONS, .variants = COUNT_OF(usages),
         .heavy = true)
{
    int64_t growth = 1;
    t->in_long_loop = true;
    for (int batch = 0; batch < MAX_BATCHES && growth > 0 && !awc_concluded(t); batch++) {
        int64_t before = t->subject->ops->live_bytes();
        run_batch(t);
        growth = t->subject->ops->live_bytes() - before;
    }
    if (growth > 0 && !awc_concluded(t))
        t->subject->ops->locate_leak(t, run_batch);

    awc_expect(t, growth <= 0, "Each call that %s leaves memory behind, still after %d calls.",
               usages[t->variant].phrase, BATCH_CALLS * MAX_BATCHES);
}

AWC_CASE(finished_method_is_released, .needs = COLLECTED | AWC_AWAITER)
{
    awc_call *call = start_tracked(t, SUSPENDED, 0);
    complete_unread(call);
    read_and_judge(t, call);

    collect_garbage(t);
    awc_expect(t, !holds(call, AWC_HELD_ARGUMENT),
               "The method had finished and its result had been read, but its argument was still "
               "reachable.");

    if (call->result_type != AWC_TYPE_OBJECT || t->form == AWC_FORM_CLASS)
        return;
    awc_drop(call);
    collect_garbage(t);
    awc_expect(t, !holds(call, AWC_HELD_OUTCOME),
               "The result had been read and the task let go, but the result was still reachable.");
}

AWC_CASE(abandoned_method_is_collected, .needs = COLLECTED)
{
    struct_machine_only(t);
    awc_call *call = new_method(t, SUSPENDED, awc_returning(1000));
    call->tracks_lifetime = true;
    awc_call_start(call);
    require_running(call);

    awc_probe_abandon(call->probe);
    awc_drop(call);
    collect_garbage(t);

    awc_expect(t, !holds(call, AWC_HELD_ARGUMENT),
               "Nothing could resume the method and its task had been let go, but its argument "
               "was still reachable.");
}

AWC_CASE(allocation_per_call, .needs = AWC_BUILDER | AWC_ANY_AWAITER | AWC_ALLOCATIONS,
         .heavy = true)
{
    struct_machine_only(t);

    int64_t synchronous = bytes_per_call(
        t, (call_pattern){t->form, .probe_kind = 0, .suspensions = 0, .awaited_early = true});
    int64_t critical = bytes_per_call(
        t, (call_pattern){t->form, .probe_kind = 0, .suspensions = 1, .awaited_early = true});
    int64_t plain = bytes_per_call(
        t, (call_pattern){t->form, .probe_kind = 1, .suspensions = 1, .awaited_early = true});

    int64_t suspending = critical > plain ? critical : plain;
    awc_observe(t,
                synchronous  ? "always"
                : suspending ? "when-suspending"
                             : "never",
                "A call allocates %" PRId64 " bytes without suspending, and %" PRId64 " with one "
                "suspension.",
                synchronous, suspending);
}

AWC_CASE(allocation_does_not_grow, .needs = AWC_BUILDER | AWC_ANY_AWAITER | AWC_ALLOCATIONS,
         .variants = PROBE_KINDS, .heavy = true)
{
    enum {
        MORE = 16
    };

    int64_t one =
        bytes_per_call(t, (call_pattern){t->form, .probe_kind = t->variant, .suspensions = 1});
    int64_t many = bytes_per_call(
        t, (call_pattern){t->form, .probe_kind = t->variant, .suspensions = 1 + MORE});
    /* A pool that earlier calls filled, and that these only drain, makes the first ones cheap. */
    int64_t again =
        bytes_per_call(t, (call_pattern){t->form, .probe_kind = t->variant, .suspensions = 1});
    one = again > one ? again : one;

    awc_expect(t, many < one + MORE,
               "A call allocates %" PRId64 " bytes with one suspension, and about %" PRId64
               " more for each further one.",
               one, (many - one) / MORE);
}
