/* What each builder allocates, and results of any type. The kit's rules cover the rest. */
#include "scenario.h"

AWRT_FRAMEWORK_TASK(framework, int, AWRT_PLAIN)
AWRT_VALUE_TASK(value, int, AWRT_PLAIN)
AWRT_POOLED_TASK(pooled, int, AWRT_PLAIN)
AWRT_STORED_TASK(stored, int, AWRT_PLAIN)

static AWRT_STORAGE_OF_SIZE(room, 128);

/* name_cost is what a call allocates that suspends so many times, and fails if `code` is not 0. */
#define COUNTED(type, kind, name)                                                                  \
    AWC_ASYNC_AS(static, kind, type, name##_method,                                                \
                 AWC_PARAMS((gate, awaited), (int, times), (awc_error *, error)),                  \
                 AWC_AWAITS(gate), AWC_LOCALS(int done;))                                          \
    {                                                                                              \
        for (; self->done < self->times; self->done++)                                             \
            AWC_AWAIT(gate, self->awaited, NULL);                                                  \
        if (self->error)                                                                           \
            AWC_THROW(self->error);                                                                \
        AWC_RETURN(1000 + self->done);                                                             \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    static size_t name##_cost(int times, int code)                                                 \
    {                                                                                              \
        awc_continuation waiter = {0};                                                             \
        awc_error *error = code ? AWRT_ERROR(code, "failed") : NULL;                               \
        size_t before = allocations;                                                               \
        type handle = name##_method(&waiter, times, error);                                        \
        for (int i = 0; i < times; i++) {                                                          \
            CHECK(type##_status(handle) == AWC_STATUS_PENDING);                                    \
            fire(&waiter);                                                                         \
        }                                                                                          \
        int result = 0;                                                                            \
        CHECK(code_of(type##_get_result(&handle, &result)) == code);                               \
        CHECK(code || result == 1000 + times);                                                     \
        return allocations - before;                                                               \
    }

COUNTED(int_task, AWC_STRUCT_MACHINE, core)
COUNTED(framework, AWC_STRUCT_MACHINE, framework)
COUNTED(framework, AWC_CLASS_MACHINE, framework_class)
COUNTED(value, AWC_STRUCT_MACHINE, value)
COUNTED(pooled, AWC_STRUCT_MACHINE, pooled)
COUNTED(stored, AWC_STRUCT_MACHINE, stored)

SCENARIO(builders, task_allocates_once)
{
    CHECK(core_cost(0, 0) == 1 && core_cost(1, 0) == 1 && core_cost(50, EIO) == 1);
}

SCENARIO(builders, framework_task_allocates_four_objects)
{
    CHECK(framework_cost(0, 0) == 1 && framework_cost(1, 0) == 4 && framework_cost(50, EIO) == 4);
    CHECK(framework_class_cost(50, 0) == 4);
}

SCENARIO(builders, value_task_allocates_nothing_unless_it_suspends_or_fails)
{
    CHECK(value_cost(0, 0) == 0);
    CHECK(value_cost(0, EIO) == 1 && value_cost(1, 0) == 1 && value_cost(50, 0) == 1);
}

SCENARIO(builders, pooled_task_allocates_nothing_when_warm)
{
    CHECK(pooled_cost(0, 0) == 0 && pooled_cost(1, 0) == 1);
    CHECK(pooled_cost(1, 0) == 0 && pooled_cost(50, EIO) == 0);

    awrt_set_pooling(false);
    CHECK(pooled_cost(1, 0) == 1 && pooled_cost(1, 0) == 1 && live_blocks == 0);
    awrt_set_pooling(true);
}

static void fill_cache(int index, void *unused)
{
    (void)index;
    (void)unused;
    static awc_continuation waiters[2 * AWRT_BLOCKS_KEPT];
    static pooled handles[2 * AWRT_BLOCKS_KEPT];
    for (size_t i = 0; i < 2 * AWRT_BLOCKS_KEPT; i++)
        handles[i] = pooled_method(&waiters[i], 1, NULL);
    for (size_t i = 0; i < 2 * AWRT_BLOCKS_KEPT; i++) {
        pooled_drop(handles[i]);
        fire(&waiters[i]);
    }
    CHECK(live_blocks == AWRT_BLOCKS_KEPT);
}

SCENARIO(builders, a_cache_is_bounded_and_ends_with_its_thread)
{
    on_threads(1, fill_cache, NULL);
    CHECK(live_blocks == 0);
}

SCENARIO(builders, stored_task_never_allocates)
{
    for (int times = 0; times < 3; times++) {
        for (int code = 0; code <= EIO; code += EIO) {
            awrt_storage_offer(&room.head);
            CHECK(stored_cost(times, code) == 0);
        }
    }
}

SCENARIO(builders, storage_that_is_taken_or_too_small_is_left_alone)
{
    AWRT_STORAGE(exact, stored_method);
    awc_continuation waiter = {0};
    awrt_storage_offer(&exact.head);
    stored_drop(stored_method(&waiter, 1, NULL));
    CHECK(awrt_storage_in_use(&exact.head));

    awrt_storage_offer(&exact.head);
    CHECK(stored_cost(1, 0) == 1);
    fire(&waiter);
    CHECK(!awrt_storage_in_use(&exact.head));
    CHECK(stored_cost(1, 0) == 1);

    AWRT_STORAGE_OF_SIZE(small, 1);
    awrt_storage_offer(&small.head);
    CHECK(stored_cost(1, 0) == 1);
}

/* A result that is larger than any machine here, and owns something. */
typedef struct page {
    int *users;
    char text[3000];
} page;

static void page_copy(void *to, const void *from)
{
    *(page *)to = *(const page *)from;
    ++*((page *)to)->users;
}

static void page_release(void *result)
{
    --*((page *)result)->users;
}

#define OWNING(define, type)                                                                       \
    define(type, page, page_copy, page_release)                                                    \
        AWC_ASYNC(type, type##_load, AWC_PARAMS((gate, awaited), (int *, users)),                  \
                  AWC_AWAITS(gate), AWC_NO_LOCALS)                                                 \
    {                                                                                              \
        AWC_AWAIT(gate, self->awaited, NULL);                                                      \
        ++*self->users;                                                                            \
        AWC_RETURN((page){self->users, {[2999] = 'z'}});                                           \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    SCENARIO(results, type##_is_released_once)                                                     \
    {                                                                                              \
        int users = 0;                                                                             \
        awc_continuation waiter = {0};                                                             \
        type##_drop(type##_load(NULL, &users));                                                    \
        type##_drop(type##_load(&waiter, &users));                                                 \
        fire(&waiter);                                                                             \
        CHECK(!type##_wait(type##_load(NULL, &users), NULL) && users == 0);                        \
                                                                                                   \
        page read;                                                                                 \
        type handle = type##_load(&waiter, &users);                                                \
        fire(&waiter);                                                                             \
        CHECK(!type##_get_result(&handle, &read) && read.text[2999] == 'z' && users == 1);         \
    }

OWNING(AWRT_TASK, page_task)
OWNING(AWRT_FRAMEWORK_TASK, page_framework)
OWNING(AWRT_VALUE_TASK, page_value)
OWNING(AWRT_POOLED_TASK, page_pooled)
OWNING(AWRT_STORED_TASK, page_stored)

SCENARIO(results, each_handle_reads_a_copy)
{
    int users = 0;
    page first, second;
    page_task task = page_task_load(NULL, &users);
    CHECK(!page_task_wait(page_task_clone(task), &first) && !page_task_wait(task, &second));
    CHECK(users == 2 && first.text[2999] == 'z' && second.text[2999] == 'z');
}

AWC_ASYNC(awrt_void, forget, AWC_PARAMS((gate, awaited), (awc_error *, error)), AWC_AWAITS(gate),
          AWC_NO_LOCALS)
{
    AWC_AWAIT(gate, self->awaited, NULL);
    if (self->error)
        AWC_THROW(self->error);
}
AWC_END_ASYNC

SCENARIO(builders, async_void_allocates_only_to_suspend)
{
    awc_continuation waiter = {0};
    size_t before = allocations;
    forget(NULL, NULL);
    CHECK(allocations == before);
    forget(&waiter, NULL);
    fire(&waiter);
    CHECK(allocations == before + 1);

    forget(NULL, AWRT_CANCELLED());
    CHECK(atomic_exchange(&stray_errors, 0) == 1);
}
