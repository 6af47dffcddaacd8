#include "cell.h"

typedef struct source {
    cell outcome;
    atomic_bool claimed;
} source;

static source *spare;
static int answer;

static void give_back(cell *outcome)
{
    spare = (source *)outcome;
    cell_reset(outcome);
#if BROKEN
    spare->claimed = false;
#endif
}

static source *rent(void)
{
    source *rented = spare;
    spare = NULL;
#if FIXED
    rented->claimed = false;
#endif
    return rented;
}

static void try_set_result(source *self, int value)
{
    bool is_first = !atomic_exchange(&self->claimed, true);
    say("TrySetResult(%d) is %s", value, is_first ? "accepted" : "refused");
    if (is_first)
        cell_complete(&self->outcome, value);
}

AWC_ASYNC(awrt_task, request, AWC_PARAMS((source *, reply)), AWC_AWAITS(cell_awaiter),
          AWC_NO_LOCALS)
{
    AWC_AWAIT(cell_awaiter, &self->reply->outcome, &answer);
}
AWC_END_ASYNC

int main(void)
{
    static source only = {.outcome.after_read = give_back};
    spare = &only;

    source *first = rent();
    awrt_task_drop(request(first));
    try_set_result(first, 1);
    try_set_result(first, 2);

    source *second = rent();
    awrt_task_drop(request(second));
    try_set_result(second, 3);
    if (answer != 3)
        return wrong("The second request got %d, which was meant for the first.", answer);
    return right("The second request got its own result.");
}
