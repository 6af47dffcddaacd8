/* What the files of the fiber back end share. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_HOOKS_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_HOOKS_H

#include "explore/memory_model.h"
#include "hosts/native/worker/fibers/fibers.h"
#include "hosts/native/worker/fibers/image.h"
#include "hosts/native/worker/fibers/storage.h"

#include <time.h>

enum {
    AWC_FIBER_STACK_SIZE = 8 << 20, /* as glibc gives a thread */
    AWC_UNKNOWN_SITE = 1,           /* in no function; 0 would mean that nothing has happened */
};

typedef struct awc_fiber_state {
    awc_fiber_options options;
    const awc_watcher *watcher; /* or NULL */
    bool active;                /* a schedule is running */
    bool under_memcheck;
    char *stacks;
    uintptr_t own_stack; /* the bottom of the running fiber's */
    /* These three are the running fiber's too. */
    awc_storage *storage;
    uintptr_t last_site;
    awc_code_kind caller; /* of the latest hook */
    unsigned library_entries;
    awc_event *unfinished_event; /* a write whose value is not known yet */
} awc_fiber_state;

extern __attribute__((visibility("hidden"))) awc_fiber_state awc_fibers;

/* In a hook: the call in the plugin. If the caller is other code, that is where the plugin last
 * was. */
#define AWC_SITE awc_enter_hook((uintptr_t)__builtin_return_address(0) - 1)

void awc_finish_event(void);
void awc_enter_hook_from_elsewhere(uintptr_t caller);

/* callers.c */

typedef struct awc_code_map {
    const uint8_t *bits; /* one for each byte of the plugin */
    size_t size;
} awc_code_map;

extern __attribute__((visibility("hidden"))) awc_code_map awc_standard_code;

static inline bool awc_is_standard_code(uintptr_t site)
{
    return site / 8 < awc_standard_code.size && awc_standard_code.bits[site / 8] >> site % 8 & 1;
}

void awc_push_caller(uintptr_t return_address);
void awc_pop_caller(void);
void awc_forget_callers(int thread);
/* The innermost call on the running thread that is not in such code, or else `site`. */
uintptr_t awc_site_of_caller(uintptr_t site);

static inline uintptr_t awc_enter_hook(uintptr_t caller)
{
    if (awc_fibers.unfinished_event)
        awc_finish_event();
    if (awc_image_contains(caller)) {
        uintptr_t site = caller - awc_plugin_image.base;
        awc_fibers.last_site = awc_is_standard_code(site) ? awc_site_of_caller(site) : site;
        awc_fibers.caller = AWC_CODE_PLUGIN;
    } else {
        awc_enter_hook_from_elsewhere(caller);
    }
    return awc_fibers.last_site;
}

typedef void (*awc_function)(void);
typedef void awc_range_visitor(const char *begin, size_t size);

enum {
    AWC_HOOK_STAYS = 1, /* it is in place outside schedules too */
    AWC_HOOK_IN_PLUGIN_ONLY = 2,
    AWC_HOOK_MAKES_RESOURCE = 4,
};

/* Tables of what stands in for an import. Each ends at a NULL name. */
typedef struct awc_hook {
    const char *name;
    awc_function function;
    unsigned traits;
} awc_hook;

#define AWC_HOOK_WITH(traits, name, function)                                                      \
    {                                                                                              \
        (name), (awc_function)(function), (traits)                                                 \
    }
#define AWC_HOOK(name, function) AWC_HOOK_WITH(0, name, function)

extern const awc_hook awc_access_hooks[], awc_atomic_hooks[], awc_callback_hooks[], awc_cxx_hooks[],
    awc_descriptor_hooks[], awc_heap_hooks[], awc_key_hooks[], awc_lock_hooks[],
    awc_process_hooks[], awc_system_call_hooks[], awc_thread_hooks[], awc_time_hooks[];

/* fibers.c */

/* Starts a daemon. */
int awc_spawn_with_storage(awc_continuation body, awc_storage *storage);
const awc_storage *awc_storage_of(int thread);
/* Of a thread that is not running. */
void awc_visit_stack(int thread, awc_range_visitor *visit);

/* import_kinds.c */

typedef enum awc_import_kind {
    AWC_IMPORT_HARMLESS,
    AWC_IMPORT_COUNTS_REFERENCES, /* it may destroy what other threads have let go of */
    AWC_IMPORT_UNKNOWN,           /* one step */
    AWC_IMPORT_FROM_LIBRARY,      /* one step, which may also synchronise */
    AWC_IMPORT_REFUSED,           /* it ends the exploration */
} awc_import_kind;

