#include "trace.h"

AWRT_TASK(bool_task, bool, AWRT_PLAIN)

enum {
    ROW_COUNT = 3
};

typedef struct rows {
    int *cursor; /* of the query, while that is open */
    int current;
    bool ended;
} rows;

static int *open_query(void)
{
    static int position;
    say("the query runs");
    position = 0;
    return &position;
}

AWC_ASYNC(bool_task, move_next, AWC_PARAMS((rows *, list)), AWC_NO_AWAITS, AWC_NO_LOCALS)
{
#if FIXED
    if (self->list->ended)
        AWC_RETURN(false);
#endif
    if (!self->list->cursor)
        self->list->cursor = open_query();
    self->list->current = ++*self->list->cursor;
    AWC_RETURN(self->list->current <= ROW_COUNT);
}
AWC_END_ASYNC

static void dispose(rows *list)
{
    say("the enumerator is disposed of");
    list->cursor = NULL;
#if FIXED
    list->ended = true;
#endif
}

static bool read_row(rows *list)
{
    bool has_row = false;
    awc_error_release(bool_task_wait(move_next(list), &has_row));
    if (has_row)
        say("MoveNextAsync gives row %d", list->current);
    else
        say("MoveNextAsync gives false");
    return has_row;
}

int main(void)
{
    rows list = {0};
    read_row(&list);
    read_row(&list);
    dispose(&list);
    if (read_row(&list))
        return wrong("The sequence started again after its end.");
    return right("The sequence stayed ended.");
}
