/* The rules that only a C++ coroutine type can break. */
#include "core/coroutine.h"
#include "race_steps.h"

enum {
    COROUTINE = AWC_COROUTINE | AWC_BUILDER
};

AWC_CASE(coroutine_start, .needs = COROUTINE)
{
    witness *onlooker = witness_new(t);
    awc_call *call = run_witnessed_method(t, onlooker);
    if (onlooker->saw_it)
        awc_observe(t, "eager", "The body starts inside the call.");
    else if (call->task.awaited_to_start)
        awc_observe(t, "lazy", "The body starts when its task is awaited.");
    else
        awc_observe(t, "scheduled", "The body starts by itself, outside the call.");
}

/* Runs a coroutine to its end and awaits it, by the variant. */
static awc_call *run_and_await(awc_test *t, awc_result_type type)
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    int way = pick(&variant, 2) && type == AWC_TYPE_DEFAULT ? AWC_WAY_PARENT : AWC_WAY_AWAIT;
    awc_call *call = new_method(t, path, awc_nth_ending(t, pick(&variant, 2)));
    call->result_type = type;
    awc_call_start(call);
    awc_begin_consume(call, way);
    finish_operation(call);
    awc_expect_ending(call);
    return call;
}

enum {
    AWAIT_VARIANTS = PATH_COUNT * 2 * 2
};

AWC_CASE(frame_is_destroyed_once, .needs = COROUTINE, .variants = AWAIT_VARIANTS)
{
    /* The host itself notices a frame that is destroyed twice, or too soon. */
    expect_no_frame(run_and_await(t, AWC_TYPE_DEFAULT), "A task was awaited and then destroyed");
}

AWC_CASE(result_is_destroyed_once, .needs = COROUTINE | AWC_RESULT, .variants = 3 * AWAIT_VARIANTS)
{
    static const awc_result_type types[] = {AWC_TYPE_DEFAULT, AWC_TYPE_OBJECT, AWC_TYPE_WIDE};
    awc_result_type type = types[t->variant / AWAIT_VARIANTS];
    if (!(t->subject->result_types & 1U << type))
        awc_skip(t, "it cannot carry a result of that type");
    int64_t before = t->subject->coroutine->live_results();

    run_and_await(t, type);
    awc_settle(t);

    awc_expect(t, t->subject->coroutine->live_results() <= before,
               "A task was awaited and then destroyed, but a result that the library had "
               "constructed was never destroyed.");
}

AWC_CASE(unstarted_task_is_destroyed, .needs = COROUTINE)
{
    awc_call *call = start_operation(t, SYNCHRONOUS, awc_returning(1000));
    if (awc_starts_unasked(call))
        awc_skip(t, "its coroutines start without being awaited");

    awc_drop(call);

    expect_no_frame(call, "A task was destroyed before its coroutine had started");
}

AWC_CASE(finished_task_is_destroyed, .needs = COROUTINE, .variants = PATH_COUNT * 2)
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    awc_call *call = start_operation(t, path, awc_nth_ending(t, variant));
    require_running(call);
    run_to_end(call);

    awc_drop(call);

    expect_no_frame(call, "A finished task was destroyed without being awaited");
}

/* A task that can be destroyed: unstarted if the type is lazy, and finished otherwise. */
static awc_call *task_at_rest(awc_test *t, completion_path path, int64_t result)
{
    awc_call *call = start_operation(t, path, awc_returning(result));
    awc_settle(t);
    return call;
}

static void expect_frame_kept(awc_call *call, bool had_frame, const char *action)
{
    if (had_frame && !has_frame(call)) {
        awc_fail_with(call->test, AWC_BREACH_DESTROYED_FRAME, AWC_SYMPTOM_WRONG,
                      "%s destroyed the coroutine's frame.", action);
    }
}

AWC_CASE(moved_task_works, .needs = COROUTINE, .variants = PATH_COUNT)
{
    if (!t->subject->coroutine->move)
        awc_skip(t, "its tasks cannot be moved");
    awc_call *call = task_at_rest(t, t->variant, 1000);
    bool had_frame = has_frame(call);

    awc_move_task(call);

    expect_frame_kept(call, had_frame, "Moving a task and destroying the old object");
    awc_begin_await(call);
    finish_operation(call);
    awc_expect_ending(call);
    expect_no_frame(call, "A task was moved, awaited and destroyed");
}

AWC_CASE(assigned_task_works, .needs = COROUTINE, .variants = PATH_COUNT * 3)
{
    enum {
        BY_MOVE,
        BY_COPY,
        TO_ITSELF
    };
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    const awc_coroutine *coroutine = t->subject->coroutine;
    if (!(variant == BY_MOVE ? coroutine->move_assign : coroutine->copy_assign))
        awc_skip(t, "its tasks cannot be assigned");
    awc_call *from = task_at_rest(t, path, 1000);
    awc_call *to = variant == TO_ITSELF ? from : task_at_rest(t, SYNCHRONOUS, 2000);
    bool had_frame = has_frame(from);

    awc_assign_task(to, from, variant != BY_MOVE);

    expect_frame_kept(from, had_frame,
                      to == from ? "Assigning a task to itself"
                                 : "Assigning a task and destroying the source");
    awc_begin_await(from);
    finish_operation(from);
    awc_expect_ending(from);
    expect_no_frame(from, "A task was assigned to another, awaited and destroyed");
    expect_no_frame(to, "A task was overwritten by an assignment");
}

