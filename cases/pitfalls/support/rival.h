/* A second thread that takes over at a marked line, so that a race goes the same way every time. */
#ifndef AWC_PITFALL_RIVAL_H
#define AWC_PITFALL_RIVAL_H

#include "trace.h"

#include <semaphore.h>

static struct {
    void (*work)(void); /* what it does when it takes over */
    bool started;
    pthread_t thread;
    sem_t stopped;
    pthread_mutex_t *wanted;
} rival;

static _Thread_local pthread_mutex_t *held_lock;

static inline void *rival_main(void *unused)
{
    (void)unused;
    rival.work();
    sem_post(&rival.stopped);
    return NULL;
}

/* The first call runs the rival until it has ended, or has to wait for a lock. */
static inline void rival_may_run_here(void)
{
    if (rival.started)
        return;
    rival.started = true;
    say("► another thread takes over");
    if (sem_init(&rival.stopped, 0, 0) != 0 ||
        pthread_create(&rival.thread, NULL, rival_main, NULL) != 0)
        abort();
    while (sem_wait(&rival.stopped) != 0)
        continue;
    say("► the first thread goes on");
}

/* An ordinary lock and unlock, which keep track of who holds it and who waits. */
static inline void lock_watched(pthread_mutex_t *lock)
{
    if (pthread_mutex_trylock(lock) != 0) {
        say("the thread waits for the lock");
        rival.wanted = lock;
        sem_post(&rival.stopped);
        pthread_mutex_lock(lock);
    }
    held_lock = lock;
}

static inline void unlock_watched(pthread_mutex_t *lock)
{
    held_lock = NULL;
    pthread_mutex_unlock(lock);
}

/* Removes the callback, or waits for the rival if that is running it. A deadlock ends the
 * program. */
static inline void dispose_watched(awrt_token *token, awrt_registration *registration)
{
    say("the thread disposes of the registration");
    if (awrt_token_unregister(token, registration))
        return;
    if (held_lock && held_lock == rival.wanted)
        exit(wrong("Deadlock: the thread waits for the callback, which waits for its lock."));
    pthread_join(rival.thread, NULL);
}

#endif
