/* Errors. One object travels from the throw to the last await, so it keeps its origin. */
#ifndef AWRT_ERROR_H
#define AWRT_ERROR_H

#include "platform.h"

#include <errno.h>

AWRT_BEGIN_C

typedef struct awrt_origin {
    const char *file, *function;
    int line;
} awrt_origin;

typedef struct awrt_error {
    awc_error base;
    atomic_uint references;
    int code; /* an errno value, or one of your own */
    const char *message;
    awrt_origin origin;
} awrt_error;

#define AWRT_HERE AWRT_MAKE(awrt_origin, __FILE__, __func__, __LINE__)
/* A new error with a printf message. The code ECANCELED makes it a cancellation. */
#define AWRT_ERROR(code, ...) awrt_error_create(AWRT_HERE, code, __VA_ARGS__)

/* Never NULL: without memory it gives awrt_out_of_memory(). */
__attribute__((format(printf, 3, 4), returns_nonnull)) awc_error *
awrt_error_create(awrt_origin origin, int code, const char *format, ...);

/* The details, or NULL if `error` is NULL or another library made it. */
const awrt_error *awrt_error_details(const awc_error *error);

extern awrt_error awrt_out_of_memory_error;

/* Its code is ENOMEM, and it needs no memory. */
AWRT_INLINE awc_error *awrt_out_of_memory(void)
{
    return &awrt_out_of_memory_error.base;
}

AWRT_END_C

#endif
