/* Runs each thread of a schedule on a stack of its own, and each schedule from the same state. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/context.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <sys/mman.h>

enum {
    GUARD_SIZE = 64 << 10,
    /* Compilers expand some calls of memset and memcpy without instrumenting them, so regions up to
     * this size are saved whole. */
    SMALL_REGION = 16 << 10,
    /* Stacks whose tops are a power of two apart would compete for the same cache sets. */
    STACK_STAGGER = 17 * 64,
};

typedef struct fiber {
    awc_context context;
    awc_storage *storage;
} fiber;

/* From the ELF TLS ABI. */
typedef struct tls_index {
    size_t module, offset;
} tls_index;
void *tls_get_addr(tls_index *index) __asm__("__tls_get_addr");

awc_fiber_state awc_fibers;

static fiber fibers[AWC_MAX_THREADS];
static awc_storage kit_storages[AWC_MAX_THREADS], *next_storage;
static awc_context outside;
static awc_continuation first_body;
static unsigned schedule_number;

static char *stack_of(int thread)
{
    return awc_fibers.stacks + (size_t)thread * AWC_FIBER_STACK_SIZE;
}

static char *top_of(int thread)
{
    return stack_of(thread + 1) - (size_t)(thread + 1) * STACK_STAGGER;
}

const awc_storage *awc_storage_of(int thread)
{
    return fibers[thread].storage;
}

void awc_visit_stack(int thread, awc_range_visitor *visit)
{
    const char *used = fibers[thread].context.stack_pointer;
    visit(used, (size_t)(top_of(thread) - used));
}

static void resume(awc_context *from, int thread)
{
    if (awc_fibers.unfinished_event)
        awc_finish_event();
    awc_fibers.own_stack = (uintptr_t)stack_of(thread);
    awc_fibers.storage = fibers[thread].storage;
    awc_context_switch(from, &fibers[thread].context);
}

static void transfer(int from, int to)
{
    uintptr_t site = awc_fibers.last_site;
    awc_code_kind caller = awc_fibers.caller;
    resume(&fibers[from].context, to);
    awc_fibers.last_site = site;
    awc_fibers.caller = caller;
    if (caller == AWC_CODE_LIBRARY)
        awc_follow_libraries();
}

static void halt(void)
{
    awc_context abandoned = {.thread_pointer = awc_thread_pointer()};
    awc_context_switch(&abandoned, &outside);
}

static void save_whole(void *region, size_t size)
{
    if (size <= SMALL_REGION || awc_needs_snapshot())
        awc_undo_save(region, size);
}

/* False if an earlier thread of this schedule had the same storage. */
static bool move_into_storage(void)
{
    awc_storage *storage = awc_fibers.storage;
    awc_fibers.caller = AWC_CODE_SYSTEM;
    if (storage->last_use == schedule_number)
        return false;
    storage->last_use = schedule_number;
    if (awc_fibers.watcher && !storage->is_watched)
        awc_fibers.watcher->adopt_thread();
    storage->is_watched = true;
    for (const awc_module *module = awc_modules; module < awc_modules + awc_module_count; module++)
        if (module->tls_size)
            save_whole(tls_get_addr(&(tls_index){module->tls_module}), module->tls_size);
    return true;
}

static void begin_thread(void)
{
    bool is_kits = awc_fibers.storage == &kit_storages[awc_sched_current()];
    if (move_into_storage() && is_kits && awc_fibers.options.set_up_thread)
        awc_fibers.options.set_up_thread();
}

static void run_first_thread(void)
{
    move_into_storage();
    awc_heap_begin_schedule();
    if (awc_fibers.options.caveat)
        awc_sched_caveat(awc_fibers.options.caveat);
    bool was_in_order = awc_sched_is_in_order();
    awc_sched_set_in_order(true);
    awc_start_held_threads();
    if (awc_fibers.options.set_up) {
        awc_fibers.options.set_up();
        awc_sched_settle(AWC_GIVES_UP_FIRST);
    }
    awc_sched_set_in_order(was_in_order);
    first_body.run(first_body.argument);
    halt();
}

