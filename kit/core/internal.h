/* What the files of core share with each other and with the hosts, but not with cases. Each file
 * calls only those before it in this list: observation, arena, outcome, conclusion, threads, stray,
 * sync, call, invocation, consume, expect, method, probe, drive, test. */
#ifndef AWC_CORE_INTERNAL_H
#define AWC_CORE_INTERNAL_H

#include "core/call_state.h"
#include "core/invocation.h"
#include "core/test.h"

/* Adds `node` to one of the test's lists, without a lock. */
#define AWC_PUSH(list, node, next)                                                                 \
    do {                                                                                           \
        (node)->next = atomic_load_explicit(&(list), memory_order_relaxed);                        \
    } while (!atomic_compare_exchange_weak(&(list), &(node)->next, (node)))

static inline void awc_take_path(awc_test *t, unsigned path)
{
    awc_observation *observation = t->observation;
    if (!awc_paths_include(atomic_load_explicit(&observation->paths, memory_order_relaxed), path) &&
        observation->phase != AWC_PHASE_CLEAN_UP && observation->conclusion == AWC_UNCONCLUDED)
        atomic_fetch_or_explicit(&observation->paths, path, memory_order_relaxed);
}

static inline bool awc_is_misusing(const awc_test *t)
{
    return t->observation->phase == AWC_PHASE_MISUSE;
}

/* Tells the parent that the case is making progress. */
static inline void awc_beat(awc_test *t)
{
    unsigned beats = atomic_load_explicit(&t->observation->heartbeat, memory_order_relaxed);
    atomic_store_explicit(&t->observation->heartbeat, beats + 1, memory_order_relaxed);
}

static inline bool awc_is_tracing(awc_test *t)
{
    return t->tracing && !t->in_long_loop && !awc_failed(t) &&
           atomic_load_explicit(&t->observation->event_count, memory_order_relaxed) <
               AWC_MAX_EVENTS;
}

static inline bool awc_is_race(const awc_test *t)
{
    return awc_rules[t->definition->rule].checker != AWC_CHECKER_RULES;
}

/* True if the subject has ended the task for taking too long, which under a scheduler any may. */
bool awc_has_timed_out(const awc_test *t, awc_outcome outcome);

AWC_PRINTF(6)
void awc_add_call_event(awc_call *call, const char *member, awc_event_kind kind, awc_copy copy,
                        int state, const char *format, ...);

/* The arguments are not evaluated unless the trace is being kept. */
#define AWC_TRACE_MACHINE(call, member, kind, copy, state, ...)                                    \
    (awc_is_tracing((call)->test)                                                                  \
         ? awc_add_call_event(call, member, kind, copy, state, __VA_ARGS__)                        \
         : (void)0)
#define AWC_TRACE_MEMBER(call, member, ...)                                                        \
    AWC_TRACE_MACHINE(call, member, AWC_EVENT_STEP, AWC_COPY_NONE, AWC_NO_STATE, __VA_ARGS__)
#define AWC_TRACE_CALL(call, ...) AWC_TRACE_MEMBER(call, "", __VA_ARGS__)

/* The copy of the machine that the method's caller made. */
static inline awc_copy awc_callers_copy(const awc_call *call)
{
    return call->form == AWC_FORM_STRUCT  ? AWC_COPY_STACK
           : call->form == AWC_FORM_CLASS ? AWC_COPY_OBJECT
                                          : AWC_COPY_NONE;
}

/* True for a pointer into what awc_allocate gives out. */
bool awc_is_case_memory(const void *pointer);
/* Between cases: keeps Valgrind from taking what is left there for live pointers. */
void awc_poison_case_memory(void);

/* Ends the case, which would have taken `paths`. */
void awc_avoid(awc_test *t, unsigned paths);

/* The member of the task's awaiter that this thread is calling, or NULL. */
extern _Thread_local const char *awc_awaiter_member;
/* Runs what has been posted so far; true if there was any. */
bool awc_sync_run_posted(awc_sync *sync);

/* A call with no script: of the source, or a clone. */
awc_call *awc_call_new_bare(awc_test *t);
/* Starts a call on behalf of a running method, which goes on after the case has concluded. */
void awc_call_start_nested(awc_call *call);
void awc_source_start(awc_call *call);
void awc_source_finish(awc_call *call);
/* True once the body, or the source, has settled how the task is to end. */
bool awc_call_has_ended(awc_call *call);
void awc_take_ending_path(awc_call *call);
/* The paths of a suspension at this probe, or at the task of this call. */
unsigned awc_probe_paths(const awc_probe *probe);
unsigned awc_awaiter_paths(const awc_call *call);

void awc_invocation_end(awc_call *call, awc_outcome outcome);

/* Fails the case because `call` got no further. */
void awc_report_stall(awc_call *call);
/* Fails it because the body has resumed at an earlier await. */
void awc_report_passed_await(awc_call *call);
/* The body is about to give its machine to the builder, to await `probe`. */
void awc_method_suspends(awc_call *call, awc_probe *probe);
/* Runs the continuation that the probe holds. */
void awc_probe_release(awc_probe *probe);
bool awc_probe_is_holding(awc_probe *probe);
/* Awaits the task if nothing else would start the body. */
void awc_start_if_cold(awc_call *call);

#endif
