/* Countdowns, at the end of which the last thread adds up everyone's results. */

/* Every step conflicts with every other, so no order of them can be left out. */
typedef struct counter {
    ATOMIC left;
    PLAIN results[2], total;
} counter;

static void counter_before(counter *self, int size)
{
    STORE(self->left, 2 * size, RELAXED);
}

static void counter_thread(counter *self, int thread, int size)
{
    VALUE(self->results[thread]) = 1;
    for (int i = 0; i < size; i++)
        if (FETCH_ADD(self->left, -1, UNLESS_RACY(ACQ_REL)) == 1)
            VALUE(self->total) = VALUE(self->results[0]) + VALUE(self->results[1]);
}

static void counter_after(counter *self, int size)
{
    CHECK(VALUE(self->total) == 2);
}

/* Two pairs count down apart, and then with each other. */
typedef struct counter_tree {
    counter pairs[2], root;
} counter_tree;

static void counter_tree_before(counter_tree *self, int size)
{
    counter_before(&self->pairs[0], size);
    counter_before(&self->pairs[1], size);
    counter_before(&self->root, 1);
}

static void counter_tree_thread(counter_tree *self, int thread, int size)
{
    counter *pair = &self->pairs[thread / 2];
    VALUE(pair->results[thread % 2]) = 1;
    for (int i = 0; i < size; i++) {
        if (FETCH_ADD(pair->left, -1, UNLESS_RACY(ACQ_REL)) == 1) {
            CHECK(VALUE(pair->results[0]) + VALUE(pair->results[1]) == 2);
            counter_thread(&self->root, thread / 2, 1);
        }
    }
}

static void counter_tree_after(counter_tree *self, int size)
{
    counter_after(&self->root, 1);
}
