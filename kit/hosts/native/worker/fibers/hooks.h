/* What the files of the fiber back end share. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_HOOKS_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_HOOKS_H

#include "explore/memory_model.h"
#include "hosts/native/worker/fibers/fibers.h"
#include "hosts/native/worker/fibers/image.h"

enum {
    AWC_FIBER_STACK_SIZE = 1 << 20
};

typedef struct awc_fiber_state {
    awc_fiber_options options;
    bool active; /* a schedule is running */
    char *stacks;
    uintptr_t own_stack; /* the bottom of the running fiber's */
    uintptr_t last_site;
    awc_event *unfinished_event; /* a write whose value is not known yet */
} awc_fiber_state;

extern __attribute__((visibility("hidden"))) awc_fiber_state awc_fibers;

/* In a hook: the call in the plugin. After a tail call that is where the plugin last was. */
#define AWC_SITE awc_enter_hook((uintptr_t)__builtin_return_address(0) - 1)

void awc_finish_event(void);

static inline uintptr_t awc_enter_hook(uintptr_t caller)
{
    if (awc_fibers.unfinished_event)
        awc_finish_event();
    if (awc_image_contains(caller))
        awc_fibers.last_site = caller - awc_plugin_image.base;
    return awc_fibers.last_site;
}

/* Tables of what stands in for an import. Each ends at a NULL name. */
typedef struct awc_hook {
    const char *name;
    void (*function)(void);
} awc_hook;

#define AWC_HOOK(name, function)                                                                   \
    {                                                                                              \
        (name), (void (*)(void))(function)                                                         \
    }

extern const awc_hook awc_access_hooks[], awc_atomic_hooks[], awc_heap_hooks[], awc_key_hooks[],
    awc_thread_hooks[];
/* True for a function of the C library that neither synchronises nor allocates. */
bool awc_import_is_harmless(const char *name);
/* A function that gives the exploration up, naming the import. */
void (*awc_import_trap(const char *name))(void);

/* access_hooks.c */

/* A whole plain access, up to the moment when it is made. */
void awc_plain_access(const volatile void *address, size_t size, bool write, uintptr_t site);
/* The part of any access that follows its scheduling point. */
void awc_touch(const volatile void *address, size_t size, bool write, bool atomic, uintptr_t site);

/* atomic_hooks.c */

void awc_forget_announced_swap(int thread);

/* heap.c */

typedef struct awc_block {
    char *begin;
    size_t size;
    uintptr_t allocated_at, freed_at; /* sites; 0 if it was not, in this schedule */
    int freed_by;
    bool reached;
} awc_block;

/* The block around the address, if this schedule has allocated or freed it. */
awc_block *awc_block_at(uintptr_t address);
unsigned awc_block_number(const awc_block *block);
/* Frees the schedule's blocks and undoes its writes. */
void awc_heap_roll_back(void);

/* undo.c */

void awc_undo_save(const volatile void *address, size_t size);
void awc_undo_all(void);
void awc_undo_each_range(void (*visit)(const char *begin, size_t size));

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
void awc_each_key_value(void (*visit)(const char *begin, size_t size));

#endif