static void run_other_thread(void)
{
    int self = awc_sched_current();
    transfer(self, awc_sched_thread_main());
}

static void start(int thread)
{
    fiber *started = &fibers[thread];
    started->storage = next_storage ? next_storage : &kit_storages[thread];
    next_storage = NULL;
    if (!awc_storage_borrow(started->storage))
        awc_sched_give_up("the explorer could not start a thread");
    started->context.thread_pointer = started->storage->thread_pointer;
    awc_unpoison(top_of(thread) - STACK_STAGGER, STACK_STAGGER);
    awc_context_prepare(&started->context, top_of(thread),
                        thread ? run_other_thread : run_first_thread);
    awc_forget_announced_swap(thread);
    awc_forget_callbacks(thread);
    awc_forget_callers(thread);
    awc_model_add_thread(thread);
}

int awc_spawn_with_storage(awc_continuation body, awc_storage *storage)
{
    next_storage = storage;
    return awc_sched_spawn(body, true);
}

static void roll_back(void)
{
    awc_roll_back_memory();
    awc_forget_thread_keys();
    awc_close_descriptors();
    awc_restart_random_numbers();
    next_storage = NULL;
}

static void run(awc_continuation body)
{
    roll_back();
    if (awc_module_count && !awc_needs_snapshot())
        save_whole(awc_modules[0].data, awc_modules[0].data_size);
    awc_model_reset(&(awc_model_options){AWC_MEMORY_C11});
    first_body = body;
    schedule_number++;
    start(0);
    awc_fibers.last_site = AWC_UNKNOWN_SITE;
    awc_fibers.active = true;
    resume(&outside, 0);
    if (awc_fibers.watcher)
        awc_fibers.watcher->end_schedule();
    awc_fibers.active = false;
    if (awc_fibers.unfinished_event)
        awc_finish_event();
}

static void locate(uintptr_t site, awc_location *location)
{
    location->address = site;
}

const awc_backend awc_fiber_backend = {
    .run = run,
    .start = start,
    .transfer = transfer,
    .halt = halt,
    .release = awc_model_release,
    .acquire = awc_model_acquire,
    .begin_thread = begin_thread,
    .locate = locate,
};

static bool set_up(void)
{
    char *stacks =
        mmap(NULL, (size_t)AWC_MAX_THREADS * AWC_FIBER_STACK_SIZE, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stacks == MAP_FAILED)
        return false;
    awc_fibers.stacks = stacks;
    awc_fibers.under_memcheck = awc_is_under_memcheck();
    for (int thread = 0; thread < AWC_MAX_THREADS; thread++) {
        mprotect(stack_of(thread), GUARD_SIZE, PROT_NONE);
        awc_declare_stack(stack_of(thread) + GUARD_SIZE, AWC_FIBER_STACK_SIZE - GUARD_SIZE);
    }
    awc_storage_lend(&kit_storages[0]);
    kit_storages[0].is_watched = true;
    outside.thread_pointer = awc_thread_pointer();
    awc_catch_crashes();
    return true;
}

void awc_fibers_watch(const awc_watcher *watcher)
{
    awc_fibers.watcher = watcher;
}

bool awc_fibers_enter(const awc_fiber_options *options)
{
    if (!awc_fibers.stacks && !set_up())
        return false;
    awc_fibers.options = *options;
    awc_set_clock_origins();
    if (awc_fibers.watcher)
        awc_fibers.watcher->around_exploration(true);
    awc_image_redirect(true);
    if (awc_snapshot_take())
        return true;
    awc_fibers_leave();
    return false;
}

bool awc_fibers_hold_resources(void)
{
    return awc_own_thread_count() || awc_descriptor_count();
}

void awc_fibers_leave(void)
{
    roll_back();
    awc_snapshot_drop();
    awc_image_redirect(false);
    if (awc_fibers.watcher)
        awc_fibers.watcher->around_exploration(false);
}
