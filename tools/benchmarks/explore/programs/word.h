/* Tasks without a reference count: the flags of one word decide which thread runs the continuation
 * and which frees the task. One thread finishes `size` of them. The other awaits the first, drops
 * the second, and so on. Freeing is a write to every plain field. */

enum {
    IS_DONE = 1,
    HAS_WAITER = 2,
    IS_DROPPED = 4,
    MOST_WORD_TASKS = 16,
};

typedef struct word_task {
    ATOMIC flags;
    PLAIN waiter, outcome, frees;
} word_task;

typedef struct word {
    word_task tasks[MOST_WORD_TASKS];
} word;

static void word_read_and_free(word_task *task)
{
    CHECK(VALUE(task->outcome) == 1);
    VALUE(task->outcome) = 0;
    VALUE(task->waiter) = 0;
    VALUE(task->frees) = VALUE(task->frees) + 1;
}

static void word_finish(word_task *task)
{
    VALUE(task->outcome) = 1;
    int flags = FETCH_OR(task->flags, IS_DONE, UNLESS_RACY(ACQ_REL));
    if (flags & HAS_WAITER)
        CHECK(VALUE(task->waiter) == 1);
    if (flags)
        word_read_and_free(task);
}

static void word_await(word_task *task)
{
    if (!(LOAD(task->flags, ACQUIRE) & IS_DONE)) {
        int none = 0;
        VALUE(task->waiter) = 1;
        if (COMPARE_EXCHANGE(task->flags, none, HAS_WAITER, ACQ_REL, ACQUIRE))
            return;
    }
    word_read_and_free(task);
}

static void word_before(word *self, int size)
{
    for (int i = 0; i < size; i++) {
        STORE(self->tasks[i].flags, 0, RELAXED);
        VALUE(self->tasks[i].frees) = 0;
    }
}

static void word_thread(word *self, int thread, int size)
{
    for (int i = 0; i < size; i++) {
        word_task *task = &self->tasks[i];
        if (thread == 0)
            word_finish(task);
        else if (i % 2 == 0)
            word_await(task);
        else if (FETCH_OR(task->flags, IS_DROPPED, ACQ_REL) & IS_DONE)
            word_read_and_free(task);
    }
}

static void word_after(word *self, int size)
{
    for (int i = 0; i < size; i++)
        CHECK(VALUE(self->tasks[i].frees) == 1);
}
