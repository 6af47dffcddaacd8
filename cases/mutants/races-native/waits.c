/* Races in blocking waits. With CORRECT, only the designs that no checker may accuse. */
#include "../native/blocking_read.h"

static void wait_and_deliver(void *task, awc_deliver_fn *deliver, void *observer)
{
    awc_value value;
    awc_error *error = wait_and_read(task, &value);
    deliver(observer, &value, error);
}

static const awc_consumer waits[] = {{"Wait", wait_and_deliver}, {NULL}};

#ifdef CORRECT

SOURCE_TYPE(blocking_waits, .notify = notify_all, .table.get_result = wait_and_read,
            .table.consumers = waits)

#else

static awc_error *look_then_sleep(void *task, awc_value *value)
{
    while (!job_is_completed(task)) {
        pthread_mutex_lock(&job_lock);
        pthread_cond_wait(&completion, &job_lock);
        pthread_mutex_unlock(&job_lock);
    }
    return job_get_result(task, value);
}
SOURCE_TYPE(sleeps_through_wake_up, .notify = notify_all, .table.get_result = look_then_sleep)

static void notify_one(job *self)
{
    job_notify(self);
    pthread_cond_signal(&completion);
}
SOURCE_TYPE(wakes_one_reader, .notify = notify_one, .table.get_result = wait_and_read)
SOURCE_TYPE(wakes_one_consumer, .notify = notify_one, .table.consumers = waits)

typedef struct event {
    atomic_bool is_set;
    atomic_int sleepers;
} event;

/* The flag lets the reader free the event, in which this has yet to look for sleepers. */
static void set_event(void *argument)
{
    event *self = argument;
    self->is_set = true;
    if (self->sleepers == 0)
        return;
    pthread_mutex_lock(&job_lock);
    pthread_cond_broadcast(&completion);
    pthread_mutex_unlock(&job_lock);
}

static awc_error *wait_for_own_event(void *task, awc_value *value)
{
    if (!job_is_completed(task)) {
        event *finished = calloc(1, sizeof *finished);
        job_unsafe_on_completed(task, (awc_continuation){set_event, finished});
        pthread_mutex_lock(&job_lock);
        finished->sleepers++;
        while (!finished->is_set)
            pthread_cond_wait(&completion, &job_lock);
        pthread_mutex_unlock(&job_lock);
        free(finished);
    }
    return job_get_result(task, value);
}
SOURCE_TYPE(event_freed_under_waker, .table.get_result = wait_for_own_event)

#endif
