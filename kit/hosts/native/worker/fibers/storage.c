#include "hosts/native/worker/fibers/storage.h"

#include "hosts/native/worker/fibers/context.h"

#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

void awc_storage_lend(awc_storage *storage)
{
    storage->handle = pthread_self();
    storage->thread_id = (pid_t)syscall(SYS_gettid);
    __atomic_store_n(&storage->thread_pointer, awc_thread_pointer(), __ATOMIC_RELEASE);
}

void awc_storage_await(const awc_storage *storage)
{
    while (!__atomic_load_n(&storage->thread_pointer, __ATOMIC_ACQUIRE))
        sched_yield();
}

static void *lend_for_ever(void *storage)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    awc_storage_lend(storage);
    /* Not through a function that a sanitizer intercepts, which would use the storage. */
    for (int never = 0;;)
        syscall(SYS_futex, &never, FUTEX_WAIT_PRIVATE, 0, NULL);
    return NULL;
}

bool awc_storage_borrow(awc_storage *storage)
{
    pthread_t lender;
    if (!storage->thread_pointer && pthread_create(&lender, NULL, lend_for_ever, storage) != 0)
        return false;
    awc_storage_await(storage);
    return true;
}
