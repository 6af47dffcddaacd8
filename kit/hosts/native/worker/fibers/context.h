/* Switching stacks and thread-local storage, on x86-64 and aarch64. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_CONTEXT_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_CONTEXT_H

#include <stdint.h>

typedef struct awc_context {
    void *stack_pointer;
    void *thread_pointer; /* which every model of thread-local storage starts from */
} awc_context;

void *awc_thread_pointer(void);
/* Makes the next switch to the context call `entry`, which must not return. */
void awc_context_prepare(awc_context *context, void *stack_top, void (*entry)(void));
void awc_context_switch(awc_context *from, const awc_context *to);

/* These two take the third argument of a signal handler. */
uintptr_t awc_interrupted_address(const void *interrupted);
/* Makes the handler return into a call of `entry` on another stack. */
void awc_divert_interrupted(void *interrupted, void *stack_top, void (*entry)(void));

#endif
