/* Threads that take turns on one kernel thread, since a switch through the kernel costs more than
 * the steps between two of them.
 *
 * To the runtime a thread is a stack and its thread-local storage. So a real thread introduces
 * itself, lends out both and sleeps, and a switch moves the thread pointer with the registers. */
#ifndef AWC_HOSTS_DOTNET_WORKER_CONTROLLER_LENT_THREADS_H
#define AWC_HOSTS_DOTNET_WORKER_CONTROLLER_LENT_THREADS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <ucontext.h>

typedef struct awc_thread_context {
    ucontext_t registers;
    void *thread_pointer;
} awc_thread_context;

typedef struct awc_lent_thread {
    awc_thread_context context;
    pthread_t lender;
    char *stack;
    void (*introduce)(void), (*body)(void);
    atomic_uint state;
} awc_lent_thread;

/* `introduce` runs on the lender. `body` runs from the first switch to it, and never returns. */
bool awc_lend_thread(awc_lent_thread *thread, void (*introduce)(void), void (*body)(void));
/* Has the lender exit, whatever frames the body has. The thread may then be lent again. */
void awc_end_lent_thread(awc_lent_thread *thread);
bool awc_is_lent(const awc_lent_thread *thread);

/* Saves the running thread, lent or not, in `from`. */
void awc_switch_thread(awc_thread_context *from, const awc_thread_context *to);

#endif
