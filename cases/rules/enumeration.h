/* One enumeration of a sequence. Its producer is the kit's, and gives what its inputs end in. */
#ifndef AWC_CASES_ENUMERATION_H
#define AWC_CASES_ENUMERATION_H

#include "support.h"

enum {
    MAX_ITEMS = 4
};

/* When the producer gets each item. */
typedef enum timing {
    BEFOREHAND,
    WHILE_ASKED, /* after MoveNextAsync has been called for it */
} timing;

typedef struct enumeration {
    awc_test *test;
    size_t count, finished, moves;
    awc_call *inputs[MAX_ITEMS + 1];
    awc_ending endings[MAX_ITEMS + 1];
    awc_call *token; /* NULL unless it takes one */
    awc_call *enumerator;
} enumeration;

/* Whether it can be made with these traits, and get its items then. */
bool can_enumerate(const awc_subject *subject, uint32_t traits, timing when);
/* After the items the producer fails, unless `last` is a result. */
enumeration *enumeration_new(awc_test *t, size_t items, awc_ending last, uint32_t traits,
                             timing when);
/* Gives the producer its next input, if one is left. */
void enumeration_feed(enumeration *self);
/* Calls MoveNextAsync, feeds the producer if it needs that, and waits. */
awc_call *enumeration_move(enumeration *self);
/* Fails the case unless the move gave what the producer had for it. */
void enumeration_expect(enumeration *self, awc_call *move, size_t index);

#endif
