/* One thread awaits `size` tasks, while two others each finish half of them. A task's state is
 * atomic, or behind a mutex. */

enum {
    PENDING,
    WAITING,
    FINISHED,
    MOST_TASKS = 4,
};

typedef struct handover {
    PLAIN result, continuation, received;
} handover;

static void run_continuation(handover *self)
{
    int gain = VALUE(self->continuation) * VALUE(self->result);
    VALUE(self->received) = VALUE(self->received) + gain;
}

typedef struct tasks {
    ATOMIC states[MOST_TASKS];
    handover handovers[MOST_TASKS];
} tasks;

static void tasks_before(tasks *self, int size)
{
    for (int i = 0; i < size; i++) {
        STORE(self->states[i], PENDING, RELAXED);
        VALUE(self->handovers[i].received) = 0;
    }
}

static void tasks_thread(tasks *self, int thread, int size)
{
    for (int i = 0; i < size; i++) {
        if (thread == 0) {
            int state = PENDING;
            VALUE(self->handovers[i].continuation) = 1;
            if (LOAD(self->states[i], ACQUIRE) == FINISHED ||
                !COMPARE_EXCHANGE(self->states[i], state, WAITING, ACQ_REL, ACQUIRE))
                run_continuation(&self->handovers[i]);
        } else if (thread == 1 + i % 2) {
            VALUE(self->handovers[i].result) = 1;
            if (EXCHANGE(self->states[i], FINISHED, UNLESS_RACY(ACQ_REL)) == WAITING)
                run_continuation(&self->handovers[i]);
        }
    }
}

static void tasks_after(tasks *self, int size)
{
    for (int i = 0; i < size; i++)
        CHECK(VALUE(self->handovers[i].received) == 1);
}

typedef struct locked_tasks {
    MUTEX mutexes[MOST_TASKS];
    PLAIN states[MOST_TASKS];
    handover handovers[MOST_TASKS];
} locked_tasks;

/* Returns the state before. */
static int advance_under_lock(locked_tasks *self, int task, int state)
{
    LOCK(self->mutexes[task]);
    int before = VALUE(self->states[task]);
    if (state > before)
        VALUE(self->states[task]) = state;
    UNLOCK(self->mutexes[task]);
    return before;
}

static void locked_tasks_before(locked_tasks *self, int size)
{
    for (int i = 0; i < size; i++) {
        VALUE(self->states[i]) = PENDING;
        VALUE(self->handovers[i].received) = 0;
    }
}

static void locked_tasks_thread(locked_tasks *self, int thread, int size)
{
    for (int i = 0; i < size; i++) {
        if (thread == 0) {
            VALUE(self->handovers[i].continuation) = 1;
            int state = RACY ? VALUE(self->states[i]) : advance_under_lock(self, i, PENDING);
            if (state == FINISHED || advance_under_lock(self, i, WAITING) == FINISHED)
                run_continuation(&self->handovers[i]);
        } else if (thread == 1 + i % 2) {
            VALUE(self->handovers[i].result) = 1;
            if (advance_under_lock(self, i, FINISHED) == WAITING)
                run_continuation(&self->handovers[i]);
        }
    }
}

static void locked_tasks_after(locked_tasks *self, int size)
{
    for (int i = 0; i < size; i++)
        CHECK(VALUE(self->handovers[i].received) == 1);
}
