/* What one case found. An observation holds no pointers: it lives in memory that the worker shares
 * with its parent, which can read it even after a crash. */
#ifndef AWC_CORE_OBSERVATION_H
#define AWC_CORE_OBSERVATION_H

#include "core/subject.h"

#include <stdatomic.h>

enum {
    AWC_MAX_EVENTS = 400,
    AWC_MAX_PATH = 256,
    AWC_MAX_SCHEDULE = 1024,
    AWC_NO_STATE = INT8_MIN,
    AWC_ANY_RULE = -1,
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
    uint64_t address; /* a code offset in the plugin, for the parent to resolve; or 0 */
} awc_location;

typedef struct awc_event {
    uint8_t kind;
    uint8_t thread; /* 0 runs the case */
    uint8_t copy;
    int8_t state;  /* the machine's state field: -1 running, n suspended, -2 finished */
    uint32_t call; /* from 1, or 0 */
    char text[160];
    awc_location location;
} awc_event;

typedef enum awc_conclusion {
    AWC_HELD,
    AWC_BROKEN,
    AWC_OBSERVED, /* a trait; see `value` */
    AWC_SKIPPED,
    AWC_CANNOT_DRIVE, /* the subject needs an adapter */
    AWC_CANNOT_CHECK, /* the checker could not do its work */
} awc_conclusion;

/* Failures of the same symptom may have one cause. */
typedef enum awc_symptom {
    AWC_SYMPTOM_PARTICULAR,   /* only this rule looks for it */
    AWC_SYMPTOM_DISCONNECTED, /* the method suspended, and its task does not follow it */
    AWC_SYMPTOM_STALLED,      /* the method or a subscriber never ran on */
    AWC_SYMPTOM_WRONG_OUTCOME,
    AWC_SYMPTOM_STRAY_ERROR,
    AWC_SYMPTOM_BREAKDOWN, /* the worker crashed, span or blocked */
} awc_symptom;

/* The paths of the subject that a run took. */
enum {
    AWC_PATH_SYNCHRONOUS = 1 << 0,
    AWC_PATH_CRITICAL_AWAIT = 1 << 1,
    AWC_PATH_PLAIN_AWAIT = 1 << 2,
    AWC_PATH_OWN_AWAIT = 1 << 3,
    AWC_PATH_FOREIGN_AWAIT = 1 << 4,
    AWC_PATH_SUSPENDED_AGAIN = 1 << 5,
    AWC_PATH_RESUMED_IN_REGISTRATION = 1 << 6,
    AWC_PATH_RETURN = 1 << 7,
    AWC_PATH_THROW = 1 << 8,
    AWC_PATH_CANCEL = 1 << 9,
    AWC_PATH_SUBSCRIBE = 1 << 10,
    AWC_PATH_SECOND_CALL = 1 << 11,
    AWC_PATH_OTHER_THREAD = 1 << 12,
    AWC_PATH_CONTEXT = 1 << 13,
    AWC_PATH_LARGE_METHOD = 1 << 14,
    AWC_PATH_OTHER_TYPE = 1 << 15,
    AWC_PATH_DROP = 1 << 16,
    AWC_PATH_EXTRA_WAY = 1 << 17,
};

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
    int32_t rule; /* the rule that is broken, which need not be the case's own */
    int32_t symptom;
    atomic_uint paths;
    uint32_t variant;
    uint8_t retire_worker; /* the subject's state can no longer be trusted */
    uint8_t shrinkable;    /* any letters may be left out of `schedule`, to make it simpler */
    uint8_t tolerant;      /* the case misuses the subject, and a breakdown means `value` */
    uint8_t excused;       /* or, with this as well, a skip for the reason in `summary` */
    uint8_t cleaning_up;   /* the case is over, and the kit is finishing what it left */
    char value[48];        /* a trait's */
    char summary[640];
    char schedule[AWC_MAX_SCHEDULE]; /* letters and digits, for the replay token */
    char listing[6144];              /* source code or a checker's report, shown as it is */
    awc_location location;
    awc_evidence evidence;
    atomic_uint event_count; /* may pass AWC_MAX_EVENTS; later events are not kept */
    awc_event events[AWC_MAX_EVENTS];
} awc_observation;

/* Empties the observation for a run of `rule`. The heartbeat goes on. */
void awc_observation_reset(awc_observation *observation, int rule);
/* Files a failure that the case of `own_rule` met. `rule` is the rule that it breaks, or
 * AWC_ANY_RULE for a symptom that any case can meet. An earlier failure is kept. */
void awc_observation_failure(awc_observation *observation, int own_rule, int rule,
                             awc_symptom symptom, const char *summary);
/* The sum is as weak as its weakest part. */
void awc_evidence_add(awc_evidence *total, const awc_evidence *part);
/* Claims the next event, zeroed, without a lock. NULL when the trace is full. */
awc_event *awc_observation_add_event(awc_observation *observation);
/* Makes an observation that a subject may have scribbled on safe to read. */
void awc_observation_sanitize(awc_observation *observation);

#endif
