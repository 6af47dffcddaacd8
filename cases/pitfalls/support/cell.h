/* The smallest awaitable: a number, and room for one waiter, which it resumes inline. */
#ifndef AWC_PITFALL_CELL_H
#define AWC_PITFALL_CELL_H

#include "trace.h"

typedef struct cell {
    void (*after_read)(struct cell *self); /* may be NULL */
    bool done;
    int value;
    awc_continuation waiter;
} cell;

static inline void cell_complete(cell *self, int value)
{
    awc_continuation waiter = self->waiter;
    *self = (cell){self->after_read, .done = true, .value = value};
    if (waiter.run)
        waiter.run(waiter.argument);
}

static inline void cell_reset(cell *self)
{
    *self = (cell){.after_read = self->after_read};
}

typedef cell *cell_awaiter;

static inline bool cell_awaiter_is_completed(void *awaiter)
{
    return (*(cell **)awaiter)->done;
}

static inline void cell_awaiter_on_completed(void *awaiter, awc_continuation continuation)
{
    (*(cell **)awaiter)->waiter = continuation;
}

static inline awc_error *cell_awaiter_get_result(void *awaiter, int *result)
{
    cell *self = *(cell **)awaiter;
    if (result)
        *result = self->value;
    if (self->after_read)
        self->after_read(self);
    return NULL;
}

AWC_PLAIN_AWAITER(cell_awaiter)

#endif
