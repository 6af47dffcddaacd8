/* A correct `get_result` that waits for the job, and the `notify` that goes with it. */
#ifndef AWC_MUTANTS_BLOCKING_READ_H
#define AWC_MUTANTS_BLOCKING_READ_H

#include "job.h"

static pthread_cond_t completion = PTHREAD_COND_INITIALIZER;

static void notify_all(job *self)
{
    job_notify(self);
    pthread_cond_broadcast(&completion);
}

static awc_error *wait_and_read(void *task, awc_value *value)
{
    pthread_mutex_lock(&job_lock);
    while (!job_is_completed(task))
        pthread_cond_wait(&completion, &job_lock);
    pthread_mutex_unlock(&job_lock);
    return job_get_result(task, value);
}

#endif
