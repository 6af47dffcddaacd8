/* The loaded plugin: where it is, and what it imports. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_IMAGE_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct awc_image {
    uintptr_t base, end; /* a site is an offset from `base` */
    void *data;          /* its writable globals */
    size_t data_size;
    size_t tls_module, tls_size;

    bool instrumented;
    bool hides_weak_swaps;
    bool has_fences;
    bool has_raw_system_calls;
    bool can_start_threads;
    const char *foreign_import; /* a function of some library other than the C library, or NULL */
} awc_image;

extern __attribute__((visibility("hidden"))) awc_image awc_plugin_image;

/* Takes over the heap of a plugin that is loaded already. False if its imports cannot be
 * changed. */
bool awc_image_attach(const char *path);
/* Points the other imports at the hooks, or back. */
void awc_image_redirect(bool to_hooks);

static inline bool awc_image_contains(uintptr_t address)
{
    return address >= awc_plugin_image.base && address < awc_plugin_image.end;
}

#endif
