/* What happens before what in C11, and so which older values a load may return. It allows nothing
 * that C11 forbids: stores take effect in the order in which they run, and a read-modify-write or a
 * seq_cst load always sees the newest. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_MEMORY_MODEL_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_MEMORY_MODEL_H

#include "hosts/native/worker/fibers/hooks.h"

typedef struct awc_atomic {
    volatile void *address;
    size_t size;
    memory_order order;
} awc_atomic;

void awc_model_reset(void);
void awc_model_add_thread(int thread);

/* Each is given what memory holds before the operation. A load returns what it reads. */
awc_word awc_model_load(awc_atomic load, awc_word newest, bool may_be_stale);
void awc_model_store(awc_atomic atomic, awc_word old, awc_word value);
void awc_model_update(awc_atomic update, awc_word old, awc_word value);
void awc_model_fence(memory_order order, bool may_release);
bool awc_model_has_release_fence(void);
/* A plain write, after which the older values are gone. */
void awc_model_overwrite(const volatile void *address, size_t size);

void awc_model_release(const void *object);
void awc_model_acquire(const void *object);

#endif
