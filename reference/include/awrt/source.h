/* TaskCompletionSource: a task that ordinary code finishes. */
#ifndef AWRT_SOURCE_H
#define AWRT_SOURCE_H

#include "task.h"

AWRT_BEGIN_C

typedef enum awrt_source_mode {
    AWRT_CONTINUE_INLINE, /* the first waiter may run inside the call that finishes the task */
    AWRT_CONTINUE_ASYNCHRONOUSLY,
} awrt_source_mode;

typedef struct awrt_source {
    awrt_promise *promise;
    awrt_source_mode mode;
} awrt_source;

/* Without memory, the source's task has already failed. */
awrt_source awrt_source_create(const awrt_result_type *type, awrt_source_mode mode);
/* Moves in `error`, or `result` if that is NULL. Threads may race: the first call returns true, and
 * the others release what they were given. */
bool awrt_source_finish(awrt_source source, const awrt_result_type *type, const void *result,
                        awc_error *error);
/* An unfinished task fails with EPIPE, so that its waiters are not stranded. */
void awrt_source_drop(awrt_source source);

/* Defines name_source for a type that AWRT_TASK has defined. */
#define AWRT_SOURCE(name)                                                                          \
    typedef struct name##_source {                                                                 \
        awrt_source untyped;                                                                       \
    } name##_source;                                                                               \
    AWRT_INLINE name##_source name##_source_create(awrt_source_mode mode)                          \
    {                                                                                              \
        return AWRT_MAKE(name##_source, awrt_source_create(&name##_result_type, mode));            \
    }                                                                                              \
    /* A new handle each time. */                                                                  \
    AWRT_INLINE name name##_source_task(name##_source source)                                      \
    {                                                                                              \
        return AWRT_MAKE(name, awrt_promise_retain(source.untyped.promise));                       \
    }                                                                                              \
    AWRT_INLINE bool name##_source_set_result(name##_source source, name##_result result)          \
    {                                                                                              \
        return awrt_source_finish(source.untyped, &name##_result_type, &result, NULL);             \
    }                                                                                              \
    AWRT_INLINE bool name##_source_set_exception(name##_source source, awc_error *error)           \
    {                                                                                              \
        if (!error)                                                                                \
            abort();                                                                               \
        return awrt_source_finish(source.untyped, &name##_result_type, NULL, error);               \
    }                                                                                              \
    AWRT_INLINE void name##_source_drop(name##_source source)                                      \
    {                                                                                              \
        awrt_source_drop(source.untyped);                                                          \
    }

AWRT_SOURCE(awrt_task)
AWRT_SOURCE(awrt_index_task)

AWRT_END_C

#endif
