/* What a subject is for, and the members through which a case uses it. */
#ifndef AWC_CORE_ROLE_H
#define AWC_CORE_ROLE_H

#include <stdint.h>

typedef enum awc_role {
    AWC_ROLE_TASK_TYPE,
    AWC_ROLE_FIRE_AND_FORGET,
    AWC_ROLE_SOURCE,
    AWC_ROLE_WRAPPER,
    AWC_ROLE_SWITCH,
    AWC_ROLE_EVENT,
    AWC_ROLE_SEMAPHORE,
    AWC_ROLE_QUEUE,
    AWC_ROLE_COMBINATOR,
    AWC_ROLE_SEQUENCE,
    AWC_ROLE_SCENARIO, /* a test of the user's own */
    AWC_ROLE_COUNT,
} awc_role;

extern const char *const awc_role_names[AWC_ROLE_COUNT + 1];

/* A run takes subjects of one kind, and the rules that are for that kind. */
typedef enum awc_subject_kind {
    AWC_TYPES,
    AWC_SCENARIOS,
} awc_subject_kind;

static inline awc_subject_kind awc_kind_of(awc_role role)
{
    return role == AWC_ROLE_SCENARIO ? AWC_SCENARIOS : AWC_TYPES;
}

/* A member gives 0 for "no", such as false or no item; and otherwise 1, an item or no value. */
typedef enum awc_member {
    AWC_CREATE, /* an instance; of a sequence, an enumerator whose items are the inputs' results */
    AWC_WAIT,   /* for a signal, a permit or an item */
    AWC_WAIT_SHARED, /* for a reader's lock */
    AWC_TRY_WAIT,
    AWC_SET,
    AWC_COUNT_DOWN,
    AWC_COUNT_UP,
    AWC_UNSET,
    AWC_RELEASE,
    AWC_RELEASE_SHARED,
    AWC_PUT,
    AWC_COMPLETE,
    AWC_WHEN_ALL,
    AWC_WHEN_ANY,
    AWC_GUARD, /* one input, with a token or a timeout */
    AWC_SWITCH,
    AWC_MOVE_NEXT,
    AWC_DISPOSE,

    /* The host supplies the rest. */
    AWC_NEW_TOKEN,
    AWC_CANCEL,
    AWC_HAS_REGISTRATION,
    AWC_NEW_INPUT, /* a task for a combinator, or an item for a sequence */
    AWC_FINISH_INPUT,
    AWC_PRODUCER_STARTS, /* how often the producer of a sequence has begun */
    AWC_PRODUCER_ENDS,   /* how often it has run its finally block */
    AWC_MEMBER_COUNT,
} awc_member;

/* How the overloads of a member differ. */
enum {
    AWC_TAKES_TOKEN = 1,
    AWC_TAKES_TIMEOUT = 2, /* which is a minute */
    AWC_TAKES_SIZE = 4,    /* a number of permits, a capacity or a count */
    AWC_TAKES_CONTEXT = 8, /* to switch to; without one, a switch goes to the thread pool */
    AWC_TAKES_FINISHED_INPUTS = 16,
    /* Types of other roles have such a member too, so its trial asks more: a Signal may be meant to
     * wake only those who wait already, and a sequence over another may be meant to change it. */
    AWC_IS_AMBIGUOUS = 32,
    AWC_HAS_ONE_CALLER = 64, /* at a time, as the name of its queue says */
};

enum {
    AWC_ANY_NUMBER = -1
};

typedef struct awc_overload {
    awc_member member;
    uint32_t traits;
    int inputs;       /* how many it takes, or AWC_ANY_NUMBER */
    const char *name; /* as its author spells it */
    /* For a listing: an expression in which $x is the instance, $n the number, $s the source of the
     * token and $h what the holder's wait gave. */
    const char *code;
} awc_overload;

#endif
