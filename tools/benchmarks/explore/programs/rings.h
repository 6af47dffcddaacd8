/* Ring buffers with one producer and one consumer. A thread tries `size` times, and never waits. */

enum {
    RING_ROOM = 2
};

typedef struct ring {
    ATOMIC produced, consumed;
    PLAIN slots[RING_ROOM];
} ring;

static bool ring_put(ring *self, int produced, int item)
{
    if (produced - LOAD(self->consumed, ACQUIRE) == RING_ROOM)
        return false;
    VALUE(self->slots[produced % RING_ROOM]) = item;
    STORE(self->produced, produced + 1, UNLESS_RACY(RELEASE));
    return true;
}

/* The items are their own numbers. */
static bool ring_take(ring *self, int consumed)
{
    if (LOAD(self->produced, ACQUIRE) == consumed)
        return false;
    CHECK(VALUE(self->slots[consumed % RING_ROOM]) == consumed);
    STORE(self->consumed, consumed + 1, RELEASE);
    return true;
}

static void ring_before(ring *self, int size)
{
    STORE(self->produced, 0, RELAXED);
    STORE(self->consumed, 0, RELAXED);
}

static void ring_thread(ring *self, int thread, int size)
{
    for (int i = 0, count = 0; i < size; i++)
        count += thread == 0 ? ring_put(self, count, count) : ring_take(self, count);
}

static void ring_after(ring *self, int size)
{
    int waiting = LOAD(self->produced, RELAXED) - LOAD(self->consumed, RELAXED);
    CHECK(waiting >= 0 && waiting <= RING_ROOM);
}

/* The middle thread of three moves items from one ring to another. */
typedef struct pipeline {
    ring in, out;
} pipeline;

static void pipeline_before(pipeline *self, int size)
{
    ring_before(&self->in, size);
    ring_before(&self->out, size);
}

static void pipeline_thread(pipeline *self, int thread, int size)
{
    if (thread < 2) {
        ring_thread(thread == 0 ? &self->in : &self->out, thread, size);
        return;
    }
    for (int i = 0, taken = 0, put = 0; i < size; i++) {
        if (taken == put)
            taken += ring_take(&self->in, taken);
        if (taken > put)
            put += ring_put(&self->out, put, put);
    }
}

static void pipeline_after(pipeline *self, int size)
{
    ring_after(&self->in, size);
    ring_after(&self->out, size);
}
