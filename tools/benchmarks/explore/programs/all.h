/* The programs that both tools search. The includer defines the types and operations in capitals.
 * A program NAME has a state of that name, and the functions NAME_before, NAME_thread and
 * NAME_after. With RACY set to 1, each has a data race.
 *
 * Each size is the least at which Relacy needs 10 ms. None was chosen by awaitcheck's time. */
#ifndef RACY
#define RACY 0
#endif
#define UNLESS_RACY(order) (RACY ? RELAXED : (order))

#include "counters.h"
#include "locks.h"
#include "rings.h"
#include "stack.h"
#include "tasks.h"
#include "word.h"

/* Name, threads and size. In the first five, the threads share all their state. */
#define EACH_PROGRAM(X)                                                                            \
    X(counter, 2, 8)                                                                               \
    X(locked_queue, 3, 2)                                                                          \
    X(ring, 2, 4)                                                                                  \
    X(stack, 2, 2)                                                                                 \
    X(word, 2, 5)                                                                                  \
    X(counter_tree, 4, 2)                                                                          \
    X(locked_tasks, 3, 2)                                                                          \
    X(pipeline, 3, 2)                                                                              \
    X(striped_table, 3, 2)                                                                         \
    X(tasks, 3, 3)
