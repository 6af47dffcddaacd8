/* What the files of the native host share. */
#ifndef AWC_HOSTS_NATIVE_WORKER_HOST_H
#define AWC_HOSTS_NATIVE_WORKER_HOST_H

#include "core/coroutine.h"
#include "core/internal.h"

#include <stdalign.h>

enum {
    AWC_MAX_CONSUMERS = 16,
    AWC_MAX_OVERLOADS = 8,
};

/* A subject's `host_data`. */
typedef struct awc_loaded_type {
    awc_task_type table;
    const char *consumer_names[AWC_MAX_CONSUMERS];
    awc_overload overloads[AWC_MAX_OVERLOADS];
    awc_machine machine_types[4]; /* of the methods, sized for this builder */
    awc_machine *sized_types;     /* by size, in words */
    awc_coroutine coroutine;
} awc_loaded_type;

typedef struct awc_counted awc_counted;

/* A call's `handle`. */
typedef struct awc_native_handle {
    awc_counted *outcome; /* the object that the call returned or threw, if any */
    void *source;         /* until something consumes it */
    void *token;
    atomic_bool frame_is_live; /* of a class machine */
    bool owns_task;
    alignas(max_align_t) unsigned char task[];
} awc_native_handle;

extern awc_subject_ops awc_native_ops;
/* The case that is running, for callbacks that are not told. */
extern awc_test *awc_native_test;

static inline const awc_task_type *awc_type_of(const awc_call *call)
{
    return call->subject->host_data;
}

static inline awc_native_handle *awc_handle_of(const awc_call *call)
{
    return call->links->handle;
}

struct awc_scenario_list;
/* The list may be NULL. The second fills in that many subjects, and returns NULL or an error. */
size_t awc_native_count_scenarios(const struct awc_scenario_list *list);
const char *awc_native_describe_scenarios(const struct awc_scenario_list *list,
                                          awc_subject *subjects);
void awc_native_run_scenario(awc_test *t);

/* Runs the plugin's `init`, however often that has run before. Returns NULL, or why it failed. */
const char *awc_native_set_up(const awc_subject *subject);
/* The same for `init_thread`, on a further thread. */
void awc_native_set_up_thread(void);

awc_native_handle *awc_native_new_handle(awc_call *call);
void awc_native_make_source(awc_call *call);
void awc_native_finish_source(awc_call *call, awc_ending ending);
/* Releases the value, unless it is damaged. */
awc_outcome awc_native_take_value(awc_call *call, awc_value value);

/* Fills in those for the table's combinators, and returns how many. */
size_t awc_native_list_overloads(const awc_task_type *type, awc_overload *overloads);
void awc_native_invoke(awc_call *call);

/* Calls the async method, and puts its task in the call's handle. */
void awc_native_call_method(awc_call *call);
/* The same for a call with a `machine_size`. */
void awc_native_call_sized_method(awc_call *call);
size_t awc_native_machine_size(const awc_subject *subject, size_t bytes);
/* Consumes the task. The error, if there is one, is the caller's. */
awc_error *awc_native_read(awc_call *call, awc_outcome *outcome);

/* Forgets the objects of a run that did not clean up, and starts at the first free one. */
void awc_objects_restart(bool forget_all);
/* The caller owns what these give. With a call, it becomes what `holds` looks at. */
awc_error *awc_make_error(awc_call *call, int64_t code);
awc_value awc_make_value(awc_call *call, int64_t number);
bool awc_object_is_held(const awc_counted *object);
/* Each borrows its operand. */
awc_outcome awc_error_outcome(const awc_error *error);
awc_outcome awc_value_outcome(const awc_call *call, const awc_value *value);

#endif
