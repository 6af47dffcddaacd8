/* A few threads that share one queue, and a way to know when none of them can go on. */
#ifndef AWC_PITFALL_WORK_QUEUE_H
#define AWC_PITFALL_WORK_QUEUE_H

#include "trace.h"

enum {
    QUEUE_CAPACITY = 64
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    awc_continuation work[QUEUE_CAPACITY];
    size_t queued, taken;
    size_t threads, busy;
    awrt_task *blockers[QUEUE_CAPACITY]; /* what a busy thread is waiting for, or NULL */
    size_t blocks;
} work_queue = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

#define CHANGE_QUEUE(change)                                                                       \
    (pthread_mutex_lock(&work_queue.lock), (change), pthread_cond_broadcast(&work_queue.changed),  \
     pthread_mutex_unlock(&work_queue.lock))

static inline void queue_work(awc_continuation work)
{
    CHANGE_QUEUE(work_queue.work[work_queue.queued++] = work);
}

static inline void post_work(awc_sync_context *context, awc_continuation work)
{
    (void)context;
    queue_work(work);
}

static inline void *run_work(void *context)
{
    awrt_sync_context_swap(context);
    for (;;) {
        pthread_mutex_lock(&work_queue.lock);
        while (work_queue.taken == work_queue.queued)
            pthread_cond_wait(&work_queue.changed, &work_queue.lock);
        awc_continuation next = work_queue.work[work_queue.taken++];
        work_queue.busy++;
        pthread_mutex_unlock(&work_queue.lock);
        next.run(next.argument);
        CHANGE_QUEUE(work_queue.busy--);
    }
    return NULL;
}

/* `context`, which may be NULL, is current on the new thread. */
static inline void add_thread(awc_sync_context *context)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_work, context) != 0)
        abort();
    work_queue.threads++;
}

/* An ordinary blocking wait, of which wait_until_idle is told. */
static inline void block_on(awrt_task task)
{
    size_t slot = 0;
    say("the thread blocks on the task");
    CHANGE_QUEUE(work_queue.blockers[slot = work_queue.blocks++] = &task);
    awrt_promise_wait(task.promise);
    CHANGE_QUEUE(work_queue.blockers[slot] = NULL);
    awrt_task_drop(task);
}

static inline bool is_idle(void)
{
    size_t blocked = 0;
    for (size_t i = 0; i < work_queue.blocks; i++)
        blocked += work_queue.blockers[i] && !awrt_task_is_completed(work_queue.blockers[i]);
    return work_queue.busy == blocked &&
           (work_queue.taken == work_queue.queued || blocked == work_queue.threads);
}

/* Waits until each thread is blocked or has nothing to do. Returns how much is still queued. */
static inline size_t wait_until_idle(void)
{
    pthread_mutex_lock(&work_queue.lock);
    while (!is_idle())
        pthread_cond_wait(&work_queue.changed, &work_queue.lock);
    size_t stranded = work_queue.queued - work_queue.taken;
    pthread_mutex_unlock(&work_queue.lock);
    return stranded;
}

#endif
