/* Runs the operations of a history, and records what they do. */
#include "history.h"

#include <ctype.h>
#include <string.h>

bool has_succeeded(const operation *op)
{
    if (!op->call || !awc_has_ended(op->call))
        return false;
    awc_outcome outcome = op->call->task.outcome;
    return outcome.kind == AWC_RETURNED &&
           (outcome.number || outcome.flags & (AWC_VALUE_UNKNOWN | AWC_VALUE_DAMAGED));
}

static bool is_one_of(char letter, const char *letters)
{
    return strchr(letters, letter) != NULL;
}

bool is_holder(const operation *op)
{
    return is_wait(op) && !op->is_released && has_succeeded(op);
}

static bool is_release(const history *self, const operation *op)
{
    return is_one_of(op->letter, "sm") && self->test->subject->role == AWC_ROLE_SEMAPHORE;
}

static operation *find_holder(history *self, operation *from)
{
    while (from < self->operations + self->count && !is_holder(from))
        from++;
    return from < self->operations + self->count ? from : NULL;
}

static operation *find_uncancelled(history *self, bool newest)
{
    operation *found = NULL;
    for (operation *op = self->operations; op < self->operations + self->count; op++) {
        if (op->token && op->cancelling_stage == NEVER && (!found || newest))
            found = op;
    }
    return found;
}

/* A side with one caller has one thread and one operation at a time. */
static bool would_be_second(const history *self, const operation *next, const char *side)
{
    if (!is_one_of(next->letter, side) || !has_one_caller(self->test, *side))
        return false;
    for (const operation *op = self->operations; op < next; op++) {
        if (is_one_of(op->letter, side) &&
            (op->stage == next->stage || (op->call && op->ending_stage == NEVER)))
            return true;
    }
    return false;
}

static int count_of_letter(const history *self, char letter)
{
    int count = 0;
    for (int i = 0; i < self->count; i++)
        count += self->operations[i].letter == letter;
    return count;
}

/* What a countdown is sure to have left, whatever the others of this stage do. */
static int signals_left(const history *self)
{
    int left = self->plan.size - count_of_letter(self, SIGNAL);
    for (const operation *op = self->operations; op < self->operations + self->count; op++)
        left += op->letter == COUNT_UP && op->stage < self->stages && has_succeeded(op);
    return left;
}

static bool is_allowed(const history *self, const operation *op)
{
    const awc_overload *overload = overload_for(self->test->subject, op->letter);
    return overload && !(op->letter == COMPLETE && count_of_letter(self, COMPLETE)) &&
           !(overload->member == AWC_COUNT_DOWN && signals_left(self) == 0) &&
           !would_be_second(self, op, "wkxty") && !would_be_second(self, op, "sjf");
}

/* Makes all the choices that threads of one stage could disagree on. */
static void add_operation(history *self, char letter, int thread)
{
    if (self->count == MAX_OPERATIONS)
        return;
    operation *op = &self->operations[self->count];
    *op = (operation){letter, self->stages, thread, NEVER, NEVER};
    /* Neither rising nor falling, so that a queue which sorts them is not taken for a plain one. */
    op->item = 1100 + (self->count % 2 ? -self->count : self->count);
    op->permits = is_one_of(letter, "vum") ? 2 : 1;
    if (!is_allowed(self, op))
        return;
    if (letter == CANCEL_OLDEST || letter == CANCEL_NEWEST) {
        op->target = find_uncancelled(self, letter == CANCEL_NEWEST);
        if (!op->target)
            return;
        op->target->cancelling_stage = op->stage;
    } else if (is_one_of(letter, "kxgju")) {
        op->token = AWC_INVOKE(self->test, AWC_NEW_TOKEN);
    }
    if (letter == WAIT_WHEN_CANCELLED) {
        AWC_INVOKE(self->test, AWC_CANCEL, .token = op->token, .number = (unsigned)self->count + 1);
        op->cancelling_stage = op->stage;
    }
    if (is_release(self, op))
        op->target = find_holder(self, self->operations);
    if (letter == RELEASE_TWO) {
        op->second_target = op->target ? find_holder(self, op->target + 1) : NULL;
        if (!op->second_target)
            return;
        op->second_target->is_released = true;
    }
    if (is_release(self, op) && op->target)
        op->target->is_released = true;
    self->count++;
}

/* A thread may also release a permit that it has only just been given. */
static operation *find_own_permit(history *self, const operation *release)
{
    for (operation *op = self->operations; op < release; op++) {
        if (op->stage == release->stage && op->thread == release->thread && is_holder(op) &&
            op->call->invocation->ended_in_call)
            return op;
    }
    return NULL;
}

static void run_thread(history *self, int thread, operation *resumed);

static void run_in_continuation(awc_call *call, void *data)
{
    history *self = data;
    operation *op = self->operations;
    while (op < self->operations + self->count && op->call != call)
        op++;
    if (op < self->operations + self->count && op->stage < self->stages &&
        atomic_exchange(&self->awaits_continuation, false))
        run_thread(self, 1, op);
}

