/* Runs every scenario in one process, or those whose names begin with the argument. The planted
 * ones, which show that a tool can fail, run only when they are named. */
#include "scenario.h"

static struct {
    const char *name;
    void (*body)(void);
} scenarios[128];
static size_t scenario_count;

void scenario_add(const char *name, void (*body)(void))
{
    CHECK(scenario_count < sizeof scenarios / sizeof *scenarios);
    scenarios[scenario_count].name = name;
    scenarios[scenario_count++].body = body;
}

static bool begins_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

int main(int argc, char **argv)
{
    int ran = 0;
    for (size_t i = 0; i < scenario_count; i++) {
        const char *name = scenarios[i].name;
        if (argc > 1 ? begins_with(name, argv[1]) : !begins_with(name, "planted/")) {
            puts(name);
            (void)fflush(stdout);
            scenario_run(scenarios[i].body);
            ran++;
        }
    }
    return ran > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void write_unguarded(int index, void *shared)
{
    *(volatile int *)shared = index;
}

SCENARIO(planted, race)
{
    int shared = 0;
    on_threads(2, write_unguarded, &shared);
}

/* A thread's first task is never from its cache, so this misuses the second. */
SCENARIO(planted, use_after_free)
{
    use_default_allocator();
    int_task_source_drop(int_task_source_create(AWRT_CONTINUE_INLINE));
    int_task_source source = int_task_source_create(AWRT_CONTINUE_INLINE);
    int_task task = int_task_source_task(source);
    int_task_source_drop(source);
    int_task_drop(task);
    CHECK(int_task_is_completed(&task));
}

static void lose_memory(int index, void *unused)
{
    (void)unused;
    static void *volatile lost;
    for (int i = 0; i < 8; i++)
        lost = malloc(64 + (size_t)index);
    CHECK(lost);
}

SCENARIO(planted, leak)
{
    on_threads(1, lose_memory, NULL);
}

SCENARIO(planted, overflow)
{
    volatile int largest = INT32_MAX;
    largest = largest + 1;
}
