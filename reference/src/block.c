#include "memory_tools.h"
#include "reserve.h"

#include <awrt/context.h>
#include <awrt/value_task.h>

#include <pthread.h>

_Thread_local awrt_block_cache awrt_cache;
_Thread_local awrt_storage *awrt_offered_storage;

static atomic_bool pooling = true;

static pthread_once_t exit_key_once = PTHREAD_ONCE_INIT;
static pthread_key_t exit_key;
static atomic_bool have_exit_key;
static _Thread_local bool trims_at_exit;

static bool allocator_is_malloc(void)
{
    return awrt_platform.allocate == malloc && awrt_platform.free == free;
}

static void close_cache(void)
{
    /* The hooks may have changed since this thread last had a task. */
    void (*free_block)(void *) = awrt_cache.stands_in_for ? free : awrt_platform.free;
    for (int size_class = 0; size_class < AWRT_BLOCK_CLASSES; size_class++) {
        while (awrt_cache.free[size_class])
            free_block(awrt_block_cache_take((awrt_home)size_class));
    }
    awrt_cache.stands_in_for = NULL;
    awrt_cache.room = 0;
}

/* False if this thread may not have a cache. */
static bool open_cache(void)
{
    if (awrt_cache.room > 0)
        return true;
    if (!atomic_load_explicit(&pooling, memory_order_relaxed) || !awrt_thread_trim_at_exit())
        return false;
    awrt_cache.stands_in_for = allocator_is_malloc() && !memory_tool_is_running() ? malloc : NULL;
    awrt_cache.room = AWRT_BLOCKS_KEPT;
    return true;
}

void *awrt_block_allocate_uncached(size_t size)
{
    if (allocator_is_malloc())
        open_cache();
    return awrt_platform.allocate(size);
}

void *awrt_block_allocate_slowly(awrt_home size_class)
{
    size_t size = awrt_block_class_size(size_class);
    if (!allocator_is_malloc() || !open_cache())
        return awrt_platform.allocate(size);

    awrt_cache.free[size_class] = awrt_reserve_take(size_class);
    if (awrt_cache.free[size_class])
        return awrt_block_cache_take(size_class);
    void *memory = malloc(size);
    return memory || !awrt_reserve_empty() ? memory : malloc(size);
}

/* Keeps the newer half of a full list, so that the thread can go either way without the reserve. */
static void make_room(awrt_home size_class)
{
    awrt_free_block **link = &awrt_cache.free[size_class];
    for (size_t room = BATCH_LENGTH; room < AWRT_BLOCKS_KEPT; room++) {
        (*link)->room = room;
        link = &(*link)->next;
    }
    awrt_reserve_put(*link, size_class);
    *link = NULL;
}

static bool cache_block(void *memory, awrt_home size_class)
{
    if (!open_cache())
        return false;
    awrt_free_block *first = awrt_cache.free[size_class];
    if (first && first->room == 0 && allocator_is_malloc())
        make_room(size_class);
    return awrt_block_cache_put(memory, size_class);
}

void awrt_block_free_slowly(void *memory, awrt_home home)
{
    if (home == AWRT_HOME_STORAGE) {
        awrt_storage *storage = (awrt_storage *)memory - 1;
        atomic_store_explicit(&storage->in_use, false, memory_order_release);
    } else if (home == AWRT_HOME_HEAP || !cache_block(memory, home)) {
        awrt_platform.free(memory);
    }
}

void awrt_set_pooling(bool enabled)
{
    atomic_store_explicit(&pooling, enabled, memory_order_relaxed);
    close_cache();
    awrt_reserve_empty();
}

static void trim_thread(void)
{
    close_cache();
    awrt_scope_leave((awrt_ambient){.sync = awrt_current.sync});
}

void awrt_thread_trim(void)
{
    trim_thread();
    awrt_reserve_empty();
}

static void trim_exiting_thread(void *unused)
{
    (void)unused;
    trims_at_exit = false;
    trim_thread();
}

static void create_exit_key(void)
{
    atomic_store(&have_exit_key, pthread_key_create(&exit_key, trim_exiting_thread) == 0);
}

/* A thread that outlives a shared object with the runtime in it must not call back into that. */
__attribute__((destructor)) static void delete_exit_key(void)
{
    if (atomic_exchange_explicit(&have_exit_key, false, memory_order_acquire))
        pthread_key_delete(exit_key);
}

bool awrt_thread_trim_at_exit(void)
{
    if (!trims_at_exit) {
        pthread_once(&exit_key_once, create_exit_key);
        trims_at_exit =
            atomic_load(&have_exit_key) && pthread_setspecific(exit_key, &exit_key) == 0;
    }
    return trims_at_exit;
}
