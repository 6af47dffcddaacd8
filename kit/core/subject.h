/* A subject: a task type, a builder, an awaitable or what makes one, as a host shows it to the
 * cases. */
#ifndef AWC_CORE_SUBJECT_H
#define AWC_CORE_SUBJECT_H

#include "core/outcome.h"
#include "core/role.h"

typedef struct awc_test awc_test;
typedef struct awc_call awc_call;
typedef struct awc_probe awc_probe;
typedef struct awc_invocation awc_invocation;
typedef struct awc_coroutine awc_coroutine;
typedef struct awc_sync awc_sync;
typedef struct awc_subject awc_subject;

/* Name, and why a case that needs the feature is skipped without it. */
#define AWC_FEATURES(X)                                                                            \
    X(COROUTINE, "it is not a C++ coroutine type")                                                 \
    X(BUILDER, "it has no builder")                                                                \
    X(AWAITER, "it is fire-and-forget, with nothing to await")                                     \
    X(SOURCE, "it has no source")                                                                  \
    X(FAILING_SOURCE, "it has no source that can fail")                                            \
    X(SUCCESS, "it can only be cancelled")                                                         \
    X(OVERLAP, "it serves one operation at a time")                                                \
    X(VALUE_TASK_SOURCE, "it is not the source of a ValueTask")                                    \
    X(ANY_AWAITER, "its builder accepts only its own awaiters")                                    \
    X(GUESSED, "its role is certain")                                                              \
    X(TRY_COMPLETION, "it is not a source that answers whether it took an outcome")                \
    X(RESET, "it is not a source that can be reset")                                               \
    X(DECLARATIONS, "it has no declarations for a compiler to go by")                              \
    X(COLLECTED, "it has no garbage collector")                                                    \
    X(COUNTED, "its memory is left to a garbage collector")                                        \
    X(EXCEPTIONS, "its errors are values, which are not thrown")                                   \
    X(PLATFORM_TASKS, "its platform has no tasks of its own")                                      \
    X(FIRE_AND_FORGET, "it is not a fire-and-forget type")                                         \
    X(CONTROLLED, "it finishes by itself")                                                         \
    X(RESULT, "it carries no result")                                                              \
    X(VALUELESS, "it carries a result")                                                            \
    X(CRITICAL, "its awaiter has no UnsafeOnCompleted")                                            \
    X(STATUS, "it exposes no status")                                                              \
    X(CLONE, "its tasks have one handle each")                                                     \
    X(CONTEXT, "it has no async local")                                                            \
    X(SUPPRESS_FLOW, "it cannot suppress the flow of its context")                                 \
    X(SYNC_CONTEXT, "it has no synchronization context")                                           \
    X(ALLOCATIONS, "allocations cannot be counted here")                                           \
    X(TWIN, "it is not the non-generic form of a generic type")                                    \
    X(ADAPTED, "it has no adapter")

#define AWC_FEATURE_BIT(name, reason) AWC_FEATURE_BIT_##name,
enum {
    AWC_FEATURES(AWC_FEATURE_BIT) AWC_FEATURE_COUNT
};
#define AWC_FEATURE_MASK(name, reason) AWC_##name = 1 << AWC_FEATURE_BIT_##name,
enum {
    AWC_FEATURES(AWC_FEATURE_MASK)
};

/* Where a case gets its tasks: from a method with either kind of machine, or from the source. */
typedef enum awc_form {
    AWC_FORM_STRUCT,
    AWC_FORM_CLASS,
    AWC_FORM_SOURCE,
    AWC_FORM_COUNT,
} awc_form;

extern const char *const awc_form_names[AWC_FORM_COUNT + 1];

/* What a host can find wrong without running anything. */
typedef enum awc_shape {
    AWC_SHAPE_MEMBERS,
    AWC_SHAPE_ATTRIBUTE,
    AWC_SHAPE_ARITY_AND_ACCESS,
    AWC_SHAPE_STRUCT_MACHINE,
    AWC_SHAPE_CLASS_MACHINE,
    AWC_SHAPE_AWAITER,
    AWC_SHAPE_CALLERS_AWAIT, /* they cannot await it, though the kit can drive it */
    AWC_SHAPE_COUNT,
} awc_shape;

