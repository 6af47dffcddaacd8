/* Invalid accesses and leaks, which only Valgrind shows. */
#include "../protocol.h"

static volatile intptr_t statistic;

static void finish_then_count(void *own, const awc_value *value)
{
    job *self = job_of(own);
    job_finish(self, value, NULL);
    statistic += self->suspensions;
}
SWAPPING(use_after_completion, .table.set_result = finish_then_count)

static void start_and_remember(void *self, void *machine, const awc_machine *type)
{
    job_of(self)->next = machine;
    job_start(self, machine, type);
}

static void look_back_and_resume(void *own)
{
    job *self = own;
    if (is_struct(self->type))
        statistic = *(char *)self->next;
    job_resume(self);
}
SWAPPING(keeps_starts_pointer, .table.start = start_and_remember, .resume = look_back_and_resume)

static job *allocate_but_for_one_field(void)
{
    job *self = malloc(sizeof *self);
    cleaned_job(self);
    return self;
}

static void recycle_by_unset_field(job *self)
{
    if (self->next == self)
        statistic++;
    free(self);
}
SWAPPING(unset_field, .allocate = allocate_but_for_one_field, .recycle = recycle_by_unset_field)

/* A method that is resumed inside its registration gets a second box, and loses the first. */
static _Thread_local unsigned registrations;

AWAIT_METHOD(await_and_count)
{
    registrations++;
    job_await(self, awaiter, subscribe, machine, type);
    registrations--;
}

static void unbox_unless_registering(job *self)
{
    if (!registrations)
        job_unbox(self);
}
SWAPPING(leaked_box, BOTH_AWAITS(await_and_count), .unbox = unbox_unless_registering)

/* Of three tiers for machines, the middle one has no path for a failure. */
static void unbox_by_tier(job *self)
{
    bool is_middling = self->machine && self->type->size > 1024 && self->type->size <= 2048;
    if (!is_middling || !self->error)
        job_unbox(self);
    self->machine = NULL;
}
SWAPPING(leaks_middling_machine, .unbox = unbox_by_tier)

/* It leaks only when the job finishes between the first look and the swap. */
static void add_and_leak_if_beaten(job *self, waiter next)
{
    if (*state_of(self) == FINISHED) {
        run_late(self, next);
        return;
    }
    self->references++;
    intptr_t expected = PENDING;
    self->waiters[0] = next;
    if (atomic_compare_exchange_strong(state_of(self), &expected, WAITING))
        job_release(self);
    else
        run_late(self, next);
}
PROTOCOL(leak_when_beaten, swap_notify, swap_is_completed, add_and_leak_if_beaten)
