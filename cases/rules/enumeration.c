#include "enumeration.h"

bool can_enumerate(const awc_subject *subject, uint32_t traits, timing when)
{
    const awc_overload *constructor = awc_find_overload(subject, AWC_CREATE, traits);
    return subject->role == AWC_ROLE_SEQUENCE && constructor &&
           (when == BEFOREHAND || !(constructor->traits & AWC_TAKES_FINISHED_INPUTS));
}

void enumeration_feed(enumeration *self)
{
    if (self->finished == self->count)
        return;
    size_t next = self->finished++;
    AWC_INVOKE(self->test, AWC_FINISH_INPUT, self->inputs[next], .argument = self->endings[next]);
}

enumeration *enumeration_new(awc_test *t, size_t items, awc_ending last, uint32_t traits,
                             timing when)
{
    enumeration *self = AWC_NEW(t, enumeration);
    self->test = t;
    self->count = items + (last.kind != AWC_RETURNED);
    for (size_t i = 0; i < self->count; i++) {
        self->inputs[i] = AWC_INVOKE(t, AWC_NEW_INPUT);
        self->endings[i] = i < items ? awc_returning(1000 + (int64_t)i) : last;
        if (when == BEFOREHAND)
            enumeration_feed(self);
    }
    if (traits & AWC_TAKES_TOKEN)
        self->token = AWC_INVOKE(t, AWC_NEW_TOKEN);
    self->enumerator = awc_invoke(
        t, (awc_invocation){awc_find_overload(t->subject, AWC_CREATE, traits), .token = self->token,
                            .inputs = self->inputs, .input_count = self->count});
    if (!awc_concluded(t) && self->enumerator->task.outcome.kind != AWC_RETURNED)
        awc_fail(t, "Making its enumerator %s.", awc_answer_text(self->enumerator));
    return self;
}

awc_call *enumeration_move(enumeration *self)
{
    awc_call *move = AWC_INVOKE(self->test, AWC_MOVE_NEXT, self->enumerator);
    if (self->moves++ == self->finished) {
        awc_settle(self->test);
        enumeration_feed(self);
    }
    awc_wait(self->test, &move->task.delivered, 1);
    awc_settle(self->test);
    return move;
}

void enumeration_expect(enumeration *self, awc_call *move, size_t index)
{
    awc_test *t = self->test;
    awc_ending expected = index < self->count ? self->endings[index] : awc_returning(0);
    if (awc_outcome_matches(move->task.outcome, expected))
        return;
    awc_fail(t, "The producer's step number %zu was %s, but MoveNextAsync %s.", index + 1,
             index < self->count ? awc_ending_text(t, expected) : "its end", awc_answer_text(move));
}
