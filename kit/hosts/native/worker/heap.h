/* A malloc that counts, and that scribbles on new and freed blocks so that using either goes wrong
 * the same way every time. */
#ifndef AWC_HOSTS_NATIVE_WORKER_HEAP_H
#define AWC_HOSTS_NATIVE_WORKER_HEAP_H

#include <stdbool.h>
#include <stdint.h>

/* False under a tool that has replaced malloc in its turn. */
bool awc_heap_is_counting(void);
int64_t awc_heap_allocated_bytes(void);
int64_t awc_heap_live_bytes(void);

/* Each may be NULL, is called on any thread, and must not allocate. */
typedef struct awc_heap_watcher {
    void (*allocated)(const void *block), (*freed)(const void *block);
} awc_heap_watcher;

/* NULL ends the watch. */
void awc_heap_watch(const awc_heap_watcher *watcher);

#endif
