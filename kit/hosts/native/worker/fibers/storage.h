/* Each fiber borrows the thread pointer of a real thread that sleeps. That gives it its own
 * thread-locals, errno and pthread_self, at their own addresses, whatever model the code uses. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_STORAGE_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_STORAGE_H

#include <pthread.h>
#include <stdbool.h>

typedef struct awc_storage {
    void *thread_pointer; /* NULL until a thread lends it */
    pthread_t handle;
    pid_t thread_id;
    bool is_watched;   /* the race detector knows that it is lent */
    unsigned last_use; /* the number of a schedule */
} awc_storage;

/* Describes the calling thread. */
void awc_storage_lend(awc_storage *storage);
/* Returns once some thread has done that. */
void awc_storage_await(const awc_storage *storage);
/* Starts a thread that does nothing else, unless there is one. False if that fails. */
bool awc_storage_borrow(awc_storage *storage);

#endif
