/* Runs one script of the sweep, and judges it against a model of the language. */
#include "sweep_script.h"

#include <string.h>

enum {
    FIRST_BODY_VALUE = 100
};

sweep_script sweep_parse(const awc_test *t, const char *letters)
{
    sweep_script script = {.ending = AWC_RETURNED,
                           .judges_context =
                               t->definition->rule == AWC_RULE_any_script_flows_context};
    bool awaitable = awc_has(t, AWC_AWAITER);
    for (const char *letter = letters; *letter; letter++) {
        const char *type = *letter >= 'A' && *letter <= 'Z' ? strchr(SWEEP_TYPES, *letter) : NULL;
        if (*letter >= 'a') {
            if (strchr(SWEEP_ALL_STEPS, *letter) && script.count < SWEEP_MAX_STEPS &&
                (awaitable || !sweep_is_child(*letter)))
                script.steps[script.count++] = *letter;
        } else if (type && (t->subject->result_types & 1U << (type - SWEEP_TYPES))) {
            script.result_type = (awc_result_type)(type - SWEEP_TYPES);
        } else if (*letter >= '0' && *letter <= '9' && *letter - '0' < awc_way_count(t)) {
            script.way = *letter - '0';
        } else if (*letter == SWEEP_FAULT || *letter == SWEEP_CANCEL) {
            script.ending = *letter == SWEEP_FAULT ? AWC_FAULTED : AWC_CANCELLED;
        }
        script.large |= *letter == SWEEP_LARGE;
        script.late |= *letter == SWEEP_LATE;
    }
    /* The other ways are typed for the default result. */
    if (script.way >= AWC_WAY_PARENT)
        script.result_type = AWC_TYPE_DEFAULT;
    return script;
}

bool sweep_has_child(const sweep_script *script)
{
    const char *step = script->steps;
    while (*step && !sweep_is_child(*step))
        step++;
    return *step != '\0';
}

bool sweep_needs_firing(const awc_test *t, char step)
{
    return step == SWEEP_CRITICAL || step == SWEEP_PLAIN || step == SWEEP_CAUGHT ||
           step == SWEEP_CHILD || step == SWEEP_FAILING_CHILD ||
           (step == SWEEP_FOREIGN && awc_has(t, AWC_PLATFORM_TASKS));
}

size_t sweep_steps_reached(const sweep_script *script)
{
    const char *failing = strchr(script->steps, SWEEP_FAILING_CHILD);
    return failing ? (size_t)(failing - script->steps) + 1 : script->count;
}

/* One step as it was run. */
typedef struct played_step {
    awc_probe *probe;
    awc_call *child;
    int64_t context_after;
} played_step;

static awc_step await_child(awc_test *t, const sweep_script *script, char step, played_step *played)
{
    played->probe = step == SWEEP_FINISHED_CHILD ? awc_probe_ready(t) : awc_probe_pending(t);
    awc_step steps[] = {AWC_SET_CONTEXT(CHILD_VALUE), AWC_AWAIT(played->probe),
                        AWC_END(awc_nth_ending(t, step == SWEEP_FAILING_CHILD))};
    size_t skipped = !script->judges_context;
    played->child = awc_call_new(t, (awc_script){steps + skipped, COUNT_OF(steps) - skipped});
    return AWC_AWAIT_TASK(played->child);
}

static awc_step make_step(awc_test *t, const sweep_script *script, size_t index,
                          played_step *played)
{
    char step = script->steps[index];
    if (step == SWEEP_SET_CONTEXT)
        return AWC_SET_CONTEXT(FIRST_BODY_VALUE + (int64_t)index);
    if (sweep_is_child(step))
        return await_child(t, script, step, played);
    if (step == SWEEP_FOREIGN && !awc_has(t, AWC_PLATFORM_TASKS))
        return AWC_AWAIT_FOREIGN(AWC_FOREIGN_YIELD, NULL);

    bool is_inline = step == SWEEP_CRITICAL_INLINE || step == SWEEP_PLAIN_INLINE;
    awc_probe_mode mode = step == SWEEP_READY ? AWC_PROBE_READY
                          : is_inline         ? AWC_PROBE_INLINE
                                              : AWC_PROBE_PENDING;
    played->probe = probe_of_kind(t, mode, step == SWEEP_PLAIN || step == SWEEP_PLAIN_INLINE);
    if (step == SWEEP_FOREIGN)
        return AWC_AWAIT_FOREIGN(AWC_FOREIGN_TASK, played->probe);
    if (step == SWEEP_CAUGHT)
        played->probe->error = awc_throwing(t, AWC_ERROR_FAULT).number;
    return AWC_AWAIT(played->probe, .catches = step == SWEEP_CAUGHT);
}

