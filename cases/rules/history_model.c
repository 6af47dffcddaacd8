/* The sequential models, and the search for an order of a history's operations that fits one.
 *
 * An operation begins in its thread's order. It takes effect then if it ended inside its call, and
 * otherwise at any later time in the stage in which it ended, so no order of waiters is assumed.
 * When a stage ends, no operation that is still waiting may be able to go on. */
#include "history.h"

typedef uint64_t operation_set;

typedef enum model_kind {
    MANUAL_EVENT,
    AUTO_EVENT,
    SEMAPHORE,
    QUEUE,
} model_kind;

typedef struct state {
    int stage;
    operation_set begun, ended;
    int available;          /* signals or permits */
    int readers;            /* who hold a shared lock */
    operation_set released; /* by a manual event */
    bool is_complete;
    int first_item, item_count;
    uint8_t items[MAX_OPERATIONS]; /* the operations that put them */
} state;

typedef struct search {
    const history *history;
    model_kind kind;
    int best_progress;
    violation best; /* of the order that got furthest */
} search;

#define EACH_OPERATION(op, self)                                                                   \
    for (const operation *op = (self)->history->operations;                                        \
         op < (self)->history->operations + (self)->history->count; op++)                          \
        if (op->call)

static operation_set bit(const search *self, const operation *op)
{
    return (operation_set)1 << (op - self->history->operations);
}

static awc_member member_of(const operation *op)
{
    return op->call->invocation->overload->member;
}

static bool is_waiting(const search *self, const state *now, const operation *op)
{
    return now->begun & ~now->ended & bit(self, op);
}

static int count_waiting(const search *self, const state *now, awc_member member)
{
    int count = 0;
    EACH_OPERATION (op, self)
        count += member_of(op) == member && is_waiting(self, now, op);
    return count;
}

static bool shares_its_stage(const search *self, const operation *one)
{
    EACH_OPERATION (op, self) {
        if (op != one && op->stage == one->stage)
            return true;
    }
    return false;
}

/* An operation that gives up for a good reason must leave no trace, so the model never sees it. */
static bool gives_up(const search *self, const operation *op, int stage)
{
    if (op->ending_stage != stage || has_succeeded(op))
        return false;
    awc_outcome outcome = op->call->task.outcome;
    if (op->letter == TRY_WAIT)
        return outcome.kind == AWC_RETURNED && shares_its_stage(self, op);
    if (outcome.kind == AWC_FAULTED)
        return op->letter == WAIT_WITH_TIMEOUT && outcome.flags & AWC_IS_TIMEOUT;
    return op->letter == WAIT_WITH_TIMEOUT || op->cancelling_stage <= stage;
}

static bool has_room(const search *self, const state *now)
{
    return self->history->plan.size == 0 || now->item_count < self->history->plan.size;
}

/* Why the operation could succeed now, or NULL. */
static const char *reason_to_succeed(const search *self, const state *now, const operation *op)
{
    if (member_of(op) == AWC_PUT)
        return has_room(self, now) ? "the queue has room" : NULL;
    if (!is_wait(op))
        return "it has nothing to wait for";
    switch (self->kind) {
    case MANUAL_EVENT:
        return now->released & bit(self, op) ? "the event has been set" : NULL;
    case AUTO_EVENT:
        return now->available ? "the event has been set, and no other wait has taken that" : NULL;
    case SEMAPHORE:
        if (member_of(op) == AWC_WAIT_SHARED)
            return now->available ? "no writer holds the lock" : NULL;
        return now->available < op->permits || now->readers ? NULL
               : op->permits == 1                           ? "a permit is free"
                                                            : "its permits are free";
    default:
        return now->item_count ? "the queue has an item" : NULL;
    }
}

/* Why the operation may not go on waiting, or NULL. */
static const char *reason_to_end(const search *self, const state *now, const operation *op)
{
    if (op->cancelling_stage <= now->stage)
        return "its token has been cancelled";
    if (op->letter == WAIT_WITH_TIMEOUT)
        return "its time is up";
    if (now->is_complete)
        return "the queue has been completed";
    /* A reader may let a waiting writer go first. */
    if (member_of(op) == AWC_WAIT_SHARED && count_waiting(self, now, AWC_WAIT))
        return NULL;
    /* So may a wait for one permit, if another needs more. */
    EACH_OPERATION (other, self) {
        if (other->permits > op->permits && is_waiting(self, now, other))
            return NULL;
    }
    return reason_to_succeed(self, now, op);
}

