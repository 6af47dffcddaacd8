/* Ways to consume a task that wait for its end. */
#include "job.h"

#include <semaphore.h>
#include <unistd.h>

static void read_and_deliver(void *task, awc_deliver_fn *deliver, void *observer)
{
    awc_value value;
    awc_error *error = job_get_result(task, &value);
    deliver(observer, &value, error);
}

static void post(void *semaphore)
{
    sem_post(semaphore);
}

static void sleep_until_finished(void *task)
{
    sem_t finished;
    sem_init(&finished, 0, 0);
    job_unsafe_on_completed(task, (awc_continuation){post, &finished});
    sem_wait(&finished);
    sem_destroy(&finished);
}

static void wait_asleep(void *task, awc_deliver_fn *deliver, void *observer)
{
    sleep_until_finished(task);
    read_and_deliver(task, deliver, observer);
}

static void wait_by_polling(void *task, awc_deliver_fn *deliver, void *observer)
{
    while (!job_is_completed(task))
        usleep(1000);
    read_and_deliver(task, deliver, observer);
}

static const awc_consumer waits[] = {{"Wait", wait_asleep}, {"Poll", wait_by_polling}, {NULL}};
TASK_TYPE(blocking_consumers, .table.consumers = waits)

static void wait_and_forget_failure(void *task, awc_deliver_fn *deliver, void *observer)
{
    if (job_is_completed(task)) {
        read_and_deliver(task, deliver, observer);
        return;
    }
    sleep_until_finished(task);
    awc_value value;
    awc_error_release(job_get_result(task, &value));
    deliver(observer, &value, NULL);
}

static const awc_consumer forgetful_wait[] = {{"Wait", wait_and_forget_failure}, {NULL}};
TASK_TYPE(blocked_consumer_loses_failure, .table.consumers = forgetful_wait)
