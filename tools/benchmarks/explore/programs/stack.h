/* Treiber's stack. Each thread pushes `size` nodes, and then pops as many. */

enum {
    MOST_NODES = 16,
    NO_NODE = -1,
};

typedef struct stack {
    ATOMIC top;
    PLAIN below[MOST_NODES], pops[MOST_NODES];
} stack;

static void stack_push(stack *self, int node)
{
    VALUE(self->pops[node]) = 0;
    int top = LOAD(self->top, RELAXED);
    do
        VALUE(self->below[node]) = top;
    while (!COMPARE_EXCHANGE(self->top, top, node, UNLESS_RACY(RELEASE), RELAXED));
}

static void stack_pop(stack *self)
{
    int top = LOAD(self->top, ACQUIRE), below = NO_NODE;
    do {
        CHECK(top != NO_NODE);
        below = VALUE(self->below[top]);
    } while (!COMPARE_EXCHANGE(self->top, top, below, ACQUIRE, ACQUIRE));
    VALUE(self->pops[top]) = VALUE(self->pops[top]) + 1;
}

static void stack_before(stack *self, int size)
{
    STORE(self->top, NO_NODE, RELAXED);
}

static void stack_thread(stack *self, int thread, int size)
{
    for (int i = 0; i < size; i++)
        stack_push(self, thread * size + i);
    for (int i = 0; i < size; i++)
        stack_pop(self);
}

static void stack_after(stack *self, int size)
{
    for (int node = 0; node < 2 * size; node++)
        CHECK(VALUE(self->pops[node]) == 1);
}
