/* What one run of a case found. It names no rule and gives no verdict. It holds no pointers: it
 * lives in memory that the worker shares with its parent, which can read it even after a crash. */
#ifndef AWC_CORE_OBSERVATION_H
#define AWC_CORE_OBSERVATION_H

#include "core/breach.h"
#include "core/paths.h"
#include "core/subject.h"

#include <stdatomic.h>

enum {
    AWC_MAX_EVENTS = 400,
    AWC_MAX_FRAMES = 32,
    AWC_MAX_PATH = 256,
    AWC_MAX_SCHEDULE = 1024,
    AWC_NO_STATE = INT8_MIN,
};

/* The copy of the state machine that an event happened in. */
typedef enum awc_copy {
    AWC_COPY_NONE,
    AWC_COPY_STACK,
    AWC_COPY_HEAP,
    AWC_COPY_OBJECT, /* a class machine, of which there is only one */
} awc_copy;

typedef enum awc_event_kind {
    AWC_EVENT_STEP,
    AWC_EVENT_COPY,   /* the stack's machine is handed to the builder, which has to move it */
    AWC_EVENT_ACCESS, /* a memory access or a lock operation under the explorer */
    AWC_EVENT_SWITCH, /* `thread` takes over; the text says why */
} awc_event_kind;

typedef struct awc_location {
    char file[AWC_MAX_PATH]; /* empty if unknown */
    int32_t line;
    char function[64]; /* likewise */
    uint64_t address;  /* a code offset in the plugin, for the parent to resolve; or 0 */
} awc_location;

typedef enum awc_use {
    AWC_USE_NONE,
    AWC_USE_READ,
    AWC_USE_WRITE,
    AWC_USE_LOCK,
    AWC_USE_UNLOCK,
} awc_use;

/* Addresses differ from run to run, so they are only compared within one trace. */
typedef struct awc_memory_use {
    uint64_t begin, end;
    uint8_t use;
    uint8_t lacks_acquire, lacks_release; /* of an atomic operation: its memory order does */
    uint8_t is_call; /* the event stands for all the steps of a call, and `name` is the callee */
    uint8_t is_atomic_write;
    char name[59]; /* of the variable; empty if unknown */
} awc_memory_use;

typedef struct awc_event {
    uint8_t kind;
    uint8_t thread; /* 0 runs the case */
    uint8_t copy;
    int8_t state;  /* the machine's state field: -1 running, n suspended, -2 finished */
    uint32_t call; /* from 1, or 0 */
    char text[160];
    char member[64]; /* of a step that is a call into the subject: its awc_member_place's name */
    awc_location location;
    awc_memory_use memory;    /* of a switch: what the stopped thread is about to do */
    uint8_t stopped_thread;   /* of a switch */
    uint8_t is_failure;       /* a crash, a throw, a checker's report or a wait that never ends */
    uint8_t is_data_race;     /* of a failure: nothing orders it after a conflicting access */
    uint8_t is_cure;          /* of a stale load: its line is the one to change */
    uint8_t preempts;         /* of a switch: the thread that loses its turn could have gone on */
    uint8_t is_of_stale_load; /* the load, the store that it missed, or the cure */
    uint8_t fails_spuriously; /* of a weak compare-and-swap */
} awc_event;

typedef enum awc_stack_cause {
    AWC_NO_STACK,
    AWC_STACK_OF_CRASH,
    AWC_STACK_OF_EXCEPTION, /* where the latest one was made */
    AWC_STACK_OF_LEAK,      /* where the block was allocated */
} awc_stack_cause;

/* Code offsets as in awc_location, the innermost first and ending at 0. Some are not the plugin's.
 */
typedef struct awc_stack {
    int32_t cause;
    uint64_t frames[AWC_MAX_FRAMES];
} awc_stack;

typedef enum awc_conclusion {
    AWC_UNCONCLUDED,
    AWC_HELD, /* the case ran to its end */
    AWC_BROKEN,
    AWC_OBSERVED, /* a trait; see `value` */
    AWC_SKIPPED,
    AWC_AVOIDED,      /* all or part of the case was left out, because of the briefing */
    AWC_CANNOT_DRIVE, /* the subject needs an adapter */
    AWC_CANNOT_CHECK, /* the checker could not do its work; or it is left to a scheduler */
} awc_conclusion;

/* Weakest last. */
typedef enum awc_coverage {
    AWC_COVERAGE_NONE, /* not a concurrency rule */
    AWC_EXHAUSTED,
    AWC_BOUNDED,
    AWC_SAMPLED,
} awc_coverage;

typedef struct awc_evidence {
    int32_t coverage;
    uint64_t schedules;
    char note[200]; /* the memory model, the bound, or why it could only be sampled */
    uint32_t depth; /* ranks bounded evidence: the least is the weakest */
} awc_evidence;

typedef struct awc_observation {
    atomic_uint heartbeat; /* moves while the case makes progress */
    int32_t conclusion;
    int32_t phase; /* stays as it was at a failure */
    int32_t breach, symptom;
    atomic_uint paths;      /* those taken; if the case was avoided, those that it would take */
    uint8_t timed_out;      /* a limit on time ended the case or a wait */
    uint8_t retire_worker;  /* the subject's state can no longer be trusted */
    uint8_t shrinkable;     /* any letters may be left out of `schedule`, to make it simpler */
    uint8_t parts;          /* of a race: how many steps it has that may be left out likewise */
    uint8_t starts_cold;    /* for later briefings */
    uint8_t used_threads;   /* the subject's own, its timers or a pool, with no scheduler */
    uint8_t measures;       /* memory or the stack, which a scheduler would disturb */
    uint32_t blocking_ways; /* for later briefings */
    char value[48];         /* a trait's */
    char summary[640];
    char schedule[AWC_MAX_SCHEDULE]; /* letters and digits, for the replay token */
    char listing[6144];              /* source code or a checker's report, shown as it is */
    awc_location location;
    awc_stack stack; /* for the parent to turn into a listing and a location */
    awc_evidence evidence;
    atomic_uint event_count; /* may pass AWC_MAX_EVENTS; later events are not kept */
    awc_event events[AWC_MAX_EVENTS];
} awc_observation;

/* Empties the observation. The heartbeat goes on. */
void awc_observation_reset(awc_observation *observation);
/* Notes a failure and retires the worker. An earlier failure is kept, and so is whatever was
 * concluded from a misuse. */
void awc_observation_fail(awc_observation *observation, awc_breach breach, awc_symptom symptom,
                          const char *summary);
/* Replaces any conclusion with one that has only a reason. */
void awc_observation_conclude(awc_observation *observation, awc_conclusion conclusion,
                              const char *reason);
bool awc_evidence_is_weaker(const awc_evidence *one, const awc_evidence *other);
/* The sum is as weak as its weakest part. */
void awc_evidence_add(awc_evidence *total, const awc_evidence *part);
/* Claims the next event, zeroed, without a lock. NULL when the trace is full. */
awc_event *awc_observation_add_event(awc_observation *observation);
/* Text that fills `size` bytes, or more, was or is cut: at a space, and with " ..." after it. */
void awc_end_at_word(char *text, size_t size);
/* Makes an observation that a subject may have scribbled on safe to read. */
void awc_observation_sanitize(awc_observation *observation);

#endif
