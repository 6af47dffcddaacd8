/* Containers behind mutexes. */

enum {
    QUEUE_ROOM = 16,
    STRIPES = 3,
};

/* Two threads add to a queue, and a third takes what it finds. */
typedef struct locked_queue {
    MUTEX mutex;
    PLAIN items[QUEUE_ROOM], first, end, taken;
} locked_queue;

static void locked_queue_before(locked_queue *self, int size)
{
    VALUE(self->first) = 0;
    VALUE(self->end) = 0;
    VALUE(self->taken) = 0;
}

static void locked_queue_thread(locked_queue *self, int thread, int size)
{
    for (int i = 0; i < size; i++) {
        if (RACY && VALUE(self->end) == QUEUE_ROOM)
            return;
        LOCK(self->mutex);
        int first = VALUE(self->first), end = VALUE(self->end);
        if (thread > 0) {
            VALUE(self->items[end]) = 1;
            VALUE(self->end) = end + 1;
        } else if (first < end) {
            VALUE(self->taken) = VALUE(self->taken) + VALUE(self->items[first]);
            VALUE(self->first) = first + 1;
        }
        UNLOCK(self->mutex);
    }
}

static void locked_queue_after(locked_queue *self, int size)
{
    CHECK(VALUE(self->end) == 2 * size && VALUE(self->taken) == VALUE(self->first));
}

/* A table with a lock for each stripe. Each thread counts in two of the three by turns. */
typedef struct striped_table {
    MUTEX mutexes[STRIPES];
    PLAIN counts[STRIPES];
} striped_table;

static void striped_table_before(striped_table *self, int size)
{
    for (int stripe = 0; stripe < STRIPES; stripe++)
        VALUE(self->counts[stripe]) = 0;
}

static void striped_table_thread(striped_table *self, int thread, int size)
{
    for (int i = 0; i < size; i++) {
        int stripe = (thread + i % 2) % STRIPES;
        if (RACY && VALUE(self->counts[(stripe + 1) % STRIPES]) < 0)
            return;
        LOCK(self->mutexes[stripe]);
        VALUE(self->counts[stripe]) = VALUE(self->counts[stripe]) + 1;
        UNLOCK(self->mutexes[stripe]);
    }
}

static void striped_table_after(striped_table *self, int size)
{
    for (int stripe = 0; stripe < STRIPES; stripe++)
        CHECK(VALUE(self->counts[stripe]) == size);
}
