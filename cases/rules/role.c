/* The shortest use of each role. It tells a wrong guess from a broken subject, so it asks for no
 * more than any type of that role does. */
#include "combination.h"
#include "enumeration.h"
#include "history_plans.h"

static void refute(awc_test *t, const char *evidence)
{
    const char *role = awc_role_names[t->subject->role];
    if (awc_has(t, AWC_GUESSED))
        awc_cannot_drive(t, "its members suggest the role %s, but in a trial %s", role, evidence);
    else
        awc_fail(t, "It has the role %s, but in the simplest use %s.", role, evidence);
}

static history *try_history(awc_test *t, history_plan plan)
{
    history *tried = history_run(t, &plan);
    violation found = awc_concluded(t) ? (violation){0} : history_check(tried);
    if (found.culprit) {
        refute(t, violation_text(tried, found));
        history_list_as_csharp(tried, found);
    }
    return tried;
}

static void try_event(awc_test *t)
{
    int size = nth_size(t->subject, 0);
    try_history(t, (history_plan){size, "ws"});
    if (overload_for(t->subject, SIGNAL)->traits & AWC_IS_AMBIGUOUS)
        try_history(t, (history_plan){size, "sw"});
}

static void try_queue(awc_test *t)
{
    int size = nth_size(t->subject, 0);
    try_history(t, (history_plan){size, "ws"});
    if (size == 0)
        try_history(t, (history_plan){0, "ssswww"});
    if (!constructor_for(t->subject, 1))
        return;
    history *filled = history_run(t, &(history_plan){1, "ssssssss"});
    if (filled->count == 8 && has_succeeded(&filled->operations[7]))
        refute(t, "it took eight items with a capacity of one");
}

static void try_source(awc_test *t)
{
    awc_call *call = start_operation(t, SYNCHRONOUS, awc_returning(1000));
    awc_outcome outcome = awc_await(call);
    if (!awc_outcome_matches(outcome, call->ending)) {
        refute(t, awc_text(t, "an operation that had ended in %s gave %s",
                           awc_ending_text(t, call->ending), awc_outcome_text(t, outcome)));
    }
    if (awc_has(t, AWC_CONTROLLED) && says_complete(awc_operation_pending(t, awc_returning(1000))))
        refute(t, "a new operation was complete at once");
}

static void try_combinator(awc_test *t)
{
    const awc_overload *overload = nth_combinator(t->subject, 0);
    combination *tried = combination_new(t, overload, usual_input_count(overload), 0);
    combination_call(tried);
    if (awc_has_ended(tried->call))
        refute(t, awc_text(t, "it %s before any input had ended", awc_answer_text(tried->call)));
    for (size_t i = 0; i < tried->count; i++)
        combination_finish(tried, i);
    if (!awc_wait(t, &tried->call->task.delivered, 1) ||
        tried->call->task.outcome.kind != AWC_RETURNED)
        refute(t, awc_text(t, "its inputs succeeded, and it %s", awc_answer_text(tried->call)));
}

static void try_enumeration(awc_test *t, size_t items, awc_ending last, timing when)
{
    enumeration *tried = enumeration_new(t, items, last, 0, when);
    for (size_t i = 0; i < tried->count + (items == 0); i++) {
        awc_call *move = enumeration_move(tried);
        awc_ending expected = i < tried->count ? tried->endings[i] : awc_returning(0);
        if (!awc_outcome_matches(move->task.outcome, expected)) {
            refute(t, awc_text(t, "MoveNextAsync number %zu did not follow the producer: it %s",
                               i + 1, awc_answer_text(move)));
        }
    }
}

static void try_sequence(awc_test *t)
{
    try_enumeration(t, 2, awc_returning(0), BEFOREHAND);
    if (!(awc_find_overload(t->subject, AWC_CREATE, 0)->traits & AWC_IS_AMBIGUOUS))
        return;
    try_enumeration(t, 0, awc_returning(0), BEFOREHAND);
    try_enumeration(t, 2, awc_throwing(t, AWC_ERROR_FAULT),
                    can_enumerate(t->subject, 0, WHILE_ASKED) ? WHILE_ASKED : BEFOREHAND);
}

static unsigned if_it_needs_a_trial(const awc_subject *subject)
{
    return subject->features & AWC_GUESSED || subject->role >= AWC_ROLE_EVENT;
}

AWC_CASE(fits_its_role, .count_variants = if_it_needs_a_trial,
         .inapplicable = "its role needs no trial")
{
    if (awc_has(t, AWC_GUESSED))
        awc_enter(t, AWC_PHASE_SET_UP);
    switch (t->subject->role) {
    case AWC_ROLE_EVENT:
        try_event(t);
        break;
    case AWC_ROLE_SEMAPHORE:
        try_history(t, (history_plan){1, "wws"});
        /* A lock that belongs to the flow of execution takes this for an upgrade. */
        if (overload_for(t->subject, WAIT_SHARED))
            try_history(t, (history_plan){1, "hws"});
        break;
    case AWC_ROLE_QUEUE:
        try_queue(t);
        break;
    case AWC_ROLE_COMBINATOR:
        try_combinator(t);
        break;
    case AWC_ROLE_SEQUENCE:
        try_sequence(t);
        break;
    default:
        try_source(t);
    }
}
