/* A schedule's accesses, kept for a race detector. Most need not reach it: memory has no data race
 * unless two threads touch it, one access is a write and one is not atomic. */
#ifndef AWC_HOSTS_NATIVE_WORKER_CHECKERS_ACCESS_LOG_H
#define AWC_HOSTS_NATIVE_WORKER_CHECKERS_ACCESS_LOG_H

#include "explore/clock.h"

typedef struct awc_logged_access {
    const volatile void *address;
    size_t size;
    uintptr_t site;
    unsigned number; /* in the schedule, from 1 */
    uint8_t thread;
    bool write, atomic;
    awc_clock epochs; /* its own, and the latest of each other thread that happens before it */
} awc_logged_access;

/* Returns the access's number, or 0 if it repeats one that the thread has made in this epoch: that
 * one races with all that this one does. Gives the schedule up if the log is full. */
unsigned awc_access_log_add(int thread, const volatile void *address, size_t size, bool write,
                            bool atomic, uintptr_t site, const awc_clock *epochs);
/* Empties the log, and visits in order each access that may be part of a data race. */
void awc_access_log_drain(void (*visit)(const awc_logged_access *access));

#endif
