#include "enumeration.h"

enum {
    TIMING_COUNT = 2,
    WAYS_TO_END = AWC_ENDING_COUNT,
};

static unsigned timings(const awc_subject *subject)
{
    return can_enumerate(subject, 0, BEFOREHAND) + can_enumerate(subject, 0, WHILE_ASKED);
}

#define SEQUENCE .count_variants = timings, .inapplicable = "it is not a sequence"

static void expect_steps(enumeration *self, size_t count)
{
    for (size_t i = 0; i < count; i++)
        enumeration_expect(self, enumeration_move(self), i);
}

static enumeration *run_to_its_end(awc_test *t, size_t items, unsigned ending)
{
    enumeration *self = enumeration_new(t, items, awc_nth_ending(t, ending), 0, t->variant);
    expect_steps(self, items + 1);
    return self;
}

/* After `taken` of its three items. */
static enumeration *dispose_early(awc_test *t, size_t taken)
{
    enumeration *self = enumeration_new(t, 3, awc_returning(0), 0, t->variant);
    expect_steps(self, taken);
    awc_call *disposal = AWC_INVOKE(t, AWC_DISPOSE, self->enumerator);
    /* A producer that reads ahead may be waiting for an input. */
    while (self->finished < self->count)
        enumeration_feed(self);
    awc_wait(t, &disposal->task.delivered, 1);
    awc_expect(t, disposal->task.outcome.kind == AWC_RETURNED,
               "After %zu of its 3 items, DisposeAsync %s.", taken, awc_answer_text(disposal));
    awc_settle(t);
    return self;
}

static int64_t ask_producer(enumeration *self, awc_member question)
{
    return AWC_INVOKE(self->test, question, self->enumerator)->task.outcome.number;
}

AWC_CASE(sequence_gives_its_items, SEQUENCE, .prefers_scheduler = true)
{
    for (unsigned way = 0; way < (MAX_ITEMS + 1) * WAYS_TO_END; way++) {
        awc_mark mark = awc_mark_now(t);
        run_to_its_end(t, way / WAYS_TO_END, way % WAYS_TO_END);
        awc_rewind(t, mark);
    }
}

/* It may answer false or throw. */
static void expect_no_more_items(enumeration *self, const char *event)
{
    awc_test *t = self->test;
    for (int again = 0; again < 2; again++) {
        awc_call *move = enumeration_move(self);
        awc_outcome outcome = move->task.outcome;
        awc_expect(t, ask_producer(self, AWC_PRODUCER_STARTS) <= 1,
                   "After %s, MoveNextAsync ran the producer again from the top.", event);
        awc_expect(t, outcome.kind > AWC_RETURNED || (outcome.kind && !outcome.number),
                   "After %s, MoveNextAsync %s.", event, awc_answer_text(move));
    }
}

AWC_CASE(ended_sequence_stays_ended, SEQUENCE, .prefers_scheduler = true)
{
    for (unsigned way = 0; way < 2 * WAYS_TO_END; way++) {
        awc_mark mark = awc_mark_now(t);
        expect_no_more_items(run_to_its_end(t, way / WAYS_TO_END, way % WAYS_TO_END),
                             way % WAYS_TO_END ? "its failure" : "its end");
        awc_rewind(t, mark);
    }
    for (size_t taken = 0; taken <= 4; taken++) {
        awc_mark mark = awc_mark_now(t);
        enumeration *disposed = dispose_early(t, taken);
        /* What a move does after a disposal that came first has differed between compilers. */
        if (taken)
            expect_no_more_items(disposed, "DisposeAsync");
        awc_rewind(t, mark);
    }
}

AWC_CASE(sequence_fails_once, SEQUENCE, .prefers_scheduler = true)
{
    awc_call *move = enumeration_move(run_to_its_end(t, 1, 1));

    awc_expect(t, move->task.outcome.kind == AWC_RETURNED,
               "MoveNextAsync had thrown the producer's exception, and the next one %s.",
               awc_answer_text(move));
}

AWC_CASE(disposal_ends_the_producer, SEQUENCE, .prefers_scheduler = true)
{
    for (size_t taken = 1; taken <= 3; taken++) {
        awc_mark mark = awc_mark_now(t);
        awc_expect(t, ask_producer(dispose_early(t, taken), AWC_PRODUCER_ENDS) == 1,
                   "It was disposed after %zu of its 3 items, and the producer's finally block "
                   "never ran.",
                   taken);
        awc_rewind(t, mark);
    }
}

typedef struct consumer {
    enumeration *enumeration;
    awc_call *moves[3];
    size_t count;
} consumer;

static void consume(awc_test *t, void *argument)
{
    consumer *self = argument;
    for (size_t i = 0; i < self->count; i++) {
        self->moves[i] = AWC_INVOKE(t, AWC_MOVE_NEXT, self->enumeration->enumerator);
        if (!awc_wait(t, &self->moves[i]->task.delivered, 1))
            return;
    }
}

static void produce(awc_test *t, void *argument)
{
    (void)t;
    enumeration *self = argument;
    while (self->finished < self->count)
        enumeration_feed(self);
}

static unsigned sequence_races(const awc_subject *subject)
{
    return can_enumerate(subject, 0, WHILE_ASKED) ? 3 : 0;
}

AWC_CASE(sequence_races, .count_variants = sequence_races,
         .inapplicable = "it is not a sequence that waits for its items", .work_divisor = 2)
{
    size_t items = t->variant == 2 ? 2 : 1;
    consumer *reader = AWC_NEW(t, consumer);
    reader->enumeration =
        enumeration_new(t, items, awc_nth_ending(t, t->variant % 2), 0, WHILE_ASKED);
    reader->count = items + 1;

    AWC_RACE(t, AWC_ACTOR(consume, reader), AWC_ACTOR(produce, reader->enumeration));

    for (size_t i = 0; i < reader->count && reader->moves[i]; i++)
        enumeration_expect(reader->enumeration, reader->moves[i], i);
}
