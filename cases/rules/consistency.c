#include "support.h"

AWC_CASE(consumers_agree, .needs = AWC_AWAITER, .variants = 3 * AWC_ENDING_COUNT)
{
    static const char *const timings[] = {"without suspending", "before it was consumed",
                                          "after it was consumed"};
    unsigned variant = t->variant;
    unsigned timing = pick(&variant, 3);

    for (int way = 0; way < awc_way_count(t); way++) {
        awc_mark mark = awc_mark_now(t);
        awc_call *call =
            start_operation(t, timing == 0 ? SYNCHRONOUS : SUSPENDED, readable_ending(t, variant));
        if (timing == 1 && require_running(call))
            run_to_end(call);

        awc_consume(call, way, timing == 2);

        awc_outcome outcome = awc_await(call);
        awc_expect(t, awc_outcome_matches(outcome, call->ending),
                   "An operation ended in %s %s, but consuming it by %s gave %s.",
                   awc_ending_text(t, call->ending), timings[timing], awc_way_name(t, way),
                   awc_outcome_text(t, outcome));
        awc_rewind(t, mark);
    }
}

AWC_CASE(flow_over_own_awaiter, .needs = AWC_BUILDER | AWC_AWAITER | AWC_CONTEXT,
         .variants = PATH_COUNT * PATH_COUNT)
{
    unsigned variant = t->variant;
    awc_probe *inner = probe_for_path(t, pick(&variant, PATH_COUNT));
    awc_probe *outer = probe_for_path(t, pick(&variant, PATH_COUNT));
    int64_t *seen = AWC_NEW(t, int64_t);
    awc_call *child = awc_call_new(t, AWC_SCRIPT(AWC_SET_CONTEXT(CHILD_VALUE), AWC_AWAIT(inner),
                                                 AWC_SET_CONTEXT(CHILD_VALUE), AWC_RETURN(1000)));
    awc_call *parent = awc_call_method(t, AWC_SCRIPT(AWC_AWAIT(outer), AWC_SET_CONTEXT(BODY_VALUE),
                                                     AWC_AWAIT_TASK(child), AWC_GET_CONTEXT(seen),
                                                     AWC_RETURN(2000)));
    awc_wait_entered(parent);

    awc_context_set(t, RESUMER_VALUE);
    if (outer->mode == AWC_PROBE_PENDING)
        awc_probe_fire(outer);
    if (inner->mode == AWC_PROBE_PENDING)
        awc_probe_fire(inner);

    awc_expect_ending(parent);
    awc_expect(t, *seen == BODY_VALUE, "After awaiting a task of its own type, the method had %s.",
               whose_value(*seen));
}

AWC_CASE(struct_allocates_no_more, .needs = AWC_BUILDER | AWC_ALLOCATIONS, .variants = PROBE_KINDS,
         .heavy = true)
{
    struct_machine_only(t);
    int64_t for_suspending[2];

    /* A class machine is allocated on either path, so the difference is the builder's alone. */
    for (awc_form form = AWC_FORM_STRUCT; form <= AWC_FORM_CLASS; form++) {
        for_suspending[form] =
            bytes_per_call(t, (call_pattern){form, .probe_kind = t->variant, .suspensions = 1}) -
            bytes_per_call(t, (call_pattern){form, .probe_kind = t->variant, .suspensions = 0});
    }

    /* Where the task is allocated anyway, a small machine may simply fit inside it. */
    bool pools = for_suspending[AWC_FORM_CLASS] <= 0 &&
                 bytes_per_call(t, (call_pattern){t->form, .probe_kind = 0, .suspensions = 0}) == 0;
    if (!pools)
        awc_skip(t, "it has no pool, even for a class machine");
    awc_expect(t, for_suspending[AWC_FORM_STRUCT] <= 0,
               "A suspension allocates nothing with a class machine, but %" PRId64 " bytes with a "
               "struct machine.",
               for_suspending[AWC_FORM_STRUCT]);
}

static awc_call *start_pending(awc_test *t, const awc_subject *subject, awc_ending ending)
{
    awc_call *call = new_method(t, SUSPENDED, ending);
    call->subject = subject;
    awc_call_start(call);
    return call;
}

static bool continues_inline_on(awc_test *t, const awc_subject *subject)
{
    return continues_inline(start_pending(t, subject, awc_returning(1000)));
}

static bool reports_unobserved_on(awc_test *t, const awc_subject *subject)
{
    return reports_unobserved(start_pending(t, subject, awc_throwing(t, AWC_ERROR_FAULT)));
}

/* Every must and should rule is checked on each form by itself, which leaves the traits. */
AWC_CASE(twins_agree, .needs = AWC_BUILDER | AWC_AWAITER | AWC_TWIN, .variants = 3)
{
    static const struct {
        bool (*has)(awc_test *t, const awc_subject *subject);
        const char *phrase;
    } traits[] = {
        {resumes_inline, "resumes its methods inline"},
        {continues_inline_on, "runs a waiting continuation inline"},
        {reports_unobserved_on, "reports a failure that nobody reads"},
    };
    struct_machine_only(t);
    const awc_subject *twin = t->subject->twin;
    if (twin->standing != AWC_CHECKABLE && twin->standing != AWC_INTERNAL)
        awc_skip(t, "its generic form cannot be driven");

    bool own = traits[t->variant].has(t, t->subject);
    awc_enter(t, AWC_PHASE_MISUSE);
    bool twins = traits[t->variant].has(t, twin);
    awc_enter(t, AWC_PHASE_ACTION);

    awc_expect(t, own == twins, "%s %s, but %s does not.", own ? t->subject->name : twin->name,
               traits[t->variant].phrase, own ? twin->name : t->subject->name);
}