static void begin(const search *self, state *now, const operation *op)
{
    now->begun |= bit(self, op);
    if (self->kind == MANUAL_EVENT && now->available > 0)
        now->released |= bit(self, op);
}

static bool is_taken(const search *self, int64_t item)
{
    EACH_OPERATION (op, self) {
        if (is_wait(op) && has_succeeded(op) && op->call->task.outcome.number == item)
            return true;
    }
    return false;
}

/* Each of these returns NULL, or why the operation cannot end now in the way that it did. */

static const char *take_item(const search *self, state *now, const operation *op)
{
    awc_outcome outcome = op->call->task.outcome;
    int64_t next = self->history->operations[now->items[now->first_item]].item;
    if (outcome.number != next || outcome.flags & AWC_VALUE_DAMAGED)
        return "that was not the next item";
    now->first_item++;
    now->item_count--;
    return NULL;
}

static const char *end_wait(const search *self, state *now, const operation *op)
{
    static const char *const lacks[] = {
        [MANUAL_EVENT] = "the event was not set",
        [AUTO_EVENT] = "the event was not set, or another wait had taken that",
        [SEMAPHORE] = "no permit was free for it",
        [QUEUE] = "the queue had no item for it",
    };
    const char *reason = reason_to_succeed(self, now, op);
    if (!has_succeeded(op)) {
        bool declines = op->letter == TRY_WAIT && op->call->task.outcome.kind == AWC_RETURNED;
        return reason ? reason : declines || now->is_complete ? NULL : "nothing had cancelled it";
    }
    if (!reason)
        return lacks[self->kind];
    if (self->kind == QUEUE)
        return take_item(self, now, op);
    if (member_of(op) == AWC_WAIT_SHARED)
        now->readers++;
    else if (self->kind != MANUAL_EVENT)
        now->available -= op->permits;
    return NULL;
}

static const char *end_put(const search *self, state *now, const operation *op)
{
    awc_outcome outcome = op->call->task.outcome;
    if (!has_succeeded(op)) {
        return now->is_complete || (outcome.kind == AWC_RETURNED && !has_room(self, now))
                   ? NULL
                   : "the queue was open";
    }
    /* A complete queue may ignore an item, unless it says that it took it. */
    if (now->is_complete && outcome.flags & AWC_VALUE_UNKNOWN && !is_taken(self, op->item))
        return NULL;
    if (!has_room(self, now))
        return "the queue was full";
    now->items[now->first_item + now->item_count++] = (uint8_t)(op - self->history->operations);
    return NULL;
}

static void set_event(const search *self, state *now)
{
    /* Sets do not add up beyond one for each waiter, as with .NET's AutoResetEvent. */
    int waiting = self->kind == AUTO_EVENT ? count_waiting(self, now, AWC_WAIT) : 0;
    now->available += now->available < 1 || now->available < waiting;
    if (self->kind == MANUAL_EVENT && now->available > 0)
        now->released |= now->begun;
}

static void reset_event(const search *self, state *now)
{
    int promised = self->kind == AUTO_EVENT ? count_waiting(self, now, AWC_WAIT) : 0;
    now->available = now->available < promised ? now->available : promised;
}

/* On a countdown that has ended, it may refuse or start the count again. */
static const char *count_up(state *now, const operation *op)
{
    if (!has_succeeded(op))
        return now->available > 0 ? NULL : "the count was not zero";
    now->available--;
    return NULL;
}

static const char *end(const search *self, state *now, const operation *op)
{
    now->ended |= bit(self, op);
    awc_member member = member_of(op);
    if (is_wait(op))
        return end_wait(self, now, op);
    if (member == AWC_PUT)
        return end_put(self, now, op);
    if (member == AWC_COUNT_UP)
        return count_up(now, op);
    if (op->call->task.outcome.kind != AWC_RETURNED)
        return "it was called as it should be";
    if (member == AWC_SET || member == AWC_COUNT_DOWN)
        set_event(self, now);
    if (member == AWC_UNSET)
        reset_event(self, now);
    now->available += member == AWC_RELEASE ? op->permits : 0;
    now->readers -= member == AWC_RELEASE_SHARED;
    now->is_complete |= member == AWC_COMPLETE;
    return NULL;
}

