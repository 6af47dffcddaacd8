/* The threads' caches and the reserve, over the allocator that a program has by default. */
#include "../src/memory_tools.h"
#include "../src/reserve.h"
#include "scenario.h"

enum {
    LARGEST = AWRT_BLOCK_CLASSES - 1,
    BURST = 10 * AWRT_BLOCKS_KEPT,
};

AWRT_POOLED_TASK(pooled, int, AWRT_PLAIN)

#define ECHO(type)                                                                                 \
    AWC_ASYNC(type, type##_echo, AWC_PARAMS((gate, awaited), (int, number)), AWC_AWAITS(gate),     \
              AWC_NO_LOCALS)                                                                       \
    {                                                                                              \
        AWC_AWAIT(gate, self->awaited, NULL);                                                      \
        AWC_RETURN(self->number);                                                                  \
    }                                                                                              \
    AWC_END_ASYNC

ECHO(int_task)
ECHO(pooled)

SCENARIO(cache, a_block_has_the_smallest_class_that_fits)
{
    for (size_t size = 1; size <= awrt_block_class_size(LARGEST) + 1; size++) {
        size_t size_class = awrt_block_class(size);
        CHECK(awrt_block_class_size(size_class) >= size);
        CHECK(awrt_block_class_size(size_class) >= sizeof(awrt_free_block));
        CHECK(size <= sizeof(awrt_free_block) || awrt_block_class_size(size_class - 1) < size);
    }
}

static bool a_task_is_cached(void)
{
    CHECK(result_of(int_task_echo(NULL, 1)) == 1);
    int_task task = int_task_echo(NULL, 2);
    bool cached = task.promise->home != AWRT_HOME_HEAP;
    CHECK(result_of(task) == 2);
    return cached;
}

SCENARIO(cache, serves_a_task_unless_someone_is_watching_the_allocator)
{
    CHECK(!a_task_is_cached());
    awrt_shutdown();

    use_default_allocator();
    CHECK(a_task_is_cached() == !memory_tool_is_running());
    awrt_set_pooling(false);
    CHECK(!a_task_is_cached());
    awrt_set_pooling(true);
}

static void allocate_then_free(size_t count, awrt_home size_class)
{
    void **blocks = malloc(count * sizeof *blocks);
    CHECK(blocks);
    for (size_t i = 0; i < count; i++)
        CHECK((blocks[i] = awrt_block_from_cache(awrt_block_class_size(size_class)).memory));
    for (size_t i = 0; i < count; i++)
        awrt_block_free(blocks[i], size_class);
    free(blocks);
}

/* Frees them. */
static size_t blocks_in_reserve(awrt_home size_class)
{
    size_t count = 0;
    for (awrt_free_block *block; (block = awrt_reserve_take(size_class));) {
        for (awrt_free_block *next; block; block = next, count++) {
            next = block->next;
            free(block);
        }
    }
    return count;
}

SCENARIO(cache, one_burst_serves_the_next_until_it_is_trimmed)
{
    use_default_allocator();
    for (int i = 0; i < 3; i++)
        allocate_then_free(BURST, 5);
    CHECK(blocks_in_reserve(5) == BURST - AWRT_BLOCKS_KEPT);

    allocate_then_free(BURST, 5);
    awrt_thread_trim();
    CHECK(blocks_in_reserve(5) == 0);
}

SCENARIO(cache, the_reserve_is_bounded_and_makes_way_for_another_size)
{
    use_default_allocator();
    size_t most = AWRT_RESERVE_BYTES / awrt_block_class_size(LARGEST);
    allocate_then_free(most + BURST, LARGEST);
    allocate_then_free(BURST, LARGEST - 1);

    size_t old = blocks_in_reserve(LARGEST), recent = blocks_in_reserve(LARGEST - 1);
    CHECK(old > most - BURST && recent > 0);
    CHECK(old * awrt_block_class_size(LARGEST) + recent * awrt_block_class_size(LARGEST - 1) <=
          AWRT_RESERVE_BYTES);
}

static struct {
    pthread_barrier_t turn;
    awc_continuation waiters[3][BURST];
    pooled tasks[3][BURST];
} ring;

static void start_mine_and_read_the_next(int index, void *unused)
{
    (void)unused;
    int next = (index + 1) % 3;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < BURST; i++)
            ring.tasks[index][i] = pooled_echo(&ring.waiters[index][i], index * BURST + i);
        pthread_barrier_wait(&ring.turn);
        for (int i = 0, result = 0; i < BURST; i++) {
            fire(&ring.waiters[next][i]);
            CHECK(!pooled_get_result(&ring.tasks[next][i], &result) && result == next * BURST + i);
        }
        pthread_barrier_wait(&ring.turn);
    }
}

SCENARIO(cache, threads_share_the_reserve)
{
    use_default_allocator();
    pthread_barrier_init(&ring.turn, NULL, 3);
    on_threads(3, start_mine_and_read_the_next, NULL);
    pthread_barrier_destroy(&ring.turn);
    CHECK(awrt_reserve_empty());
}