typedef enum awc_standing {
    AWC_CHECKABLE,
    AWC_UNDRIVABLE,   /* a builder that cannot be driven */
    AWC_NEEDS_SOURCE, /* an awaitable that the kit cannot make */
    AWC_INTERNAL,     /* checked only when --type names it */
    AWC_SWITCHED_OFF, /* a scenario that its author has marked to be skipped */
} awc_standing;

typedef enum awc_subscription {
    AWC_ON_COMPLETED,
    AWC_UNSAFE_ON_COMPLETED,
    AWC_THROWING_ON_COMPLETED, /* AWC_EXCEPTIONS: the delegate throws after the continuation */
} awc_subscription;

/* Things of a call that should become garbage. */
typedef enum awc_held {
    AWC_HELD_ARGUMENT, /* an object that only the state machine refers to; AWC_COLLECTED */
    AWC_HELD_OUTCOME,  /* the call's AWC_TYPE_OBJECT result; if counted, its error too */
} awc_held;

typedef enum awc_activity {
    AWC_IDLE,    /* nothing queued or running in the runtime or the event loop */
    AWC_WORKING, /* work is queued or running */
    AWC_TIMED,   /* only timers are left */
} awc_activity;

/* No operation lets an exception out: it reports one with awc_stray_error and returns. */
typedef struct awc_subject_ops {
    /* Runs the plugin's or adapter's set-up, once. Returns NULL, or why it failed. */
    const char *(*open)(const awc_subject *subject);
    void (*close)(const awc_subject *subject);
    /* Brackets each run of a case. Errors and objects that the host made end with it. */
    void (*begin)(awc_test *t);
    void (*end)(awc_test *t);

    /* All that a scenario has besides those four. Runs t->variant of it on the case's own thread,
     * and returns when it has ended. It fails by failing the case, or the schedule, from any
     * thread. */
    void (*run_scenario)(awc_test *t);

    /* Calls the async method that `call` names and keeps its task in its handle. */
    void (*call)(awc_call *call);
    /* The least `machine_size` that it can make of at least `bytes`, or 0. */
    size_t (*machine_size)(const awc_subject *subject, size_t bytes);
    void (*make_source)(awc_call *call);
    void (*finish_source)(awc_call *call, awc_ending ending);
    /* AWC_TRY_COMPLETION: what the source answers. It can be asked until the task is dropped. */
    bool (*try_finish_source)(awc_call *call, awc_ending ending);
    /* AWC_RESET: resets the source of `earlier`, and makes the operation of `call` from it. False
     * if it has no Reset, and reading did not reset it either. */
    bool (*reset_source)(awc_call *call, awc_call *earlier);
    /* Runs the call's awc_invocation, which ends in awc_call_deliver. */
    void (*invoke)(awc_call *call);

    /* The awaiter is fetched once, on first use. `subscribe` is given a copy of it. */
    bool (*is_completed)(awc_call *call);
    void (*subscribe)(awc_call *call, awc_subscription how, awc_continuation continuation);
    void (*read)(awc_call *call, awc_outcome *outcome);
    /* Lets go of the task, read or not. */
    void (*drop)(awc_call *call);
    /* Gives `copy` a copy of the task, from which it fetches its own awaiter. */
    void (*clone)(awc_call *call, awc_call *copy);
    awc_status (*status)(awc_call *call);
    bool status_tells_pending; /* otherwise only a finished task may be asked */
    bool (*same_task)(awc_call *first, awc_call *second);
    /* Starts consumer number `way`, which ends in awc_call_deliver. */
    void (*consume)(awc_call *call, int way);
    /* Frees the call's handle without touching the task. */
    void (*forget)(awc_call *call);

    /* The calling thread's async local (0 when unset) and synchronization context. */
    int64_t (*context_get)(const awc_subject *subject);
    void (*context_set)(const awc_subject *subject, int64_t value);
    void (*context_suppress)(const awc_subject *subject, bool suppressed);
    awc_sync *(*sync_swap)(const awc_subject *subject, awc_sync *sync);
    /* AWC_PLATFORM_TASKS: runs `work` now, with a TaskScheduler current that posts to `sync`. */
    void (*run_in_scheduler)(awc_sync *sync, awc_continuation work);

    /* Bytes allocated on this thread so far, without those of the kit and its probes. */
    int64_t (*allocated_bytes)(void);
    /* AWC_COUNTED: bytes allocated and not yet freed, on all threads. */
    int64_t (*live_bytes)(void);
    /* With `live_bytes`: notes in the observation where a block is allocated that `leak`, which
     * is run twice, leaves behind. */
    void (*locate_leak)(awc_test *t, void (*leak)(awc_test *t));
    /* AWC_COLLECTED: a full collection, with finalizers. */
    void (*collect)(void);
    bool (*holds)(awc_call *call, awc_held what);
    /* AWC_COLLECTED: lets go of a continuation that will never be run. */
    void (*discard)(awc_continuation continuation);

    /* Runs what is ready in the subject's event loop. True if it ran anything or has to be
     * called again. */
    bool (*pump)(const awc_subject *subject);
    /* Optional. Each further real thread of the kit's calls this before it reaches the subject. */
    void (*enter_thread)(void);
    /* Optional. Runs as a case, after a failure, and concludes that the subject cannot be driven
     * if it only lacks an adapter. */
    void (*find_obstacle)(awc_test *t);
    /* Optional. `progress` changes whenever the runtime finishes a piece of work. */
    awc_activity (*activity)(int64_t *progress);
    /* Optional. True for a thread of the runtime itself whose timed waits wake no method. */
    bool (*is_runtime_thread)(int thread_id);
} awc_subject_ops;

