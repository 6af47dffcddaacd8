/* How an operation ends, in numbers that mean the same on every host. */
#ifndef AWC_CORE_OUTCOME_H
#define AWC_CORE_OUTCOME_H

#include <awaitcheck/plugin.h>

/* A host turns a number into a value of the type, and back. 0 is the type's default. */
typedef enum awc_result_type {
    AWC_TYPE_DEFAULT,   /* int, or the first type below that the subject accepts; awc_value in C */
    AWC_TYPE_OBJECT,    /* an object that must keep its identity; an owned awc_object in C */
    AWC_TYPE_WIDE,      /* a 32-byte struct, with the number spread over all of it */
    AWC_TYPE_EXCEPTION, /* an exception returned as data */
    AWC_TYPE_BOOL,
    AWC_TYPE_DECIMAL, /* number / 32 is the digits, number % 32 the scale: 2 is 0.00m */
    AWC_TYPE_DOUBLE,  /* the number is the bits */
    AWC_TYPE_TASK,    /* the number is an awc_call pointer, and the value is that call's task */
    AWC_TYPE_COUNT,
} awc_result_type;

/* In C the first two are plain errors and the others cancellations. */
typedef enum awc_error_kind {
    AWC_ERROR_FAULT,
    AWC_ERROR_AGGREGATE, /* an AggregateException around one fault */
    AWC_ERROR_CANCEL,
    AWC_ERROR_CANCEL_DERIVED,
    AWC_ERROR_CANCEL_WITH_TOKEN,
    AWC_ERROR_KIND_COUNT,
} awc_error_kind;

/* An error's code is `serial * AWC_ERROR_STRIDE + kind`, and never 0. Within a run of a case, one
 * code is one object. */
enum {
    AWC_ERROR_STRIDE = 8
};

typedef enum awc_outcome_kind {
    AWC_NO_OUTCOME,
    AWC_RETURNED,
    AWC_FAULTED,
    AWC_CANCELLED,
} awc_outcome_kind;

typedef struct awc_ending {
    awc_outcome_kind kind;
    int64_t number; /* the value, or the error's code */
} awc_ending;

static inline awc_ending awc_error_ending(int64_t code)
{
    return (awc_ending){code % AWC_ERROR_STRIDE >= AWC_ERROR_CANCEL ? AWC_CANCELLED : AWC_FAULTED,
                        code};
}

enum {
    AWC_VALUE_UNKNOWN = 1,  /* valueless, or GetResult gives a type that the kit cannot read */
    AWC_VALUE_DAMAGED = 2,  /* no number gives this value */
    AWC_KEEPS_ORIGIN = 4,   /* the stack trace names the function that threw */
    AWC_KEEPS_TOKEN = 8,    /* a cancellation that carries the kit's token */
    AWC_VALUE_WRAPPED = 16, /* GetResult gives some other type, which may stand for a failure */
    AWC_IS_TIMEOUT = 32,    /* an error that says so by its type */
};

typedef struct awc_outcome {
    awc_outcome_kind kind;
    uint32_t flags;
    int64_t number;   /* the value, or the error's code; 0 for an error that the kit did not make */
    const char *text; /* of such an error: its type and message, valid until the case ends */
} awc_outcome;

#endif
