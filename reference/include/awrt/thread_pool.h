/* The thread pool: one running worker a processor, and more while some of them are blocked. */
#ifndef AWRT_THREAD_POOL_H
#define AWRT_THREAD_POOL_H

#include "platform.h"

AWRT_BEGIN_C

enum {
    AWRT_MAX_WORKERS = 512
};

/* Runs `work` on a worker, with no context. If there is no memory to queue it in, or no thread can
 * be started, it runs here instead. */
void awrt_pool_queue(awc_continuation work);

/* Brackets a blocking call, so that another worker takes over at once. The pool notices one that is
 * not bracketed after some tens of milliseconds. It does nothing on other threads. */
void awrt_pool_set_blocked(bool blocked);

bool awrt_pool_is_worker(void);
size_t awrt_pool_worker_count(void);

AWRT_END_C

#endif