static void await_from_destructor(awc_test *t, void *call)
{
    (void)t;
    awc_begin_await(call);
}

AWC_CASE(completion_follows_locals, .needs = COROUTINE, .variants = 2 * 2)
{
    unsigned variant = t->variant;
    bool is_awaited_early = pick(&variant, 2);
    awc_call *call = new_method(t, SUSPENDED, awc_nth_ending(t, variant));
    awc_body_hooks *hooks = AWC_NEW(t, awc_body_hooks);
    *hooks = (awc_body_hooks){.local_ends = await_from_destructor, .argument = call};
    call->hooks = hooks;
    awc_call_start(call);

    if (is_awaited_early)
        awc_begin_await(call);
    run_to_end(call);

    /* The host itself notices an await that ends too soon. */
    awc_expect_ending(call);
}

enum {
    LOOP_AWAITS = 1000000,
    /* A library may nest up to a limit and then unwind. Most threads can afford this much. */
    LOOP_STACK = 512 << 10,
    LOOP_THREAD_CHANGES = 500,
};

typedef struct await_loop {
    uint32_t awaits, thread_changes;
    int thread;
    size_t most_left;
    bool overflowed;
} await_loop;

static bool has_stack_for_more(awc_test *t, void *argument)
{
    await_loop *loop = argument;
    size_t left = awc_stack_left();
    if (loop->thread != awc_thread(t)) {
        loop->thread = awc_thread(t);
        loop->thread_changes++;
        loop->most_left = left;
    }
    loop->most_left = left > loop->most_left ? left : loop->most_left;
    loop->overflowed = loop->most_left - left > LOOP_STACK || left < DANGER_ZONE;
    return !loop->overflowed && loop->thread_changes < LOOP_THREAD_CHANGES &&
           awc_keep_going(t, loop->awaits) && loop->awaits++ < LOOP_AWAITS;
}

AWC_CASE(synchronous_awaits_use_flat_stack, .needs = COROUTINE, .heavy = true)
{
    await_loop *loop = AWC_NEW(t, await_loop);
    awc_body_hooks *hooks = AWC_NEW(t, awc_body_hooks);
    *hooks = (awc_body_hooks){.awaits_again = has_stack_for_more, .argument = loop};
    awc_call *call = awc_call_new(t, AWC_SCRIPT(AWC_RETURN(1000)));
    call->hooks = hooks;
    awc_begin_measuring(t);
    t->in_long_loop = true;

    awc_call_start(call);
    awc_expect_ending(call);

    if (!loop->overflowed || awc_concluded(t))
        return;
    if (t->subject->coroutine->lacks_tail_calls()) {
        awc_cannot_check(t,
                         "the stack grew by %zu bytes at each synchronous co_await, so a long loop "
                         "overflows it. That may be the build's doing, which makes no tail call of "
                         "symmetric transfer: g++ "
                         "needs -foptimize-sibling-calls, and no sanitizer.",
                         LOOP_STACK / (size_t)loop->awaits);
    }
    awc_fail(
        t,
        "In a loop that awaits tasks which finish at once, the stack grew by %zu bytes at each "
        "co_await, and by %d KiB after %" PRIu32 " of them.",
        LOOP_STACK / (size_t)loop->awaits, LOOP_STACK >> 10, loop->awaits);
}

static void wait_for_task(awc_test *t, void *call)
{
    (void)t;
    awc_sync_wait(call);
}

static awc_call *start_for_waiting(awc_test *t, completion_path path, unsigned ending)
{
    if (!t->subject->coroutine->wait)
        awc_skip(t, "its traits have no `wait`");
    awc_call *call = new_method(t, path, awc_nth_ending(t, ending));
    awc_call_start(call);
    return call;
}

AWC_CASE(sync_wait_gives_the_outcome, .needs = COROUTINE, .variants = 2)
{
    awc_call *call = start_for_waiting(t, SYNCHRONOUS, t->variant);

    awc_sync_wait(call);

    awc_expect_ending(call);
    expect_no_frame(call, "A task was waited for and then destroyed");
}

AWC_CASE(finish_races_sync_wait, .needs = COROUTINE, .variants = 2)
{
    awc_call *call = start_for_waiting(t, SUSPENDED, t->variant);

    AWC_RACE(t, AWC_ACTOR(wait_for_task, call), AWC_ACTOR(finish_call, call));

    awc_expect_ending(call);
}

/* On one thread. The explorer is here for its heap, in which every late access is seen. */
AWC_CASE(no_touch_after_hand_off, .needs = COROUTINE, .variants = AWAIT_VARIANTS + 2)
{
    if (t->variant < AWAIT_VARIANTS) {
        run_and_await(t, AWC_TYPE_DEFAULT);
        return;
    }
    awc_probe *probe = probe_of_kind(t, AWC_PROBE_INLINE, t->variant % PROBE_KINDS);
    awc_expect_ending(awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(probe), AWC_RETURN(1000))));
}
