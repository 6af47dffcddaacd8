/* Inspects the state that a history has left, and holds all of it against the model. */
#include "history.h"

static bool is_pending_wait(const operation *op)
{
    return is_wait(op) && op->ending_stage == NEVER;
}

static int count_where(const history *self, bool (*holds)(const operation *))
{
    int count = 0;
    for (int i = 0; i < self->count; i++)
        count += holds(&self->operations[i]);
    return count;
}

/* False if the operation is not allowed, or the case is over. */
static bool extend_by(history *self, char letter)
{
    int before = self->count;
    history_extend(self, (char[]){letter, '\0'});
    return self->count > before && !awc_concluded(self->test);
}

static void wake_all(history *self)
{
    /* A countdown may need a signal for each operation so far, and other roles one for each waiter.
     */
    int signals = self->count + self->plan.size;
    while (signals-- > 0 && count_where(self, is_pending_wait) && extend_by(self, SIGNAL)) {
    }
}

static void inspect_state(history *self)
{
    switch (self->test->subject->role) {
    case AWC_ROLE_EVENT:
        /* Two waiters also tell the models of a manual and an automatic reset apart. */
        history_extend(self, "ww");
        wake_all(self);
        break;
    case AWC_ROLE_SEMAPHORE:
        while (count_where(self, is_holder) && extend_by(self, SIGNAL)) {
        }
        history_extend(self, self->plan.size == 1 ? "ww" : "www");
        break;
    default:
        while (!count_where(self, is_pending_wait) && extend_by(self, WAIT) &&
               has_succeeded(&self->operations[self->count - 1])) {
        }
        wake_all(self);
    }
}

void history_judge(awc_test *t, const history_plan *plan)
{
    history *self = history_run(t, plan);
    inspect_state(self);
    violation found = {0};
    if (!awc_concluded(t))
        found = history_check(self);
    if (found.culprit) {
        /* What came later only inspected a state that was already wrong. */
        t->observation->event_count = self->events_after[found.stage];
        awc_fail_with(t, AWC_BREACH_EXPECTATION,
                      found.is_stuck ? AWC_SYMPTOM_HANG : AWC_SYMPTOM_WRONG,
                      "In the history below, %s.", violation_text(self, found));
    }
    if (t->observation->conclusion == AWC_BROKEN)
        history_list_as_csharp(self, found);
}