static awc_call *make_call(awc_test *t, const sweep_script *script, played_step *played)
{
    awc_step steps[2 * SWEEP_MAX_STEPS + 1];
    size_t count = 0;
    for (size_t i = 0; i < script->count; i++) {
        steps[count++] = make_step(t, script, i, &played[i]);
        if (script->judges_context)
            steps[count++] = AWC_GET_CONTEXT(&played[i].context_after);
    }
    steps[count++] =
        script->ending == AWC_RETURNED
            ? AWC_RETURN(script->result_type == AWC_TYPE_BOOL ? 1 : SWEEP_RESULT)
            : AWC_THROW(t, script->ending == AWC_FAULTED ? AWC_ERROR_FAULT : AWC_ERROR_CANCEL);
    awc_call *call = awc_call_new(t, (awc_script){steps, count});
    call->method = script->large ? AWC_METHOD_LARGE : AWC_METHOD_SMALL;
    call->result_type = script->result_type;
    return call;
}

static void expect_own_context(awc_test *t, const sweep_script *script, int64_t value,
                               const char *party)
{
    if (script->judges_context && awc_context_get(t) != value)
        awc_fail(t, "The method changed the async local of its %s.", party);
}

/* An async local keeps the value that the method last gave it, or else the caller's. */
static void judge_contexts(awc_test *t, const sweep_script *script, const played_step *played)
{
    int64_t expected = CALLER_VALUE;
    for (size_t i = 0; i < sweep_steps_reached(script) && script->steps[i] != SWEEP_FAILING_CHILD;
         i++) {
        if (script->steps[i] == SWEEP_SET_CONTEXT)
            expected = FIRST_BODY_VALUE + (int64_t)i;
        awc_expect(t, played[i].context_after == expected,
                   "After its step %zu the method's async local was %" PRId64 ", and not %" PRId64
                   ".",
                   i + 1, played[i].context_after, expected);
    }
}

/* Each await up to the first uncaught failure is read once, and none after it. */
static void judge_steps(awc_test *t, const sweep_script *script, const played_step *played)
{
    size_t reached = sweep_steps_reached(script);
    for (size_t i = 0; i < script->count; i++) {
        unsigned expected = i < reached;
        if (played[i].probe && played[i].probe->reads != expected) {
            awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_WRONG,
                          "The method's step %zu ran %u times, and not %u.", i + 1,
                          played[i].probe->reads, expected);
        }
    }
}

void sweep_judge(awc_test *t, const sweep_script *script)
{
    played_step *played = awc_allocate(t, script->count * sizeof *played);
    awc_call *call = make_call(t, script, played);
    if (awc_call_is_avoided(call))
        return;
    size_t reached = sweep_steps_reached(script);
    const awc_call *failing_child = reached && script->steps[reached - 1] == SWEEP_FAILING_CHILD
                                        ? played[reached - 1].child
                                        : NULL;
    awc_ending expected = failing_child ? failing_child->ending : call->ending;

    if (script->judges_context)
        awc_context_set(t, CALLER_VALUE);
    awc_call_start(call);
    if (!script->late)
        awc_begin_consume(call, script->way);
    awc_wait_entered(call);
    expect_own_context(t, script, CALLER_VALUE, "caller");
    if (script->judges_context)
        awc_context_set(t, RESUMER_VALUE);
    for (size_t i = 0; i < reached; i++) {
        if (sweep_needs_firing(t, script->steps[i]))
            awc_probe_fire(played[i].probe);
        expect_own_context(t, script, RESUMER_VALUE, "resumer");
    }
    awc_wait_finished(call);
    awc_begin_consume(call, script->way);
    awc_expect_ending(call);

    if (call->ending.kind != expected.kind || call->ending.number != expected.number) {
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_WRONG,
                      "The method should have ended in %s, but ended in %s.",
                      awc_ending_text(t, expected), awc_ending_text(t, call->ending));
    }
    judge_steps(t, script, played);
    if (script->judges_context)
        judge_contexts(t, script, played);
    if (script->judges_context || memchr(script->steps, SWEEP_SET_CONTEXT, script->count))
        awc_context_set(t, 0);
}
