/* usage: ours CASE Task|pooled. Prints nanoseconds an item; for fanout, also the bytes that it
 * needs. */
#define _GNU_SOURCE
#include "measure.h"

#include <awrt/awrt.h>

#include <malloc.h>

/* An awaitable that the harness fires by hand. */
typedef struct gate_state {
    awc_continuation waiter;
} gate_state;
typedef gate_state *gate;

static gate_state open_gate, closed_gate;

static inline bool gate_is_completed(gate *awaiter)
{
    return *awaiter == &open_gate;
}

static inline void gate_unsafe_on_completed(void *awaiter, awc_continuation continuation)
{
    (*(gate *)awaiter)->waiter = continuation;
}
#define gate_on_completed gate_unsafe_on_completed

static inline awc_error *gate_get_result(gate *awaiter, void *result)
{
    (void)awaiter;
    (void)result;
    return NULL;
}

AWC_CRITICAL_AWAITER(gate)

static inline void gate_fire(gate fired)
{
    fired->waiter.run(fired->waiter.argument);
}

/* So that the compiler cannot specialise a method for its gate. */
static gate volatile opaque_open = &open_gate, opaque_closed = &closed_gate;

#define CALLER(type, name, callee)                                                                 \
    AWC_ASYNC_AS(NOT_INLINED, AWC_STRUCT_MACHINE, type, name,                                      \
                 AWC_PARAMS((gate, awaited), (int, number)), AWC_AWAITS(type), AWC_NO_LOCALS)      \
    {                                                                                              \
        int result;                                                                                \
        AWC_AWAIT(type, callee(self->awaited, self->number), &result);                             \
        AWC_RETURN(result);                                                                        \
    }                                                                                              \
    AWC_END_ASYNC

#define BATCH_OF(type, name, method, chosen, fire)                                                 \
    static int64_t name(void)                                                                      \
    {                                                                                              \
        int64_t sum = 0;                                                                           \
        gate awaited = (chosen);                                                                   \
        for (int i = 0; i < BATCH; i++) {                                                          \
            type handle = method(awaited, i);                                                      \
            if (fire)                                                                              \
                gate_fire(awaited);                                                                \
            int result;                                                                            \
            if (type##_get_result(&handle, &result))                                               \
                abort();                                                                           \
            sum += result;                                                                         \
        }                                                                                          \
        return sum;                                                                                \
    }

#define CASES(type)                                                                                \
    AWC_ASYNC_AS(NOT_INLINED, AWC_STRUCT_MACHINE, type, type##_leaf,                               \
                 AWC_PARAMS((gate, awaited), (int, number)), AWC_AWAITS(gate), AWC_NO_LOCALS)      \
    {                                                                                              \
        AWC_AWAIT(gate, self->awaited, NULL);                                                      \
        AWC_RETURN(self->number + OFFSET);                                                         \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    CALLER(type, type##_middle, type##_leaf)                                                       \
    CALLER(type, type##_top, type##_middle)                                                        \
    BATCH_OF(type, type##_sync, type##_leaf, opaque_open, false)                                   \
    BATCH_OF(type, type##_suspend, type##_leaf, opaque_closed, true)                               \
    BATCH_OF(type, type##_chain, type##_top, opaque_closed, true)                                  \
                                                                                                   \
    AWC_ASYNC_AS(NOT_INLINED, AWC_STRUCT_MACHINE, type, type##_yielder, AWC_NO_PARAMS,             \
                 AWC_AWAITS(awrt_yield), AWC_LOCALS(int i;))                                       \
    {                                                                                              \
        for (self->i = 0; self->i < BATCH; self->i++) {                                            \
            AWC_AWAIT(awrt_yield, awrt_yield_now(), NULL);                                         \
            total += self->i + OFFSET;                                                             \
        }                                                                                          \
        AWC_RETURN(0);                                                                             \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    static int64_t type##_yield(void)                                                              \
    {                                                                                              \
        total = 0;                                                                                 \
        return type##_wait(type##_yielder(), NULL) ? -1 : total;                                   \
    }                                                                                              \
                                                                                                   \
    static type type##_jobs[BATCH];                                                                \
    AWC_ASYNC_AS(NOT_INLINED, AWC_STRUCT_MACHINE, type, type##_gather, AWC_NO_PARAMS,              \
                 AWC_AWAITS(awrt_task, type), AWC_LOCALS(int i;))                                  \
    {                                                                                              \
        WHEN_ALL_##type;                                                                           \
        for (self->i = 0; self->i < BATCH; self->i++) {                                            \
            int result;                                                                            \
            AWC_AWAIT(type, type##_jobs[self->i], &result);                                        \
            total += result;                                                                       \
        }                                                                                          \
        AWC_RETURN(0);                                                                             \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    static int64_t type##_fanout(void)                                                             \
    {                                                                                              \
        total = 0;                                                                                 \
        for (int i = 0; i < BATCH; i++)                                                            \
            type##_jobs[i] = type##_leaf(&gates[i], i);                                            \
        type all = type##_gather();                                                                \
        if (heap_at_peak)                                                                          \
            *heap_at_peak = heap_in_use() + sizeof gates + sizeof type##_jobs;                     \
        for (int i = 0; i < BATCH; i++)                                                            \
            gate_fire(&gates[i]);                                                                  \
        return type##_get_result(&all, NULL) ? -1 : total;                                         \
    }

/* On both sides, only Tasks have a WhenAll. */
#define WHEN_ALL_task AWC_AWAIT(awrt_task, task_when_all(task_jobs, BATCH), NULL)
#define WHEN_ALL_pooled

static int64_t total;
static gate_state gates[BATCH];
static size_t *heap_at_peak;

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

AWRT_TASK(task, int, AWRT_PLAIN)
AWRT_POOLED_TASK(pooled, int, AWRT_PLAIN)
CASES(task)
CASES(pooled)

static long status_bytes(const char *field)
{
    char line[256];
    long kibibytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        abort();
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, field, strlen(field)) == 0)
            kibibytes = strtol(line + strlen(field), NULL, 10);
    }
    (void)fclose(status);
    return kibibytes * 1024;
}

static void measure_time(int64_t (*batch)(void))
{
    printf("%f\n", fastest_batch(batch));
}

static void measure_time_and_memory(int64_t (*batch)(void))
{
    long resident = status_bytes("VmRSS:");
    double time = fastest_batch(batch);
    long growth = status_bytes("VmHWM:") - resident;

    awrt_shutdown();
    size_t before = heap_in_use(), peak = 0;
    heap_at_peak = &peak;
    batch();
    heap_at_peak = NULL;
    printf("%f %ld %zu\n", time, growth, peak - before);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*measure)(int64_t (*batch)(void));
        int64_t (*task)(void), (*pooled)(void);
    } cases[] = {
        {"sync", measure_time, task_sync, pooled_sync},
        {"suspend", measure_time, task_suspend, pooled_suspend},
        {"chain", measure_time, task_chain, pooled_chain},
        {"yield", measure_time, task_yield, pooled_yield},
        {"fanout", measure_time_and_memory, task_fanout, pooled_fanout},
    };

    start_second_thread();
    for (size_t i = 0; argc == 3 && i < sizeof cases / sizeof *cases; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].measure(strcmp(argv[2], "Task") == 0 ? cases[i].task : cases[i].pooled);
            awrt_shutdown();
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}
