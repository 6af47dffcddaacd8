/* A second thread that takes over at a marked line, so that a race goes the same way every time. */
#ifndef AWC_PITFALL_OTHER_THREAD_H
#define AWC_PITFALL_OTHER_THREAD_H

#include "trace.h"

#include <semaphore.h>

static struct {
    void (*work)(void); /* what it does when it takes over */
    bool started;
    pthread_t thread;
    sem_t stopped;
    pthread_mutex_t *wanted;
} other_thread;

static _Thread_local pthread_mutex_t *held_lock;

static inline void *other_thread_main(void *unused)
{
    (void)unused;
    other_thread.work();
    sem_post(&other_thread.stopped);
    return NULL;
}

/* The first call runs the other thread until it has ended, or has to wait for a lock. */
static inline void other_thread_may_run_here(void)
{
    if (other_thread.started)
        return;
    other_thread.started = true;
    say("► another thread takes over");
    if (sem_init(&other_thread.stopped, 0, 0) != 0 ||
        pthread_create(&other_thread.thread, NULL, other_thread_main, NULL) != 0)
        abort();
    while (sem_wait(&other_thread.stopped) != 0)
        continue;
    say("► the first thread goes on");
}

/* An ordinary lock and unlock, which keep track of who holds it and who waits. */
static inline void lock_watched(pthread_mutex_t *lock)
{
    if (pthread_mutex_trylock(lock) != 0) {
        say("the thread waits for the lock");
        other_thread.wanted = lock;
        sem_post(&other_thread.stopped);
        pthread_mutex_lock(lock);
    }
    held_lock = lock;
}

static inline void unlock_watched(pthread_mutex_t *lock)
{
    held_lock = NULL;
    pthread_mutex_unlock(lock);
}

/* Removes the callback, or waits for the other thread if that is running it. A deadlock ends the
 * program. */
static inline void dispose_watched(awrt_token *token, awrt_registration *registration)
{
    say("the thread disposes of the registration");
    if (awrt_token_unregister(token, registration))
        return;
    if (held_lock && held_lock == other_thread.wanted)
        exit(wrong("Deadlock: the thread waits for the callback, which waits for its lock."));
    pthread_join(other_thread.thread, NULL);
}

#endif
