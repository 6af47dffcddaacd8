/* Races in pools that show at one level only. With CORRECT, the same pools without them. */
#include "protocol.h"

enum {
    CAPACITY = 24
};

static job *slots[CAPACITY];
static atomic_size_t count;

static job *take_top(void)
{
    if (count == 0)
        abort();
    return cleaned_job(slots[--count]);
}

static void put_on_top(job *self)
{
    if (count == CAPACITY)
        abort();
    slots[count++] = self;
}

static job *take(void)
{
    pthread_mutex_lock(&job_lock);
    job *self = count ? take_top() : job_allocate();
    pthread_mutex_unlock(&job_lock);
    return self;
}

static void give_back(job *self)
{
    pthread_mutex_lock(&job_lock);
    (count < CAPACITY ? put_on_top : job_recycle)(self);
    pthread_mutex_unlock(&job_lock);
}

/* A list that is pushed onto without the lock. With one taker at a time it needs no version. */
static job *_Atomic head;

static job *pop_under_lock(void)
{
    pthread_mutex_lock(&job_lock);
    job *top = head;
    while (top && !atomic_compare_exchange_strong(&head, &top, top->next))
        continue;
    pthread_mutex_unlock(&job_lock);
    return top ? cleaned_job(top) : job_allocate();
}

#define POOL(id, allocate_, recycle_)                                                              \
    PROTOCOL_OF(SOURCE_TYPE, id, swap_notify, swap_is_completed, swap_add_waiter,                  \
                .allocate = (allocate_), .recycle = (recycle_))

#ifdef CORRECT

static void push(job *self)
{
    job *top = head;
    do
        self->next = top;
    while (!atomic_compare_exchange_strong(&head, &top, self));
}
POOL(bounded_array, take, give_back)
POOL(retried_push, pop_under_lock, push)

#else

static void push_without_relinking(job *self)
{
    job *top = self->next = head;
    while (!atomic_compare_exchange_strong(&head, &top, self))
        continue;
}
POOL(retried_push_keeps_old_link, pop_under_lock, push_without_relinking)

static job *look_then_take(void)
{
    if (count == 0)
        return job_allocate();
    pthread_mutex_lock(&job_lock);
    job *self = take_top();
    pthread_mutex_unlock(&job_lock);
    return self;
}
POOL(takes_from_empty_pool, look_then_take, give_back)

static void look_then_give_back(job *self)
{
    bool has_room = count < CAPACITY;
    pthread_mutex_lock(&job_lock);
    (has_room ? put_on_top : job_recycle)(self);
    pthread_mutex_unlock(&job_lock);
}
POOL(overruns_nearly_full_pool, take, look_then_give_back)

/* Prefers the block that was used last, and swaps it in without the lock. */
static void replace_top_when_full(job *self)
{
    if (count < CAPACITY) {
        give_back(self);
        return;
    }
    free(__atomic_exchange_n(&slots[CAPACITY - 1], self, __ATOMIC_SEQ_CST));
}
POOL(evicts_from_full_pool, take, replace_top_when_full)

#endif
