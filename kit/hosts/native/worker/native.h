/* The native host: turns a plugin into subjects. */
#ifndef AWC_HOSTS_NATIVE_WORKER_NATIVE_H
#define AWC_HOSTS_NATIVE_WORKER_NATIVE_H

#include "core/subject.h"

/* Loads the plugin whose path is argv[0]. A subject's host_data is its awc_task_type. */
awc_catalog awc_native_load(int argc, char **argv);

/* Gives the subjects that are loaded afterwards AWC_ALLOCATIONS. */
void awc_native_count_allocations(int64_t (*allocated_bytes)(void), int64_t (*live_bytes)(void),
                                  void (*locate_leak)(awc_test *t, void (*leak)(awc_test *t)));

/* What a plugin gets as its awc_host's `allocate` and `free`, in place of malloc and free. */
void awc_native_use_allocator(void *(*allocate)(size_t size), void (*release)(void *block));

#endif
