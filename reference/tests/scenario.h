/* The runtime's tests are built twice: as Criterion tests, and as one plain program for the
 * sanitizers and Valgrind, whose reports Criterion's child processes would hide. */
#ifndef AWRT_TESTS_SCENARIO_H
#define AWRT_TESTS_SCENARIO_H

#include <awrt/awrt.h>

#include <pthread.h>
#include <stdio.h>

/* Runs `body` over a counting allocator, shuts the runtime down, and checks that no block is left
 * and that no failure went unread. */
void scenario_run(void (*body)(void));

#ifdef SCENARIOS_ALONE
void scenario_add(const char *name, void (*body)(void));
#define SCENARIO_ENTRY(suite, name)                                                                \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        scenario_add(#suite "/" #name, name);                                                      \
    }
#else
#include <criterion/criterion.h>
#define SCENARIO_ENTRY(suite, name)                                                                \
    Test(suite, name)                                                                              \
    {                                                                                              \
        scenario_run(name);                                                                        \
    }
#endif

#define SCENARIO(suite, name)                                                                      \
    static void name(void);                                                                        \
    SCENARIO_ENTRY(suite, name)                                                                    \
    static void name(void)

/* For any thread. */
#define CHECK(condition) ((condition) ? (void)0 : scenario_fail(__FILE__, __LINE__, #condition))
_Noreturn void scenario_fail(const char *file, int line, const char *condition);

/* By the calling thread, so far. */
extern _Thread_local size_t allocations;
extern atomic_long live_blocks;
/* The calling thread's allocations fail once `allocations` has reached this. */
extern _Thread_local size_t allocation_limit;
/* Failures that were reported as unobserved or unhandled. A test that expects some zeroes it. */
extern atomic_int stray_errors;

/* For the start of a scenario, whose blocks then go uncounted. */
void use_default_allocator(void);

/* Consumes the error. 0 for NULL. */
int code_of(awc_error *error);
void sleep_milliseconds(long count);
void await_count(atomic_int *counter, int count);
/* Starts a thread for each index, and joins them. */
void on_threads(int count, void (*run)(int index, void *argument), void *argument);

/* An awaitable that a test fires by hand. */
typedef awc_continuation *gate;

static inline bool gate_is_completed(gate *awaiter)
{
    return *awaiter == NULL;
}

static inline void gate_on_completed(void *awaiter, awc_continuation continuation)
{
    **(gate *)awaiter = continuation;
}

static inline awc_error *gate_get_result(gate *awaiter, void *result)
{
    (void)awaiter;
    (void)result;
    return NULL;
}

AWC_PLAIN_AWAITER(gate)

static inline void fire(gate fired)
{
    CHECK(fired->run);
    fired->run(fired->argument);
}

AWRT_TASK(int_task, int, AWRT_PLAIN)
AWRT_SOURCE(int_task)

/* Waits for a task that must succeed. */
static inline int result_of(int_task task)
{
    int result = 0;
    CHECK(code_of(int_task_wait(task, &result)) == 0);
    return result;
}

#endif
