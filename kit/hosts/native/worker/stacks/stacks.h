/* Where a plugin that runs on real threads crashes, makes an exception, or allocates what it leaks.
 */
#ifndef AWC_HOSTS_NATIVE_WORKER_STACKS_STACKS_H
#define AWC_HOSTS_NATIVE_WORKER_STACKS_STACKS_H

#include "core/observation.h"

/* Called once the plugin at `path` is loaded. */
void awc_stacks_begin(const char *path);
/* It allocates nothing, so a signal handler or malloc may call it. */
awc_stack awc_take_stack(awc_stack_cause cause);

/* A crash still ends the worker. */
void awc_take_stack_at_crash(void);
/* As in awc_subject_ops. */
void awc_locate_leak(awc_test *t, void (*leak)(awc_test *t));

#endif