int64_t argument_of(const history *self, const operation *op)
{
    return self->test->subject->role == AWC_ROLE_QUEUE ? op->item : 2;
}

static void run_operation(history *self, operation *op, operation *resumed)
{
    awc_test *t = self->test;
    awc_invocation invocation = {overload_for(t->subject, op->letter), self->instance,
                                 .token = op->target ? op->target->token : op->token,
                                 .argument = awc_returning(argument_of(self, op)),
                                 .number = (unsigned)(op - self->operations) + 1};
    if (is_release(self, op)) {
        if (!op->target)
            op->target = resumed && is_holder(resumed) ? resumed : find_own_permit(self, op);
        if (!op->target)
            return;
        op->target->is_released = true;
        if (op->target->permits == 2) {
            op->permits = 2;
            invocation.overload = overload_for(t->subject, RELEASE_TWO);
        }
        invocation.holder = op->target->call;
        if (invocation.holder->invocation->overload->member == AWC_WAIT_SHARED)
            invocation.overload = awc_find_overload(t->subject, AWC_RELEASE_SHARED, 0);
    }
    if (self->plan.concurrency == REENTRANT) {
        invocation.then = run_in_continuation;
        invocation.data = self;
    }
    op->overload = awc_concluded(t) ? NULL : invocation.overload;
    op->call = awc_invoke(t, invocation);
}

static void run_thread(history *self, int thread, operation *resumed)
{
    for (operation *op = self->operations; op < self->operations + self->count; op++) {
        if (op->stage == self->stages && op->thread == thread)
            run_operation(self, op, resumed);
    }
}

static void end_stage(history *self)
{
    awc_settle(self->test);
    for (operation *op = self->operations; op < self->operations + self->count; op++) {
        if (op->letter == WAIT_WITH_TIMEOUT && op->stage == self->stages && op->call) {
            awc_wait(self->test, &op->call->task.delivered, 1);
            awc_settle(self->test);
        }
    }
    self->awaits_continuation = false;
    for (operation *op = self->operations; op < self->operations + self->count; op++) {
        if (op->call && op->ending_stage == NEVER && awc_has_ended(op->call))
            op->ending_stage = self->stages;
        /* It was to run in a continuation, and none came. */
        if (op->stage == self->stages && !op->call && op->target) {
            if (op->second_target)
                op->second_target->is_released = false;
            if (is_release(self, op))
                op->target->is_released = false;
            else
                op->target->cancelling_stage = NEVER;
        }
    }
    self->events_after[self->stages++] = (uint16_t)self->test->observation->event_count;
}

void history_extend(history *self, const char *letters)
{
    int before = self->count;
    for (; *letters; letters++)
        add_operation(self, *letters, 0);
    if (self->count == before)
        return;
    run_thread(self, 0, NULL);
    end_stage(self);
}

typedef struct history_thread {
    history *history;
    int number;
} history_thread;

static void run_actor(awc_test *t, void *argument)
{
    (void)t;
    history_thread *thread = argument;
    run_thread(thread->history, thread->number, NULL);
}

static void run_concurrent_stage(history *self)
{
    awc_test *t = self->test;
    awc_actor actors[MAX_THREADS];
    size_t count = 0;
    self->concurrent_stage = self->stages;
    for (int number = 0; number < MAX_THREADS; number++) {
        const char *letters = self->plan.threads[number];
        if (!*letters)
            continue;
        for (; *letters; letters++)
            add_operation(self, *letters, number);
        history_thread *thread = AWC_NEW(t, history_thread);
        *thread = (history_thread){self, number};
        actors[count++] = AWC_ACTOR(run_actor, thread);
    }
    if (count == 0) {
        self->concurrent_stage = NEVER;
        return;
    }
    if (self->plan.concurrency == RACING) {
        awc_race(t, actors, count);
    } else {
        self->awaits_continuation = true;
        run_thread(self, 0, NULL);
    }
    end_stage(self);
}

history *history_run(awc_test *t, const history_plan *plan)
{
    history *self = AWC_NEW(t, history);
    self->test = t;
    self->plan = *plan;
    self->concurrent_stage = NEVER;
    self->instance = awc_invoke(t, (awc_invocation){constructor_for(t->subject, plan->size),
                                                    .argument = awc_returning(plan->size)});
    if (!awc_concluded(t) && self->instance->task.outcome.kind != AWC_RETURNED)
        awc_fail(t, "Its constructor %s.", awc_answer_text(self->instance));
    for (const char *letter = plan->sequence; *letter;) {
        char burst[sizeof plan->sequence] = {0};
        for (size_t i = 0; *letter && (i == 0 || isupper(*letter)); i++)
            burst[i] = (char)tolower(*letter++);
        history_extend(self, burst);
    }
    run_concurrent_stage(self);
    return self;
}
