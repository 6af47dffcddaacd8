#include "cell.h"

/* The wait for the first of two tokens. */
typedef struct race {
    awrt_token *tokens[2];
    awrt_registration registrations[2];
    awc_continuation waiter;
    atomic_uint calls;
} race;

typedef race *either;

static void on_cancelled(void *argument)
{
    race *self = argument;
#if FIXED
    if (self->calls++ > 0)
        return;
#endif
    self->waiter.run(self->waiter.argument);
}

static bool either_is_completed(void *awaiter)
{
    race *self = *(either *)awaiter;
    return awrt_token_is_cancelled(self->tokens[0]) || awrt_token_is_cancelled(self->tokens[1]);
}

static void either_on_completed(void *awaiter, awc_continuation continuation)
{
    race *self = *(either *)awaiter;
    awc_continuation callback = {on_cancelled, self};
    self->waiter = continuation;
    for (int i = 0; i < 2; i++) {
        if (!awrt_token_register(self->tokens[i], &self->registrations[i], callback))
            awrt_platform.queue(callback);
    }
}

static awc_error *either_get_result(void *awaiter, void *result)
{
    (void)awaiter;
    (void)result;
    return NULL;
}

AWC_PLAIN_AWAITER(either)

static race stop;
static cell flush;
static int flushed;

AWC_ASYNC(awrt_task, serve, AWC_NO_PARAMS, AWC_AWAITS(either, cell_awaiter), AWC_NO_LOCALS)
{
    AWC_AWAIT(either, &stop, NULL);
    AWC_AWAIT(cell_awaiter, &flush, &flushed);
}
AWC_END_ASYNC

int main(void)
{
    static awrt_task serving;
    stop = (race){.tokens = {awrt_token_create(), awrt_token_create()}};
    serving = serve();

    say("the caller's token is cancelled");
    awrt_token_cancel(stop.tokens[0]);
    say("the global token is cancelled");
    awrt_token_cancel(stop.tokens[1]);
    if (awrt_task_is_completed(&serving))
        return wrong("The method was resumed twice, and ended before its flush did.");

    say("the flush finishes");
    cell_complete(&flush, 1);
    return flushed ? right("The method waited for its flush.") : wrong("The method never ended.");
}
