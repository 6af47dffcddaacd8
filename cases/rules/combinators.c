#include "combination.h"

enum {
    FEW_INPUTS = 3,
    MANY_INPUTS = 300, /* more than a byte counts, or a word has bits */
};

static void finish_and_judge(combination *self, size_t input)
{
    bool had_ended = awc_has_ended(self->call);
    combination_finish(self, input);
    if (!had_ended)
        combination_judge(self);
}

/* The `turn`th input of one of the orders: each rotation, forwards and then backwards. */
static size_t input_at(size_t count, size_t order, size_t turn)
{
    return (order + (order < count ? turn : count - turn)) % count;
}

/* The first `early` inputs of the order end before the call. */
static void try_order(combination *self, size_t order, size_t early)
{
    for (size_t turn = 0; turn < early && turn < self->count; turn++)
        combination_finish(self, input_at(self->count, order, turn));
    combination_call(self);
    combination_judge(self);
    for (size_t turn = early; turn < self->count; turn++) {
        size_t input = input_at(self->count, order, turn);
        if (turn < early + FEW_INPUTS || turn + FEW_INPUTS >= self->count)
            finish_and_judge(self, input);
        else
            combination_finish(self, input);
    }
    awc_settle(self->test);
}

static void try_every_way(awc_test *t, const awc_overload *overload, size_t count)
{
    unsigned ending_lists = 1;
    for (size_t i = 0; i < count; i++)
        ending_lists *= AWC_ENDING_COUNT;
    size_t orders = count > 2 ? 2 * count : count > 0 ? count : 1;
    for (unsigned way = 0; way < ending_lists * orders * (count + 1) && !awc_concluded(t); way++) {
        unsigned rest = way;
        size_t order = pick(&rest, (unsigned)orders);
        size_t early = pick(&rest, (unsigned)count + 1);
        awc_mark mark = awc_mark_now(t);
        try_order(combination_new(t, overload, count, rest), order, early);
        awc_rewind(t, mark);
    }
}

/* Each input ends first once, and is once the only one to fail. */
static void try_each_input(awc_test *t, const awc_overload *overload, size_t count)
{
    size_t stride = count == MANY_INPUTS ? count / 2 - 1 : 1;
    for (size_t input = 0; input < count && !awc_concluded(t); input += stride) {
        for (unsigned way = 0; way < 4; way++) {
            awc_mark mark = awc_mark_now(t);
            combination *tried = combination_new(t, overload, count, 0);
            if (way == 3)
                tried->endings[input] = awc_throwing(t, AWC_ERROR_FAULT);
            try_order(tried, way == 1 ? count + input : input, way == 2 ? count / 2 : 0);
            awc_rewind(t, mark);
        }
    }
}

static unsigned one_for_each_overload(const awc_subject *subject)
{
    return at_most_all_variants(count_combinators(subject));
}

#define NO_COMBINATOR .inapplicable = "it is not a combinator"

AWC_CASE(combinator_follows_its_inputs, .count_variants = one_for_each_overload, NO_COMBINATOR,
         .prefers_scheduler = true)
{
    for (unsigned i = t->variant; i < count_combinators(t->subject); i += AWC_MAX_VARIANTS) {
        const awc_overload *overload = nth_combinator(t->subject, i);
        if (overload->inputs == AWC_ANY_NUMBER) {
            /* No input can be the first of none. */
            for (size_t count = overload->member == AWC_WHEN_ANY; count <= FEW_INPUTS; count++)
                try_every_way(t, overload, count);
            try_each_input(t, overload, MANY_INPUTS);
        } else if (overload->inputs <= FEW_INPUTS) {
            try_every_way(t, overload, (size_t)overload->inputs);
        } else {
            try_each_input(t, overload, (size_t)overload->inputs);
        }
    }
}

typedef enum combinator_race {
    CALL_AND_RESULT,
    CALL_AND_FAULT,
    TWO_RESULTS,
    RESULT_AND_FAULT,
    TWO_FAILURES,
    RACE_COUNT,
} combinator_race;

static void finish_first(awc_test *t, void *self)
{
    (void)t;
    combination_finish(self, 0);
}

static void finish_last(awc_test *t, void *self)
{
    (void)t;
    combination_finish(self, ((combination *)self)->count - 1);
}

static void finish_first_and_last(awc_test *t, void *self)
{
    finish_first(t, self);
    finish_last(t, self);
}

/* With more overloads than there are variants for, each gets fewer of the races. */
static unsigned combinator_races(const awc_subject *subject)
{
    return at_most_all_variants(count_combinators(subject) * RACE_COUNT);
}

AWC_CASE(combinator_races, .count_variants = combinator_races, NO_COMBINATOR, .work_divisor = 8)
{
    static const unsigned endings[RACE_COUNT][2] = {{0, 0}, {1, 0}, {0, 0}, {0, 1}, {1, 2}};
    unsigned variant = t->variant;
    unsigned index = pick(&variant, count_combinators(t->subject));
    combinator_race race = (variant + index) % RACE_COUNT;
    const awc_overload *overload = nth_combinator(t->subject, index);
    size_t count = usual_input_count(overload);
    if (count < 2 && race > CALL_AND_FAULT) {
        awc_skip(t, "it has one input");
        return;
    }
    combination *raced = combination_new(t, overload, count, endings[race][0]);
    raced->may_time_out = overload->traits & AWC_TAKES_TIMEOUT;
    if (endings[race][1])
        raced->endings[count - 1] = awc_nth_ending(t, endings[race][1]);
    for (size_t i = 1; i + 1 < count && overload->member != AWC_WHEN_ANY; i++)
        combination_finish(raced, i);

    if (race <= CALL_AND_FAULT) {
        AWC_RACE(t, AWC_ACTOR(combination_call_as_action, raced),
                 AWC_ACTOR(finish_first_and_last, raced));
    } else {
        combination_call(raced);
        awc_settle(t);
        AWC_RACE(t, AWC_ACTOR(finish_first, raced), AWC_ACTOR(finish_last, raced));
    }

    if (awc_concluded(t))
        return;
    combination_judge(raced);
    combination_finish_rest(raced);
}
