#include "support.h"

static void expect_success(awc_test *t, completion_path path)
{
    awc_call *call = start_operation(t, path, awc_returning(1000));
    finish_operation(call);
    awc_expect_ending(call);
}

AWC_CASE(valueless_completion, .needs = AWC_AWAITER | AWC_VALUELESS, .variants = PATH_COUNT)
{
    expect_success(t, t->variant);
}

AWC_CASE(result_after_suspension, .needs = AWC_AWAITER | AWC_RESULT)
{
    expect_success(t, SUSPENDED);
}

typedef struct sample {
    awc_result_type type;
    int64_t number;
    const char *text;
} sample;

/* Values that are equal but not identical follow each other, so that a cache of results shows. */
static const sample samples[] = {
    {AWC_TYPE_DEFAULT, 0, "0"},
    {AWC_TYPE_DEFAULT, 1, "1"},
    {AWC_TYPE_DEFAULT, -1, "-1"},
    {AWC_TYPE_DEFAULT, 8, "8"},
    {AWC_TYPE_DEFAULT, INT32_MIN, "the least int"},
    {AWC_TYPE_DEFAULT, INT32_MAX, "the greatest int"},
    {AWC_TYPE_OBJECT, 0, "null"},
    {AWC_TYPE_OBJECT, 1000, "an object"},
    {AWC_TYPE_OBJECT, 1001, "a second object"},
    {AWC_TYPE_WIDE, 0, "a 32-byte struct of zeros"},
    {AWC_TYPE_WIDE, INT64_MIN + 1, "a 32-byte struct"},
    {AWC_TYPE_EXCEPTION, 0, "a null exception as data"},
    {AWC_TYPE_EXCEPTION, 1000, "an exception as data"},
    {AWC_TYPE_BOOL, 0, "false"},
    {AWC_TYPE_BOOL, 1, "true"},
    {AWC_TYPE_DECIMAL, 0, "0m"},
    {AWC_TYPE_DECIMAL, 2, "0.00m"},
    {AWC_TYPE_DECIMAL, 32, "1m"},
    {AWC_TYPE_DECIMAL, 321, "1.0m"},
    {AWC_TYPE_DOUBLE, 0, "0.0"},
    {AWC_TYPE_DOUBLE, INT64_MIN, "-0.0"},
    {AWC_TYPE_DOUBLE, -1, "NaN"},
};

static const char *describe(awc_test *t, awc_result_type type, awc_outcome outcome)
{
    if (outcome.kind != AWC_RETURNED || outcome.flags & AWC_VALUE_DAMAGED)
        return awc_outcome_text(t, outcome);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (samples[i].type == type && samples[i].number == outcome.number)
            return samples[i].text;
    }
    return "another value";
}

static awc_call *start_returning(awc_test *t, completion_path path, awc_result_type type,
                                 int64_t number)
{
    if (!(t->subject->result_types & (1U << type)))
        awc_skip(t, "it cannot carry a result of that type");
    if (t->form == AWC_FORM_SOURCE) {
        if (type != AWC_TYPE_DEFAULT)
            awc_skip(t, "a source is made for one type of result");
        return start_operation(t, path, awc_returning(number));
    }
    awc_call *call = new_method(t, path, awc_returning(number));
    call->result_type = type;
    awc_call_start(call);
    return call;
}

static awc_outcome return_sample(awc_test *t, completion_path path, const sample *value)
{
    awc_call *call = start_returning(t, path, value->type, value->number);
    finish_operation(call);
    return awc_await(call);
}

AWC_CASE(result_fidelity, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_RESULT,
         .variants = PATH_COUNT * COUNT_OF(samples))
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    const sample *value = &samples[variant];
    bool from_source = t->form == AWC_FORM_SOURCE;
    if (value > samples && value[-1].type == value->type)
        return_sample(t, path, value - 1);

    awc_outcome outcome = return_sample(t, path, value);

    awc_expect(t, awc_outcome_matches(outcome, awc_returning(value->number)),
               "The %s %s%s, but its task gave %s.",
               from_source ? "source was given" : "method returned", value->text,
               from_source ? "" : awc_text(t, " %s", path_phrase(path)),
               describe(t, value->type, outcome));
}

