/* All that a case includes.
 *
 * A failure does not end the case's function. The first one is kept, and from then on nothing
 * calls the subject and no wait blocks, so a case needs no early returns. */
#ifndef AWC_CORE_CASE_H
#define AWC_CORE_CASE_H

#include "core/briefing.h"
#include "core/invocation.h"
#include "core/probe.h"
#include "core/sync.h"

/* What a checker looks for while other rules' cases run. */
typedef enum awc_watch {
    AWC_WATCH_NOTHING,
    AWC_WATCH_ACCESSES, /* in the sequential cases */
    AWC_WATCH_LEAKS,
    AWC_WATCH_RACES,
} awc_watch;

typedef struct awc_case {
    int rule;
    void (*run)(awc_test *t);
    /* Features. With AWC_BUILDER it runs on both machines; without, on the source as well. */
    uint32_t needs;
    /* It runs once for each t->variant below this, from a clean start each time. The rule is
     * skipped if every variant is. */
    unsigned variants;
    /* Gives the subject's variants; with none it is skipped for the reason `inapplicable`. A case
     * that has this and needs no feature goes by the role, and runs in the source's form only. */
    unsigned (*count_variants)(const awc_subject *subject);
    const char *inapplicable;
    /* It comes to rest so often that a scheduler, if the host has one, runs it faster. */
    bool prefers_scheduler;
    unsigned work_divisor; /* a race with many variants searches each this many times less */
    bool heavy; /* thousands of calls or a deep stack: too slow or too odd for a memory checker */
    awc_watch watches;
} awc_case;

/* Defines the case of the rule whose id is `name` with hyphens. */
#define AWC_CASE(name, ...)                                                                        \
    static void case_##name(awc_test *t);                                                          \
    static const awc_case definition_##name = {AWC_RULE_##name, case_##name, __VA_ARGS__};         \
    static const awc_case *const entry_##name __attribute__((used, section("awc_cases"))) =        \
        &definition_##name;                                                                        \
    static void case_##name(awc_test *t)

static inline bool awc_goes_by_role(const awc_case *definition)
{
    return definition->count_variants && !definition->needs;
}

typedef struct awc_suite awc_suite;

struct awc_test {
    const awc_subject *subject;
    const awc_suite *suite;
    const awc_case *definition;
    awc_form form;
    unsigned variant;
    const awc_env *env;
    void *env_data;
    awc_observation *observation;
    const awc_briefing *briefing;
    bool tracing;
    const char *replayed; /* the schedule of a replay; NULL or empty otherwise */
    uint32_t left_out;    /* a bit for each of the observation's `parts` that a race is to omit */

    /* Then firing does not wait for a subject's other threads to come to rest. */
    bool in_long_loop;
    struct {
        awc_signal count;
        awc_outcome latest;
    } strays[AWC_ROUTE_COUNT];

    atomic_bool concluded, failed;
    atomic_bool has_thrown;  /* unlike the observation's paths, this outlasts a rewind */
    atomic_bool gave_up;     /* a wait has ended in vain */
    bool timer_raced;        /* a scheduler has fired one of the subject's timers during the race */
    unsigned paths_rewound;  /* of the rounds that a long loop has forgotten */
    unsigned paths_left_out; /* of the latest round that a long loop has avoided */
    atomic_uint
        slow_steps; /* the env counts waits for a timer, and threads that the subject made */
    atomic_bool has_queued; /* the subject has given the env work, which takes a thread each time */
    atomic_uint serial, call_count;
    atomic_size_t arena_used;
    awc_call *sole_operation; /* without AWC_OVERLAP: the one that has not been read */
    _Atomic(awc_call *) calls;
    _Atomic(awc_probe *) probes;
    _Atomic(awc_sync *) syncs;
};

static inline bool awc_has(const awc_test *t, uint32_t features)
{
    return (t->subject->features & features) == features;
}

/* Whether an operation of the case's form can be made to end in an error. */
static inline bool awc_can_fail(const awc_test *t)
{
    return t->form != AWC_FORM_SOURCE || awc_has(t, AWC_FAILING_SOURCE);
}

