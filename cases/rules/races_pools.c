/* Races on a pool at each level. No capacity need be known: a pool that has been given more than it
 * keeps is full, and after one more call it is nearly so. */
#include "race_steps.h"

enum {
    FULL = 65, /* more than most pools keep */
    FEW = 2,
};

typedef struct user {
    awc_call *call;
    awc_ending ending;
} user;

static void take(awc_test *t, void *argument)
{
    user *self = argument;
    self->call = awc_operation_pending(t, self->ending);
}

static void finish_even_if_cold(awc_test *t, awc_call *call)
{
    if (is_cold(call))
        awc_begin_await(call);
    finish_call(t, call);
}

static void give_back(awc_test *t, void *argument)
{
    user *self = argument;
    finish_even_if_cold(t, self->call);
    awc_expect_ending(self->call);
    self->call = NULL;
}

static const struct pool_race {
    unsigned returned, taken_again;
    action_fn *actions[2];
} pool_races[] = {
    {0, 0, {give_back, give_back}}, {0, 0, {give_back, take}},   {1, 0, {take, take}},
    {1, 0, {give_back, take}},      {FEW, 0, {give_back, take}}, {FULL, 1, {give_back, give_back}},
    {FULL, 0, {give_back, take}},
};

static awc_call **take_many(awc_test *t, unsigned count, unsigned first_index)
{
    awc_call **calls = awc_allocate(t, count * sizeof *calls);
    for (unsigned i = 0; i < count; i++)
        calls[i] = operation_at_rest(t, nth_ending(t, (first_index + i) * AWC_ENDING_COUNT));
    return calls;
}

/* All finish before any is read, so that two calls with one object have one outcome. */
static void give_back_many(awc_test *t, awc_call **calls, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        finish_even_if_cold(t, calls[i]);
    for (unsigned i = 0; i < count; i++)
        awc_expect_ending(calls[i]);
    awc_settle(t);
}

/* A schedule has few threads, so it has no room for many calls that each take one. */
static bool calls_take_threads(awc_test *t)
{
    awc_call **sample = take_many(t, 1, 5);
    give_back_many(t, sample, 1);
    return t->has_queued ||
           (sample[0]->probe && (sample[0]->body.starting_thread != awc_thread(t) ||
                                 sample[0]->body.running_thread != awc_thread(t)));
}

AWC_CASE(pool_races_at_any_level, .needs = AWC_AWAITER | AWC_CONTROLLED | AWC_OVERLAP,
         .variants = COUNT_OF(pool_races), .work_divisor = 8)
{
    const struct pool_race *race = &pool_races[t->variant];
    struct_machine_only(t);
    if (race->returned == FULL && calls_take_threads(t)) {
        awc_skip(t, "its calls move to other threads, and too many are needed to fill a pool");
        return;
    }
    user *users = awc_allocate(t, 2 * sizeof *users);
    for (unsigned i = 0; i < 2; i++) {
        /* Without results, only a failure tells one call from another. */
        bool fails = race->actions[i] == take && !awc_has(t, AWC_RESULT) && awc_can_fail(t);
        users[i].ending = nth_ending(t, i * AWC_ENDING_COUNT + fails);
        if (race->actions[i] == give_back)
            users[i].call = operation_at_rest(t, users[i].ending);
    }
    give_back_many(t, take_many(t, race->returned, 10), race->returned);
    awc_call **kept = take_many(t, race->taken_again, 6);

    AWC_RACE(t, AWC_ACTOR(race->actions[0], &users[0]), AWC_ACTOR(race->actions[1], &users[1]));

    /* An object that is in the pool twice, or is there while in use, now serves two calls. */
    awc_settle(t);
    unsigned count = race->returned == FULL ? FULL + 1 : FEW + 1;
    awc_call **calls = take_many(t, count, 100);
    for (unsigned i = 0; i < 2; i++) {
        if (users[i].call)
            finish_even_if_cold(t, users[i].call);
    }
    give_back_many(t, calls, count);
    for (unsigned i = 0; i < 2; i++) {
        if (users[i].call)
            awc_expect_ending(users[i].call);
    }
    give_back_many(t, kept, race->taken_again);
}
