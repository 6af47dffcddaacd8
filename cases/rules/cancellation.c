#include "combination.h"
#include "enumeration.h"
#include "history_plans.h"

#define NO_TOKEN .inapplicable = "no operation of it takes a token"

static unsigned count_combinators_with(const awc_subject *subject, uint32_t trait)
{
    unsigned count = 0;
    for (unsigned i = 0; i < count_combinators(subject); i++)
        count += (nth_combinator(subject, i)->traits & trait) != 0;
    return count;
}

static combination *nth_combination_with(awc_test *t, uint32_t trait, unsigned index,
                                         unsigned endings)
{
    const awc_overload *overload = NULL;
    for (unsigned i = 0; !overload || !(overload->traits & trait) || index-- > 0; i++)
        overload = nth_combinator(t->subject, i);
    return combination_new(t, overload, usual_input_count(overload), endings);
}

static unsigned sizes_with_tokens(const awc_subject *subject)
{
    return has_theme(subject, TOKENS) ? count_sizes(subject) : 0;
}

AWC_CASE(cancelled_wait_takes_nothing, .count_variants = sizes_with_tokens,
         .inapplicable = "it has no wait that takes a token", .prefers_scheduler = true)
{
    judge_sequences(t, TOKENS);
}

static bool is_cancellable_sequence(const awc_subject *subject)
{
    return can_enumerate(subject, AWC_TAKES_TOKEN, WHILE_ASKED);
}

/* Before the call, while it waits, and after it has ended. */
static void cancel_combination(combination *self, unsigned moment)
{
    if (moment == 0)
        combination_cancel(self);
    combination_call(self);
    if (moment == 1)
        combination_cancel(self);
    combination_judge(self);
    combination_finish_rest(self);
    if (moment == 2)
        combination_cancel(self);
    awc_settle(self->test);
}

static enumeration *enumeration_with_token(awc_test *t, awc_call **waiting_move)
{
    enumeration *self = enumeration_new(t, 1, awc_returning(0), AWC_TAKES_TOKEN, WHILE_ASKED);
    *waiting_move = AWC_INVOKE(t, AWC_MOVE_NEXT, self->enumerator);
    awc_settle(t);
    return self;
}

static void cancel_enumeration(awc_test *t, void *self)
{
    AWC_INVOKE(t, AWC_CANCEL, .token = ((enumeration *)self)->token);
}

static unsigned operations_with_tokens(const awc_subject *subject)
{
    return at_most_all_variants(count_combinators_with(subject, AWC_TAKES_TOKEN)) +
           is_cancellable_sequence(subject);
}

AWC_CASE(cancellation_ends_the_operation, .count_variants = operations_with_tokens,
         .inapplicable = "it is no source, combinator or sequence that takes a token",
         .prefers_scheduler = true)
{
    if (is_cancellable_sequence(t->subject)) {
        awc_call *move = NULL;
        cancel_enumeration(t, enumeration_with_token(t, &move));
        awc_wait(t, &move->task.delivered, 1);
        awc_expect(t, move->task.outcome.kind == AWC_CANCELLED,
                   "The enumerator's token was cancelled, and MoveNextAsync %s.",
                   awc_answer_text(move));
        return;
    }
    for (unsigned way = 0; way < 3 * AWC_ENDING_COUNT; way++) {
        awc_mark mark = awc_mark_now(t);
        cancel_combination(nth_combination_with(t, AWC_TAKES_TOKEN, t->variant, way / 3), way % 3);
        awc_rewind(t, mark);
    }
}

static void expect_no_registration(awc_test *t, awc_call *token, const awc_call *ended)
{
    if (!token || !ended)
        return;
    awc_call *answer = AWC_INVOKE(t, AWC_HAS_REGISTRATION, .token = token);
    if (answer->task.outcome.kind != AWC_RETURNED)
        awc_skip(t, "the registrations of a token cannot be seen here");
    awc_expect(t, !answer->task.outcome.number,
               "%s had ended, but its callback was still registered with its token.",
               ended->invocation->overload->name);
}

static void expect_waits_to_unregister(awc_test *t)
{
    static const history_plan plans[] = {{.sequence = "ks"},   {.sequence = "sk"},
                                         {.sequence = "wkss"}, {.sequence = "wgs"},
                                         {.sequence = "kf"},   {.sequence = "ssjwww"}};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        history_plan plan = plans[i];
        plan.size = nth_size(t->subject, t->variant);
        history *waited = history_run(t, &plan);
        for (operation *op = waited->operations; op < waited->operations + waited->count; op++) {
            if (op->ending_stage != NEVER)
                expect_no_registration(t, op->token, op->call);
        }
    }
}

