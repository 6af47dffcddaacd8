/* Mistakes about who owns a job or a machine, and until when. */
#include "protocol.h"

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

/* The getter readies the job for a waiter, unless it has finished. */
static void task_that_resets(void *own, void *task)
{
    job *self = job_of(own);
    if (*state_of(self) != FINISHED)
        *state_of(self) = PENDING;
    job_task(own, task);
}
SWAPPING(getter_resets_state, .table.task = task_that_resets)

/* Whoever comes last frees it, but the dropper can decide that both are. */
static void drop_by_looking(void *task)
{
    job *self = job_at(task);
    if (*state_of(self) == FINISHED)
        self->references = 1;
    job_release(self);
}
SWAPPING(drop_under_completer, .table.drop = drop_by_looking)

static void drop_relaxed(void *task)
{
    job *self = job_at(task);
    if (atomic_fetch_sub_explicit(&self->references, 1, memory_order_relaxed) != 1)
        return;
    atomic_store_explicit(&self->references, 1, memory_order_relaxed);
    awc_value_release(&self->value);
    self->value.owned = NULL;
    job_release(self);
}
SWAPPING(relaxed_count, .table.drop = drop_relaxed)

/* The method finds its box through its thread. */
static _Thread_local bool has_suspended_here;

static void capture_thread(job *self)
{
    has_suspended_here = true;
    job_capture(self);
}

static void resume_at_home(void *self)
{
    if (has_suspended_here)
        job_resume(self);
}
SWAPPING(bound_to_thread, .capture = capture_thread, .resume = resume_at_home)

/* Of three tiers for machines, the middle one has no path for a failure. */
static void unbox_by_tier(job *self)
{
    bool is_middling = self->machine && self->type->size > 1024 && self->type->size <= 2048;
    if (!is_middling || !self->error)
        job_unbox(self);
    self->machine = NULL;
}
SWAPPING(leaks_middling_machine, .unbox = unbox_by_tier)
