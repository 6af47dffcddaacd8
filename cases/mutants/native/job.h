/* A small correct task type whose every step can be replaced. A mutant replaces one or two. */
#ifndef AWC_MUTANTS_JOB_H
#define AWC_MUTANTS_JOB_H

#include <awaitcheck/plugin.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct job job;

typedef struct waiter {
    awc_continuation continuation;
    awc_sync_context *sync;
    bool flows;
    intptr_t local;
} waiter;

typedef struct design {
    awc_task_type table;
    job *(*allocate)(void);
    void (*recycle)(job *self);
    /* Moves the machine to self->machine, unless it is there already. */
    void (*box)(job *self, void *machine, const awc_machine *type);
    void (*unbox)(job *self);
    void (*capture)(job *self);
    void (*resume)(void *self);
    /* Runs the waiters of a job that has just been given its outcome. */
    void (*notify)(job *self);
    void (*dispatch)(waiter next, bool late);
} design;

enum {
    MAX_WAITERS = 40
};

struct job {
    const design *design;
    atomic_int references; /* the method's, and one for each handle */
    atomic_bool done;
    bool observed;
    awc_value value;
    awc_error *error;
    waiter waiters[MAX_WAITERS];
    size_t waiter_count;

    void *machine;
    const awc_machine *type;
    unsigned suspensions;
    bool flows;
    intptr_t local;
    awc_sync_context *sync; /* the caller's */
    intptr_t note;          /* for a mutant's own use */
    job *next;
};

typedef struct builder {
    const design *design;
    _Atomic(job *) job; /* made on demand, by the caller or by the thread that resumes */
} builder;

typedef struct handle {
    job *job;
    unsigned version; /* for a mutant's own use */
} handle;

extern const awc_host *host;
extern pthread_mutex_t job_lock; /* recursive */
extern _Thread_local intptr_t current_local;
extern _Thread_local awc_sync_context *current_sync;
extern _Thread_local bool flow_is_suppressed;

static inline job *job_at(void *task)
{
    return ((handle *)task)->job;
}

static inline bool has_suspended(void *self)
{
    const job *own = ((builder *)self)->job;
    return own && own->suspensions;
}

static inline bool is_struct(const awc_machine *type)
{
    return type->size > sizeof(void *);
}

job *job_new(const design *kind);
job *job_of(void *self);
void job_release(job *self);
/* Gives the job its outcome and lets go of the method's reference. */
void job_finish(job *self, const awc_value *value, awc_error *error);
/* The two halves of an Await method. */
job *job_suspend(void *self, void *machine, const awc_machine *type);
void job_subscribe(job *self, void *awaiter, awc_subscribe_fn *subscribe);
void job_add_waiter(job *self, waiter next);
void waiter_run(waiter next);
void waiter_queue(waiter next);
/* An error that the kit did not make. */
awc_error *own_error(bool cancelled);

job *job_allocate(void);
void job_recycle(job *self);
void job_box(job *self, void *machine, const awc_machine *type);
void job_unbox(job *self);
void job_capture(job *self);
void job_resume(void *self);
void job_notify(job *self);
void job_dispatch(waiter next, bool late);

void job_start(void *self, void *machine, const awc_machine *type);
awc_await_fn job_await;
void job_set_result(void *self, const awc_value *value);
void job_set_exception(void *self, awc_error *error);
void job_task(void *self, void *task);
bool job_is_completed(void *task);
awc_subscribe_fn job_on_completed, job_unsafe_on_completed;
awc_error *job_get_result(void *task, awc_value *value);
void job_drop(void *task);
void job_clone(void *task, void *copy);
awc_status job_status(void *task);
void job_source_set_result(void *source, const awc_value *value);
void job_source_set_exception(void *source, awc_error *error);

intptr_t job_local_get(void);
void job_local_set(intptr_t value);
void job_suppress_flow(bool suppressed);
awc_sync_context *job_sync_swap(awc_sync_context *context);
const char *job_init(const awc_host *given);

/* A pool for `allocate` and `recycle`, whose jobs keep the memory of their machines. */
job *pool_allocate(void);
void pool_recycle(job *self);
void pool_box(job *self, void *machine, const awc_machine *type);
void pool_unbox(job *self);
#define POOLED                                                                                     \
    .allocate = pool_allocate, .recycle = pool_recycle, .box = pool_box, .unbox = pool_unbox

void add_subject(const design *kind);

#define BUILDER_PART(id)                                                                           \
    .table.builder_size = sizeof(builder), .table.create = id##_create, .table.start = job_start,  \
    .table.await_on_completed = job_await, .table.await_unsafe_on_completed = job_await,           \
    .table.set_result = job_set_result, .table.set_exception = job_set_exception

#define AWAITER_PART                                                                               \
    .table.task_size = sizeof(handle), .table.is_completed = job_is_completed,                     \
    .table.on_completed = job_on_completed, .table.unsafe_on_completed = job_unsafe_on_completed,  \
    .table.get_result = job_get_result, .table.drop = job_drop, .table.clone = job_clone,          \
    .table.status = job_status

#define SUBJECT(id, ...)                                                                           \
    static const design id = {.table.name = #id,                                                   \
                              .table.local_get = job_local_get,                                    \
                              .table.local_set = job_local_set,                                    \
                              .table.suppress_flow = job_suppress_flow,                            \
                              .table.sync_context_swap = job_sync_swap,                            \
                              .table.init = job_init,                                              \
                              .allocate = job_allocate,                                            \
                              .recycle = job_recycle,                                              \
                              .box = job_box,                                                      \
                              .unbox = job_unbox,                                                  \
                              .capture = job_capture,                                              \
                              .resume = job_resume,                                                \
                              .notify = job_notify,                                                \
                              .dispatch = job_dispatch,                                            \
                              __VA_ARGS__};                                                        \
    __attribute__((constructor)) static void id##_add(void)                                        \
    {                                                                                              \
        add_subject(&id);                                                                          \
    }

/* Each of these defines a subject, whose arguments replace members of the correct design. */

#define VOID_TYPE(id, ...)                                                                         \
    static const design id;                                                                        \
    static void id##_create(void *self)                                                            \
    {                                                                                              \
        ((builder *)self)->design = &id;                                                           \
    }                                                                                              \
    SUBJECT(id, BUILDER_PART(id), __VA_ARGS__)

#define TASK_TYPE(id, ...) VOID_TYPE(id, .table.task = job_task, AWAITER_PART, __VA_ARGS__)

#define SOURCE_TYPE(id, ...)                                                                       \
    static const design id;                                                                        \
    __attribute__((unused)) static void *id##_create(void *task)                                   \
    {                                                                                              \
        *(handle *)task = (handle){job_new(&id)};                                                  \
        return job_at(task);                                                                       \
    }                                                                                              \
    SUBJECT(id, AWAITER_PART, .table.source_create = id##_create,                                  \
            .table.source_set_result = job_source_set_result,                                      \
            .table.source_set_exception = job_source_set_exception, __VA_ARGS__)

#define BOTH_AWAITS(function)                                                                      \
    .table.await_on_completed = (function), .table.await_unsafe_on_completed = (function)
#define BOTH_SUBSCRIPTIONS(function)                                                               \
    .table.on_completed = (function), .table.unsafe_on_completed = (function)

/* The head of an Await method, of which a mutant may ignore any parameter. */
#define AWAIT_METHOD(name)                                                                         \
    static void name(void *self, void *awaiter, awc_subscribe_fn *subscribe, void *machine,        \
                     const awc_machine *type)

#endif
