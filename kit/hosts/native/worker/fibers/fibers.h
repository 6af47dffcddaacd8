/* The back end for plugins that were compiled with -fsanitize=thread. Their threads are fibers of
 * one real thread, and their imports are redirected to the scheduler while they are explored. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_FIBERS_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_FIBERS_H

#include "explore/scheduler.h"

/* What a race detector is told. Only accesses that can race are passed on. */
typedef struct awc_watcher {
    /* awc_model_epochs says what happens before it. */
    void (*access)(int thread, const volatile void *address, size_t size, bool write, bool atomic,
                   uintptr_t site);
    /* Everything so far happens before everything from now on. */
    void (*end_schedule)(void);
    /* Called once on each real thread whose storage a fiber borrows. */
    void (*adopt_thread)(void);
    void (*around_exploration)(bool entering);
} awc_watcher;

typedef struct awc_fiber_options {
    /* Stale loads, spurious failures and wake-ups, and addresses that malloc returns again. */
    bool weak_behaviours;
    /* The rest may be NULL. */
    const char *caveat;          /* of every schedule */
    void (*set_up)(void);        /* runs first in every schedule */
    void (*set_up_thread)(void); /* runs first on each further thread that the kit starts */
} awc_fiber_options;

extern const awc_backend awc_fiber_backend;

void awc_fibers_watch(const awc_watcher *watcher);

/* Brackets the use of the back end. Afterwards the plugin's memory is as it was before. False if
 * there is no memory for the stacks. */
bool awc_fibers_enter(const awc_fiber_options *options);
void awc_fibers_leave(void);

/* True if the last schedule started threads of the plugin's own, or left descriptors open. */
bool awc_fibers_hold_resources(void);
/* Lets the threads that the plugin's constructors started run for real. */
void awc_fibers_let_threads_go(void);
/* Once the plugin has had real threads of its own, it cannot be explored in this process. */
bool awc_fibers_have_real_threads(void);

/* Reads the map that awc_symbols_map_standard_code has made, if there is such a file. */
void awc_read_standard_code(const char *path);

/* Set when a schedule fails for touching or freeing a block that has been freed. */
extern bool awc_met_freed_block;
/* Where a block was allocated that the last schedule left unreachable, or 0. */
uintptr_t awc_fibers_find_leak(size_t *size);

/* The plugin must get its memory from these, if not from its own imports. */
void *awc_hooked_malloc(size_t size);
void awc_hooked_free(void *address);

#endif
