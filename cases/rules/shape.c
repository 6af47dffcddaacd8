#include "support.h"

static void expect_shape(awc_test *t, awc_shape part)
{
    const char *fault = t->subject->shape_faults[part];
    if (fault)
        awc_fail(t, "%s", fault);
}

AWC_CASE(builder_attribute, .needs = AWC_BUILDER | AWC_DECLARATIONS)
{
    expect_shape(t, AWC_SHAPE_ATTRIBUTE);
}

AWC_CASE(arity_and_accessibility, .needs = AWC_BUILDER | AWC_DECLARATIONS)
{
    expect_shape(t, AWC_SHAPE_ARITY_AND_ACCESS);
}

AWC_CASE(builder_members, .needs = AWC_BUILDER)
{
    expect_shape(t, AWC_SHAPE_MEMBERS);
}

AWC_CASE(accepts_both_machine_kinds, .needs = AWC_BUILDER | AWC_DECLARATIONS)
{
    expect_shape(t,
                 t->form == AWC_FORM_STRUCT ? AWC_SHAPE_STRUCT_MACHINE : AWC_SHAPE_CLASS_MACHINE);
}

AWC_CASE(task_is_awaitable, .needs = 0)
{
    const char *unawaitable = t->subject->shape_faults[AWC_SHAPE_CALLERS_AWAIT];
    expect_shape(t, AWC_SHAPE_AWAITER);
    if (unawaitable)
        awc_fail_with(t, AWC_BREACH_UNAWAITABLE, AWC_SYMPTOM_WRONG, "%s", unawaitable);
    if (!awc_has(t, AWC_AWAITER))
        awc_skip(t, "it is fire-and-forget, with nothing to await");
}

AWC_CASE(awaiter_is_critical, .needs = AWC_AWAITER)
{
    if (awc_has(t, AWC_CRITICAL))
        awc_observe(t, "critical", "The awaiter has UnsafeOnCompleted.");
    else
        awc_observe(t, "plain", "The awaiter has only OnCompleted.");
}