/* `provider` is NULL for the C library. */
awc_import_kind awc_import_kind_of(const char *name, const awc_module *provider);

/* library_calls.c and call_stubs.c */

#define AWC_MAX_STUBS 4096

/* What to call in place of `real`; NULL if there are too many. */
awc_function awc_watch_calls(const char *name, awc_import_kind kind, awc_function real);
awc_function awc_call_stub(unsigned number);
__attribute__((visibility("hidden"))) awc_function awc_before_call(unsigned stub,
                                                                   uintptr_t return_address);
/* The running thread goes on in a library's code. */
void awc_follow_libraries(void);
void awc_forget_callbacks(int thread);

/* access_hooks.c */

/* A whole plain access, up to the moment when it is made. */
void awc_plain_access(const volatile void *address, size_t size, bool write, uintptr_t site);
/* The part of any access that follows its scheduling point. */
void awc_touch(const volatile void *address, size_t size, bool write, bool atomic, uintptr_t site);

/* atomic_hooks.c */

void awc_atomic_store(awc_atomic atomic, awc_word value, uintptr_t site);
void awc_forget_announced_swap(int thread);

/* blocks.c */

typedef struct awc_block {
    char *begin;
    size_t size;
    uintptr_t allocated_at, freed_at; /* sites; 0 if it was not, in this schedule */
    int freed_by;
    unsigned number; /* its name in a trace */
    bool is_librarys;
    bool reached;
} awc_block;

/* The block around the address, if this schedule has allocated or freed it. */
awc_block *awc_block_at(uintptr_t address);
awc_block *awc_block_new(size_t alignment, size_t size);
/* Makes a block known that is older than the schedule. */
awc_block *awc_block_from_earlier(void *begin);
/* Those that the schedule has allocated, the oldest first. */
awc_block *awc_new_blocks(unsigned *count);
/* Frees the schedule's blocks and undoes its writes. */
void awc_roll_back_memory(void);
/* Has the memory of the blocks mapped afresh, at the same address, for the next schedule. */
void awc_renew_arena(void);

/* heap.c */

void awc_heap_begin_schedule(void);

/* undo.c */

void awc_undo_save(const volatile void *address, size_t size);
void awc_undo_all(void);
void awc_undo_each_range(awc_range_visitor *visit);

/* snapshot.c */

bool awc_needs_snapshot(void);
/* For a block that is allocated or freed outside a schedule, on any thread. */
void awc_note_early_block(const void *address, bool is_live);
/* False without memory. */
bool awc_snapshot_take(void);
void awc_snapshot_restore(void);
void awc_snapshot_drop(void);
void awc_snapshot_each_range(awc_range_visitor *visit);

/* crash.c */

void awc_catch_crashes(void);

/* describe.c */

typedef struct awc_phrase {
    char text[56];
} awc_phrase;

awc_phrase awc_describe_place(const volatile void *address);
awc_phrase awc_describe_value(awc_word value);
void awc_trace_plain_access(const volatile void *address, size_t size, bool write, uintptr_t site);

/* key_hooks.c */

void awc_forget_thread_keys(void);
void awc_destroy_thread_values(void);
void awc_each_key_value(awc_range_visitor *visit);

/* thread_hooks.c */

void awc_hold_back_new_threads(bool holds);
/* Begins a schedule's list of the plugin's own threads. */
void awc_start_held_threads(void);
unsigned awc_own_thread_count(void);
void awc_each_own_threads_range(awc_range_visitor *visit);

/* time_hooks.c */

void awc_set_clock_origins(void);
struct timespec awc_timespec_of(int64_t nanoseconds);
/* In virtual time. NULL gives AWC_NO_DEADLINE. */
int64_t awc_deadline_at(clockid_t clock, const struct timespec *time);
int64_t awc_deadline_after(const struct timespec *span);
/* Follows awc_sched_listen. False if it timed out. */
bool awc_sleep_until(int64_t deadline, uintptr_t site);
bool awc_wakes_spuriously(uintptr_t site);

/* descriptor_hooks.c */

unsigned awc_descriptor_count(void);
void awc_close_descriptors(void);

/* process_hooks.c */

void awc_restart_random_numbers(void);

#endif
