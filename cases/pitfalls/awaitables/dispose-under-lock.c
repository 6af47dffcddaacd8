#include "other_thread.h"

/* An event that is not set, with room for one waiter. */
static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static awrt_task_source waiter;
static awrt_registration registration;
static bool listed;

static void withdraw(void *unused)
{
    (void)unused;
    lock_watched(&gate);
    bool was_listed = listed;
    listed = false;
    unlock_watched(&gate);
    if (was_listed)
        awrt_task_source_set_exception(waiter, AWRT_CANCELLED());
}

static awrt_task wait_async(awrt_token *token)
{
    waiter = awrt_task_source_create(AWRT_CONTINUE_ASYNCHRONOUSLY);
    lock_watched(&gate);
    say("the thread takes the lock, and registers its callback");
    bool registered = awrt_token_register(token, &registration, (awc_continuation){withdraw, NULL});
    other_thread_may_run_here();
    bool cancelled = awrt_token_is_cancelled(token);
    listed = !cancelled;
#if FIXED
    unlock_watched(&gate);
#endif
    if (cancelled && registered)
        dispose_watched(token, &registration);
#if BROKEN
    unlock_watched(&gate);
#endif
    if (cancelled)
        awrt_task_source_set_exception(waiter, AWRT_CANCELLED());
    return awrt_task_source_task(waiter);
}

static awrt_token *patience;

static void give_up(void)
{
    say("the token is cancelled");
    awrt_token_cancel(patience);
}

int main(void)
{
    patience = awrt_token_create();
    other_thread.work = give_up;
    if (has_failed(wait_async(patience)))
        return right("The wait was cancelled.");
    return wrong("The cancellation was lost.");
}