/* Whether the configuration makes a claim that narrows the case's rule. */
bool awc_is_claimed(const awc_test *t, const char *claim);

static inline bool awc_concluded(awc_test *t)
{
    return atomic_load_explicit(&t->concluded, memory_order_relaxed);
}

static inline bool awc_failed(awc_test *t)
{
    return atomic_load_explicit(&t->failed, memory_order_relaxed);
}

#define AWC_PRINTF(at) __attribute__((format(printf, (at), (at) + 1)))

/* Conclusions. Each message is one or two whole sentences about what happened. */

/* The case's own expectation is not met. */
AWC_PRINTF(2) void awc_fail(awc_test *t, const char *format, ...);
AWC_PRINTF(3) void awc_expect(awc_test *t, bool holds, const char *format, ...);
/* Something has gone wrong that any case could meet. */
AWC_PRINTF(4)
void awc_fail_with(awc_test *t, awc_breach breach, awc_symptom symptom, const char *format, ...);
/* Reports a trait: one of the rule's values in the spec. */
AWC_PRINTF(3) void awc_observe(awc_test *t, const char *value, const char *format, ...);
AWC_PRINTF(2) void awc_skip(awc_test *t, const char *format, ...);
AWC_PRINTF(2) void awc_cannot_drive(awc_test *t, const char *format, ...);
/* The case cannot tell whether its rule holds, which is a gap. */
AWC_PRINTF(2) void awc_cannot_check(awc_test *t, const char *format, ...);
/* A case starts in AWC_PHASE_ACTION. What a failure in each phase means is in the spec. */
void awc_enter(awc_test *t, awc_phase phase);
/* The case has damaged the subject's state, so later cases get a new process. */
void awc_retire_worker(awc_test *t);
/* The case is about to measure memory or the stack, which it can do only on real threads. */
void awc_begin_measuring(awc_test *t);
/* Ends the case with nothing found, so that it is run in another env. */
void awc_leave_env(awc_test *t);

AWC_PRINTF(2) void awc_trace(awc_test *t, const char *format, ...);

/* Zeroed memory and text that last until the case ends. Whatever a script, actor or continuation
 * points to belongs here: it can outlive the case's function. */
void *awc_allocate(awc_test *t, size_t size);
#define AWC_NEW(t, type) ((type *)awc_allocate(t, sizeof(type)))
AWC_PRINTF(2) const char *awc_text(awc_test *t, const char *format, ...);

/* A long loop takes a mark, and after each round rewinds to it, which cleans up and forgets the
 * calls, probes and trace since. */
typedef struct awc_mark {
    size_t arena_used;
    awc_call *calls;
    awc_probe *probes;
    awc_sync *syncs;
    unsigned event_count, call_count, paths;
} awc_mark;
/* The condition of such a loop. False once the case has concluded; and, with the evidence marked
 * as bounded at `rounds`, if the subject takes a timer or a new thread for step after step. */
bool awc_keep_going(awc_test *t, unsigned rounds);
awc_mark awc_mark_now(awc_test *t);
void awc_rewind(awc_test *t, awc_mark mark);

/* Threads and waiting. */

#define AWC_ACTOR(function, data) ((awc_actor){.run = (function), .argument = (data)})
#define AWC_RACE(t, ...)                                                                           \
    awc_race(t, (awc_actor[]){__VA_ARGS__}, sizeof((awc_actor[]){__VA_ARGS__}) / sizeof(awc_actor))
/* Runs the actors at once and joins them. One that never returns fails the case. */
void awc_race(awc_test *t, const awc_actor *actors, size_t count);
awc_actor *awc_spawn(awc_test *t, awc_actor actor);
/* False if the actor is blocked for ever, unless the case does something about it. */
bool awc_join(awc_test *t, awc_actor *actor);
void awc_raise(awc_test *t, awc_signal *signal);
bool awc_wait(awc_test *t, awc_signal *signal, unsigned count);
void awc_settle(awc_test *t);
int awc_thread(awc_test *t);

static inline unsigned awc_count(awc_signal *signal)
{
    return atomic_load_explicit(&signal->count, memory_order_acquire);
}

/* The bytes of stack below the caller. Not for races. */
size_t awc_stack_left(void);

#endif