static void note_dead_end(search *self, const state *now, violation found)
{
    int progress =
        (now->stage * NEVER + __builtin_popcountll(now->ended)) * 2 + (found.is_stuck ? 1 : 0);
    if (progress > self->best_progress) {
        self->best_progress = progress;
        self->best = found;
    }
}

static bool may_begin(const search *self, const state *now, const operation *next)
{
    if (next->stage != now->stage || now->begun & bit(self, next))
        return false;
    EACH_OPERATION (op, self) {
        if (op < next && op->thread == next->thread && !(now->begun & bit(self, op)))
            return false;
    }
    return true;
}

/* Of waits that ended alike, it makes no difference which goes first. */
static bool may_end(const search *self, const state *now, const operation *next)
{
    if (next->ending_stage != now->stage || !is_waiting(self, now, next))
        return false;
    awc_outcome outcome = next->call->task.outcome;
    EACH_OPERATION (op, self) {
        if (op < next && op->ending_stage == now->stage && is_waiting(self, now, op) &&
            member_of(op) == member_of(next) && op->permits == next->permits &&
            (is_wait(op) || !has_succeeded(op)) && op->call->task.outcome.kind == outcome.kind &&
            op->call->task.outcome.number == outcome.number)
            return false;
    }
    return true;
}

static bool find_order(search *self, const state *now);

static bool begin_stage(search *self, state now)
{
    EACH_OPERATION (op, self) {
        if (gives_up(self, op, now.stage)) {
            now.begun |= bit(self, op);
            now.ended |= bit(self, op);
        }
    }
    return now.stage == self->history->stages || find_order(self, &now);
}

static bool end_stage(search *self, const state *now)
{
    EACH_OPERATION (op, self) {
        const char *reason = is_waiting(self, now, op) ? reason_to_end(self, now, op) : NULL;
        if (reason) {
            note_dead_end(self, now, (violation){op, now->stage, true, reason});
            return false;
        }
    }
    state next = *now;
    next.stage++;
    return begin_stage(self, next);
}

static bool find_order(search *self, const state *now)
{
    bool is_stage_over = true;
    EACH_OPERATION (op, self) {
        bool begins = may_begin(self, now, op);
        if (!begins && !may_end(self, now, op))
            continue;
        is_stage_over = false;
        state next = *now;
        if (begins)
            begin(self, &next, op);
        const char *objection =
            !begins || op->call->invocation->ended_in_call ? end(self, &next, op) : NULL;
        if (objection)
            note_dead_end(self, now, (violation){op, now->stage, false, objection});
        else if (find_order(self, &next))
            return true;
    }
    return is_stage_over && end_stage(self, now);
}

static bool fits(search *self, model_kind kind, int available)
{
    self->kind = kind;
    return begin_stage(self, (state){.available = available});
}

violation history_check(const history *self)
{
    search found = {self, .best_progress = -1};
    awc_role role = self->test->subject->role;
    int size = self->plan.size;
    /* A countdown is a manual event that starts below zero. */
    bool fit = role == AWC_ROLE_QUEUE       ? fits(&found, QUEUE, 0)
               : role == AWC_ROLE_SEMAPHORE ? fits(&found, SEMAPHORE, size)
               : size                       ? fits(&found, MANUAL_EVENT, 1 - size)
                      : fits(&found, MANUAL_EVENT, 0) || fits(&found, AUTO_EVENT, 0);
    return fit ? (violation){0} : found.best;
}

const char *violation_text(const history *self, violation found)
{
    const operation *op = found.culprit;
    return awc_text(self->test, "call %d, %s, %s, although %s", (int)(op - self->operations) + 1,
                    op->call->invocation->overload->name,
                    found.is_stuck ? "is still waiting" : awc_answer_text(op->call), found.reason);
}