enum {
    AWC_MAX_MEMBERS = 40
};

/* Overloads may share a name, so the place of each is named by its index. */
#define AWC_OVERLOAD_PLACE "overload-%zu"

/* Where a member is written: one that spec/README.md lists, an overload or a consumer. */
typedef struct awc_member_place {
    const char *name; /* such as "SetResult"; NULL in an unused entry */
    const char *file; /* or NULL */
    int line;
    uint64_t address; /* as in awc_location */
} awc_member_place;

struct awc_subject {
    const char *name;
    const char *file; /* where it is declared, or NULL */
    int line;
    awc_member_place members[AWC_MAX_MEMBERS];
    awc_standing standing;
    const char *standing_reason;
    awc_role role;
    const awc_overload *overloads;
    size_t overload_count;
    unsigned extra_variants; /* of a scenario: how many more sets of arguments it may have */
    uint32_t features;
    uint32_t result_types; /* a bit for each awc_result_type that it can carry */
    /* NULL, or a sentence that names the member. */
    const char *shape_faults[AWC_SHAPE_COUNT];
    const char *const *consumers; /* names of the extra ways to consume */
    int consumer_count;
    const char *fire_and_forget_reason; /* a clause that says why it is taken for that, or NULL */
    /* For code that the kit prints: its language, such as "C"; what an async method returns, if
     * that is not `name`; and the attribute that gives it this builder. The last two may be NULL.
     */
    const char *language, *return_type, *method_attribute;
    const awc_subject *twin;
    const awc_coroutine *coroutine; /* with AWC_COROUTINE */
    const awc_subject_ops *ops;
    void *host_data;
};

/* A C++ frame is never copied, so a class machine is the only kind that it has. */
static inline awc_form awc_first_machine(const awc_subject *subject)
{
    return subject->features & AWC_COROUTINE ? AWC_FORM_CLASS : AWC_FORM_STRUCT;
}

/* The subjects of one artefact. `error` is set, to one line, if it could not be loaded. */
typedef struct awc_catalog {
    const awc_subject *subjects;
    size_t count;
    const char *error;
} awc_catalog;

#endif
