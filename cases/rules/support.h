/* Steps that the cases of several groups share. */
#ifndef AWC_CASES_SUPPORT_H
#define AWC_CASES_SUPPORT_H

#include "core/case.h"

#include <inttypes.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef void action_fn(awc_test *t, void *argument);

/* Takes one of `count` choices out of a variant number. The first taken changes fastest. */
static inline unsigned pick(unsigned *variant, unsigned count)
{
    unsigned choice = *variant % count;
    *variant /= count;
    return choice;
}

static inline unsigned at_most_all_variants(unsigned count)
{
    return count < AWC_MAX_VARIANTS ? count : AWC_MAX_VARIANTS;
}

/* xorshift. With a fixed seed, every run makes the same choices. */
size_t random_below(uint64_t *state, size_t limit);

typedef enum completion_path {
    SYNCHRONOUS,
    SUSPENDED,
    PATH_COUNT,
} completion_path;

enum {
    PROBE_KINDS = 2,
    SUBSCRIPTION_COUNT = 2, /* AWC_ON_COMPLETED and AWC_UNSAFE_ON_COMPLETED */
};

/* The values that each party gives the async local. */
enum {
    CALLER_VALUE = 11,
    BODY_VALUE = 22,
    RESUMER_VALUE = 33,
    SUBSCRIBER_VALUE = 44,
    CHILD_VALUE = 55,
};

/* A critical probe for 0, and a plain one for 1. */
awc_probe *probe_of_kind(awc_test *t, awc_probe_mode mode, unsigned probe_kind);
/* A critical probe, which is ready on the synchronous path. */
awc_probe *probe_for_path(awc_test *t, completion_path path);
const char *subscription_name(const awc_test *t, awc_subscription how);
const char *path_phrase(completion_path path);
/* Says whose async-local value this is. */
const char *whose_value(int64_t value);

/* As awc_nth_ending, but skips the variant if the subject's failures cannot be made or read. */
awc_ending readable_ending(awc_test *t, unsigned index);
/* Skips the variant unless the machine is a struct, for a rule that one kind settles. */
void struct_machine_only(awc_test *t);

/* A method that awaits one probe. Not started. */
awc_call *new_method_awaiting(awc_probe *probe, awc_ending ending);
awc_call *new_method(awc_test *t, completion_path path, awc_ending ending);
/* The same, started; or an operation of the source, which is finished on the synchronous path. */
awc_call *start_operation(awc_test *t, completion_path path, awc_ending ending);
/* Gives an operation what it waits for, if anything. */
void finish_operation(awc_call *call);
/* The same, and waits until the builder has been told too. A cold task is awaited for that. */
void run_to_end(awc_call *call);
/* False, and the variant is skipped, if the operation does nothing until it is awaited. */
bool require_running(awc_call *call);
/* Likewise unless a task may be dropped before it has finished. */
bool require_early_drop(awc_test *t);

/* Checks once and subscribes, as an await does. Skips the variant if the task is complete. */
awc_subscriber *watch(awc_call *call, awc_subscription how, action_fn *action, void *argument);
/* Runs the action as the code after an await, which leaves the reading to it. */
void await_then(awc_call *call, action_fn *action, void *argument);
/* Fails the case if the continuation never runs. */
void expect_subscriber_runs(awc_subscriber *subscriber);
/* Takes a task of any kind as far as an await would before GetResult. Do not poll it again. */
void complete_unread(awc_call *call);
/* Begins an await, but returns true at once, without reading, if the task says it is complete.
 * What goes wrong with the rest of the await is left to other rules. */
bool says_complete(awc_call *call);
/* An operation that has finished since IsCompleted said no. */
awc_call *finished_since_poll(awc_test *t, awc_ending ending);
/* An action whose argument is a call: reads its task and judges the outcome. */
void read_and_judge(awc_test *t, void *call);
/* Another, which finishes its operation. */
void finish_as_action(awc_test *t, void *call);
/* Another, which keeps the outcome in the call and raises `delivered`. */
void read_and_deliver(awc_test *t, void *argument);
/* Runs posted work until the signal has risen, or nothing more can be posted. */
void pump_until(awc_sync *sync, awc_signal *signal);

/* Tells whether something ran inside a call that the case made. */
typedef struct witness {
    int thread;
    bool watching, saw_it;
} witness;

witness *witness_new(awc_test *t);
/* An action whose argument is a witness. */
void witness_note(awc_test *t, void *argument);
/* Calls a method that never suspends while the witness watches, and waits for its end. */
awc_call *run_witnessed_method(awc_test *t, witness *onlooker);
/* Finishes the operation while the witness watches, and does not wait for what that queues. */
void finish_witnessed(awc_call *call, witness *onlooker);

/* A full collection, where the host has one, and whatever its finalizers set off. A library may
 * complain there of a task that was dropped unread, so collect within the case that drops one. */
void collect_garbage(awc_test *t);
unsigned stray_count(awc_test *t, awc_route route);

/* Only a C++ coroutine has a frame that the kit follows. `history` is the start of a sentence. */
bool has_frame(awc_call *call);
void expect_no_frame(awc_call *call, const char *history);

enum {
    DANGER_ZONE = 48 << 10 /* of a stack; below where any guard acts, as .NET's does at 128 KiB */
};
/* Runs the action with only this much stack left. */
void run_with_stack(awc_test *t, size_t bytes, action_fn *action, void *argument);

/* Adds to the code that a finding shows. */
AWC_PRINTF(2) void add_to_listing(awc_test *t, const char *format, ...);

/* Traits, as any subject of the host has them. */
bool resumes_inline(awc_test *t, const awc_subject *subject);
bool continues_inline(awc_call *pending);
bool reports_unobserved(awc_call *failing);

typedef struct call_pattern {
    awc_form form;
    unsigned probe_kind;
    uint32_t suspensions;
    bool awaited_early; /* so that what subscribing allocates is counted too */
} call_pattern;

/* The bytes that a warm call allocates. Skips the variant if the body leaves this thread. */
int64_t bytes_per_call(awc_test *t, call_pattern pattern);

#endif