AWC_CASE(cleanup_before_completion, .needs = AWC_BUILDER | AWC_AWAITER,
         .variants = AWC_ENDING_COUNT)
{
    awc_probe *work = awc_probe_pending(t);
    awc_probe *cleanup = awc_probe_pending(t);
    awc_call *call = awc_call_method(
        t, AWC_SCRIPT(AWC_AWAIT(work), AWC_AWAIT(cleanup), AWC_END(awc_nth_ending(t, t->variant))));
    /* The continuation itself notices if it runs early. */
    awc_subscriber *subscriber = watch(call, AWC_UNSAFE_ON_COMPLETED, read_and_judge, call);

    awc_probe_fire(work);
    awc_probe_fire(cleanup);

    expect_subscriber_runs(subscriber);
}

/* It is awaited at once, since how long a result keeps is for unread-result-is-kept. */
static void start_and_await(awc_test *t, void *call)
{
    (void)t;
    awc_call_start(call);
    awc_begin_await(call);
}

static void expect_overlapping_calls(awc_test *t, size_t count)
{
    awc_call **calls = awc_allocate(t, count * sizeof(awc_call *));
    for (size_t i = 0; i < count; i++)
        calls[i] = awc_operation_pending(t, awc_nth_ending(t, 0));

    for (size_t i = count; i-- > 0;)
        awc_operation_finish(calls[i]);

    for (size_t i = 0; i < count; i++)
        awc_expect_ending(calls[i]);
}

static void expect_nested_calls(awc_test *t, completion_path inner_path)
{
    if (t->form == AWC_FORM_SOURCE)
        awc_skip(t, "it has no builder");
    awc_call *inner = new_method(t, inner_path, awc_returning(1000));
    awc_probe *probe = awc_probe_pending(t);
    awc_call *outer = awc_call_method(
        t, AWC_SCRIPT(AWC_DO(start_and_await, inner), AWC_AWAIT(probe), AWC_RETURN(2000)));

    awc_probe_fire(probe);
    finish_operation(inner);

    awc_expect_ending(outer);
    awc_expect_ending(inner);
}

AWC_CASE(calls_are_independent, .variants = 2 + PATH_COUNT)
{
    if (t->variant < 2)
        expect_overlapping_calls(t, t->variant == 0 ? 2 : 100);
    else
        expect_nested_calls(t, t->variant - 2);
}

AWC_CASE(nested_task_is_a_value,
         .needs = AWC_BUILDER | AWC_AWAITER | AWC_RESULT | AWC_PLATFORM_TASKS,
         .variants = PATH_COUNT)
{
    awc_call *inner = awc_operation_pending(t, awc_returning(1000));
    awc_call *outer = start_returning(t, t->variant, AWC_TYPE_TASK, (intptr_t)inner);

    finish_operation(outer);

    awc_outcome outcome = awc_await(outer);
    awc_expect(t, outcome.kind != AWC_NO_OUTCOME,
               "The method returned an unfinished task as its result, and its own task stayed "
               "unfinished too.");
    awc_expect(t, awc_outcome_matches(outcome, outer->ending),
               "The method returned an unfinished task as its result, but its own task did not "
               "give that task.");
}

AWC_CASE(shared_finished_tasks, .needs = AWC_BUILDER | AWC_AWAITER | AWC_COLLECTED)
{
    awc_call *first = start_operation(t, SYNCHRONOUS, awc_returning(1));
    awc_call *second = start_operation(t, SYNCHRONOUS, awc_returning(1));

    if (!awc_concluded(t) && t->subject->ops->same_task(first, second))
        awc_observe(t, "shared", "Two calls that finished at once gave identical tasks.");
    else
        awc_observe(t, "distinct", "Two calls that finished at once gave different tasks.");
}
