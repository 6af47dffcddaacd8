/* What the plugin and its libraries import, and the hooks that take its place. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_IMAGE_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_IMAGE_H

#include "hosts/native/worker/fibers/modules.h"

typedef struct awc_image {
    uintptr_t base, end; /* a site is an offset from `base` */

    bool instrumented;
    bool hides_weak_swaps;
    bool has_fences;
    bool has_raw_system_calls;
    /* These are about its libraries too. */
    bool has_libraries; /* of the kind AWC_CODE_LIBRARY */
    bool has_cxx_runtime;
    bool can_hold_resources; /* threads or descriptors */
    const char *unhooked;    /* NULL, or why some of the code has no hooks, as a clause */
} awc_image;

extern __attribute__((visibility("hidden"))) awc_image awc_plugin_image;

/* These bracket the loading of the plugin. Its heap and its threads are taken over before any
 * constructor runs. */
void awc_image_expect(const char *path);
void awc_image_loaded(void);
/* Points the other imports at the hooks, or back. */
void awc_image_redirect(bool to_hooks);

static inline bool awc_image_contains(uintptr_t address)
{
    return address >= awc_plugin_image.base && address < awc_plugin_image.end;
}

#endif