static unsigned users_of_tokens(const awc_subject *subject)
{
    if (!awc_find_overload(subject, AWC_HAS_REGISTRATION, 0))
        return 0;
    return sizes_with_tokens(subject) + operations_with_tokens(subject);
}

AWC_CASE(registration_is_removed, .count_variants = users_of_tokens, NO_TOKEN,
         .prefers_scheduler = true)
{
    if (sizes_with_tokens(t->subject)) {
        expect_waits_to_unregister(t);
    } else if (is_cancellable_sequence(t->subject)) {
        enumeration *ended = enumeration_new(t, 1, awc_returning(0), AWC_TAKES_TOKEN, WHILE_ASKED);
        enumeration_move(ended);
        enumeration_move(ended);
        awc_call *disposal = AWC_INVOKE(t, AWC_DISPOSE, ended->enumerator);
        awc_settle(t);
        expect_no_registration(t, ended->token, disposal);
    } else {
        for (unsigned ending = 0; ending < AWC_ENDING_COUNT; ending++) {
            combination *ended = nth_combination_with(t, AWC_TAKES_TOKEN, t->variant, ending);
            combination_call(ended);
            combination_finish_rest(ended);
            expect_no_registration(t, ended->token, ended->call);
        }
    }
}

static void cancel(awc_test *t, void *self)
{
    (void)t;
    combination_cancel(self);
}

static void finish_inputs(awc_test *t, void *argument)
{
    (void)t;
    combination *self = argument;
    for (size_t i = 0; i < self->count; i++)
        combination_finish(self, i);
}

static void feed(awc_test *t, void *self)
{
    (void)t;
    enumeration_feed(self);
}

static void race_enumeration(awc_test *t)
{
    awc_call *move = NULL;
    enumeration *raced = enumeration_with_token(t, &move);

    AWC_RACE(t, AWC_ACTOR(cancel_enumeration, raced), AWC_ACTOR(feed, raced));

    awc_wait(t, &move->task.delivered, 1);
    if (move->task.outcome.kind != AWC_CANCELLED)
        enumeration_expect(raced, move, 0);
}

enum {
    RACES_PER_COMBINATOR = 3 /* with the call, with a result and with a fault */
};

static void race_combination(awc_test *t)
{
    unsigned variant = t->variant;
    unsigned race = pick(&variant, RACES_PER_COMBINATOR);
    combination *raced = nth_combination_with(t, AWC_TAKES_TOKEN, variant, race == 2);
    raced->may_time_out = raced->overload->traits & AWC_TAKES_TIMEOUT;
    if (race > 0) {
        combination_call(raced);
        awc_settle(t);
    }

    AWC_RACE(t, AWC_ACTOR(cancel, raced),
             AWC_ACTOR(race ? finish_inputs : combination_call_as_action, raced));

    if (awc_concluded(t))
        return;
    combination_judge(raced);
    combination_finish_rest(raced);
}

static unsigned races_with_tokens(const awc_subject *subject)
{
    return at_most_all_variants(count_races(subject, TOKENS) + is_cancellable_sequence(subject) +
                                count_combinators_with(subject, AWC_TAKES_TOKEN) *
                                    RACES_PER_COMBINATOR);
}

AWC_CASE(cancellation_races, .count_variants = races_with_tokens, NO_TOKEN,
         .work_divisor = HISTORY_DIVISOR)
{
    if (count_sizes(t->subject))
        judge_race(t, TOKENS);
    else if (is_cancellable_sequence(t->subject))
        race_enumeration(t);
    else
        race_combination(t);
}

static unsigned races_with_timeouts(const awc_subject *subject)
{
    return at_most_all_variants(count_races(subject, TIMEOUTS) +
                                count_combinators_with(subject, AWC_TAKES_TIMEOUT));
}

/* How a combinator's timeout races its inputs is part of its other races. */
AWC_CASE(timeout_races, .count_variants = races_with_timeouts,
         .inapplicable = "no operation of it takes a timeout", .work_divisor = HISTORY_DIVISOR)
{
    if (count_sizes(t->subject)) {
        judge_race(t, TIMEOUTS);
        return;
    }
    if (!t->env->is_scheduled)
        awc_skip(t, "only a scheduler can make time pass");
    combination *late = nth_combination_with(t, AWC_TAKES_TIMEOUT, t->variant, 0);
    late->may_time_out = true;

    combination_call(late);

    awc_expect(t, awc_wait(t, &late->call->task.delivered, 1),
               "%s never ended, although its time was up.", late->overload->name);
    combination_judge(late);
    combination_finish_rest(late);
}
