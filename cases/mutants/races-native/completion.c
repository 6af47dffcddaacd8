/* Races between a job's completion and whoever holds its task. */
#include "protocol.h"

static void add_after_checking(job *self, waiter next)
{
    self->waiters[0] = next;
    if (*state_of(self) == FINISHED)
        run_late(self, next);
    else
        *state_of(self) = WAITING;
}
PROTOCOL(check_then_store, swap_notify, swap_is_completed, add_after_checking)

static void flag_then_value(void *own, const awc_value *value)
{
    job *self = job_of(own);
    bool waits = atomic_exchange(state_of(self), FINISHED) == WAITING;
    self->value = *value;
    job_unbox(self);
    if (waits)
        run_waiter(self);
    job_release(self);
}
SWAPPING(flag_before_value, .table.set_result = flag_then_value)

static bool relaxed_is_completed(void *task)
{
    return atomic_load_explicit(state_of(job_at(task)), memory_order_relaxed) == FINISHED;
}
PROTOCOL(relaxed_publication, swap_notify, relaxed_is_completed, swap_add_waiter)

/* The fence comes before the load that it should follow. */
static bool misfenced_is_completed(void *task)
{
    atomic_thread_fence(memory_order_acquire);
    return relaxed_is_completed(task);
}
PROTOCOL(misplaced_fence, swap_notify, misfenced_is_completed, swap_add_waiter)

/* Right if sequentially consistent, but release and acquire let both sides miss the other. */
static void buffered_notify(job *self)
{
    atomic_store_explicit(&self->done, true, memory_order_release);
    if (atomic_load_explicit(state_of(self), memory_order_acquire) == WAITING &&
        atomic_exchange(state_of(self), FINISHED) == WAITING)
        run_waiter(self);
}

static void buffered_add(job *self, waiter next)
{
    self->references++;
    self->waiters[0] = next;
    atomic_store_explicit(state_of(self), WAITING, memory_order_release);
    if (atomic_load_explicit(&self->done, memory_order_acquire) &&
        atomic_exchange(state_of(self), FINISHED) == WAITING)
        run_late(self, next);
    job_release(self);
}
PROTOCOL(store_buffering, buffered_notify, job_is_completed, buffered_add)

static void plain_notify(job *self)
{
    self->note = FINISHED;
    if (self->waiter_count)
        run_waiter(self);
}

static bool plain_is_completed(void *task)
{
    return job_at(task)->note == FINISHED;
}

static void plain_add(job *self, waiter next)
{
    if (self->note == FINISHED) {
        run_late(self, next);
        return;
    }
    self->waiters[0] = next;
    self->waiter_count = 1;
}
PROTOCOL(plain_fields, plain_notify, plain_is_completed, plain_add)

/* Neither side can miss the other, but both can see it. */
static void unclaimed_notify(job *self)
{
    self->done = true;
    if (*state_of(self) == WAITING)
        run_waiter(self);
}

static void unclaimed_add(job *self, waiter next)
{
    self->references++;
    self->waiters[0] = next;
    *state_of(self) = WAITING;
    if (self->done)
        run_late(self, next);
    job_release(self);
}
PROTOCOL(double_invocation, unclaimed_notify, job_is_completed, unclaimed_add)

/* These two go wrong only when the job finishes between the first look and the lock. */

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void locked_notify(job *self)
{
    pthread_mutex_lock(&mutex);
    bool waits = atomic_exchange(state_of(self), FINISHED) == WAITING;
    pthread_mutex_unlock(&mutex);
    if (waits)
        run_waiter(self);
}

static awc_error *locked_read(void *task, awc_value *value)
{
    pthread_mutex_lock(&mutex);
    awc_error *error = read_outcome(task, value);
    pthread_mutex_unlock(&mutex);
    return error;
}

static void add_or_run_under_lock(job *self, waiter next)
{
    if (*state_of(self) == FINISHED) {
        run_late(self, next);
        return;
    }
    pthread_mutex_lock(&mutex);
    if (*state_of(self) == FINISHED)
        waiter_run(next);
    else
        swap_add_waiter(self, next);
    pthread_mutex_unlock(&mutex);
}
PROTOCOL(lock_around_continuation, locked_notify, swap_is_completed, add_or_run_under_lock,
         .table.get_result = locked_read)

static void spin_on(job *self)
{
    while (atomic_exchange(&self->done, true)) {
    }
}

static void spinning_notify(job *self)
{
    spin_on(self);
    bool waits = atomic_exchange(state_of(self), FINISHED) == WAITING;
    self->done = false;
    if (waits)
        run_waiter(self);
}

static awc_error *spinning_read(void *task, awc_value *value)
{
    spin_on(job_at(task));
    job_at(task)->done = false;
    return read_outcome(task, value);
}

static void add_and_forget_unlock(job *self, waiter next)
{
    if (*state_of(self) != FINISHED)
        spin_on(self);
    if (*state_of(self) == FINISHED) {
        run_late(self, next);
        return;
    }
    swap_add_waiter(self, next);
    self->done = false;
}
PROTOCOL(forgotten_unlock, spinning_notify, swap_is_completed, add_and_forget_unlock,
         .table.get_result = spinning_read)

static void lock_both(pthread_mutex_t *first, pthread_mutex_t *second)
{
    pthread_mutex_lock(first);
    pthread_mutex_lock(second);
    pthread_mutex_unlock(second);
    pthread_mutex_unlock(first);
}

static void notify_in_one_order(job *self)
{
    lock_both(&mutex, &job_lock);
    swap_notify(self);
}

static void add_in_other_order(job *self, waiter next)
{
    lock_both(&job_lock, &mutex);
    swap_add_waiter(self, next);
}
PROTOCOL(lock_order, notify_in_one_order, swap_is_completed, add_in_other_order)

/* The lock orders waiters with the completion, but the slot is picked before it is taken. */
static void add_to_stale_slot(job *self, waiter next)
{
    size_t slot = __atomic_load_n(&self->waiter_count, __ATOMIC_SEQ_CST);
    pthread_mutex_lock(&job_lock);
    bool late = self->done;
    if (!late) {
        self->waiters[slot] = next;
        __atomic_store_n(&self->waiter_count, slot + 1, __ATOMIC_SEQ_CST);
    }
    pthread_mutex_unlock(&job_lock);
    if (late)
        run_late(self, next);
}
SUBSCRIPTIONS(stale_slot, add_to_stale_slot)
TASK_TYPE(waiter_overwritten, .table.on_completed = stale_slot_on_completed,
          .table.unsafe_on_completed = stale_slot_unsafe_on_completed)
