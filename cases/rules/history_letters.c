/* Which of the subject's members each letter of a history stands for. */
#include "history.h"

static const awc_overload *find_signal(const awc_subject *subject)
{
    static const awc_member signals[] = {AWC_SET, AWC_COUNT_DOWN, AWC_RELEASE, AWC_PUT};
    const awc_overload *found = NULL;
    for (size_t i = 0; i < COUNT_OF(signals) && !found; i++)
        found = awc_find_overload(subject, signals[i], 0);
    return found;
}

const awc_overload *overload_for(const awc_subject *subject, char letter)
{
    switch (letter) {
    case WAIT:
        return awc_find_overload(subject, AWC_WAIT, 0);
    case WAIT_WITH_TOKEN:
    case WAIT_WHEN_CANCELLED:
        return awc_find_overload(subject, AWC_WAIT, AWC_TAKES_TOKEN);
    case WAIT_WITH_TIMEOUT:
        return awc_find_overload(subject, AWC_WAIT, AWC_TAKES_TIMEOUT);
    case WAIT_SHARED:
        return awc_find_overload(subject, AWC_WAIT_SHARED, 0);
    case WAIT_SHARED_WITH_TOKEN:
        return awc_find_overload(subject, AWC_WAIT_SHARED, AWC_TAKES_TOKEN);
    case WAIT_FOR_TWO:
        return awc_find_overload(subject, AWC_WAIT, AWC_TAKES_SIZE);
    case WAIT_FOR_TWO_WITH_TOKEN:
        return awc_find_overload(subject, AWC_WAIT, AWC_TAKES_SIZE | AWC_TAKES_TOKEN);
    case RELEASE_TWO:
        return awc_find_overload(subject, AWC_RELEASE, AWC_TAKES_SIZE);
    case COUNT_UP:
        return awc_find_overload(subject, AWC_COUNT_UP, 0);
    case TRY_WAIT:
        return awc_find_overload(subject, AWC_TRY_WAIT, 0);
    case SIGNAL:
        return find_signal(subject);
    case PUT_WITH_TOKEN:
        return awc_find_overload(subject, AWC_PUT, AWC_TAKES_TOKEN);
    case RESET:
        return awc_find_overload(subject, AWC_UNSET, 0);
    case COMPLETE:
        return awc_find_overload(subject, AWC_COMPLETE, 0);
    case CANCEL_OLDEST:
    case CANCEL_NEWEST:
        return awc_find_overload(subject, AWC_CANCEL, 0);
    default:
        return NULL;
    }
}

const awc_overload *constructor_for(const awc_subject *subject, int size)
{
    const awc_overload *sized = awc_find_overload(subject, AWC_CREATE, AWC_TAKES_SIZE);
    const awc_overload *plainest = awc_find_overload(subject, AWC_CREATE, 0);
    if (size == 0)
        return plainest == sized ? NULL : plainest;
    /* A lock has one permit without being told. */
    return size == 1 && subject->role == AWC_ROLE_SEMAPHORE ? plainest : sized;
}

bool has_one_caller(const awc_test *t, char letter)
{
    return t->subject->role == AWC_ROLE_QUEUE &&
           (overload_for(t->subject, letter)->traits & AWC_HAS_ONE_CALLER ||
            awc_is_claimed(t, letter == WAIT ? "single-reader" : "single-writer"));
}
