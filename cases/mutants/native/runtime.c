/* What surrounds the jobs: contexts, the pool, and the plugin's entry. */
#include "job.h"

intptr_t job_local_get(void)
{
    return current_local;
}

void job_local_set(intptr_t value)
{
    current_local = value;
}

void job_suppress_flow(bool suppressed)
{
    flow_is_suppressed = suppressed;
}

awc_sync_context *job_sync_swap(awc_sync_context *context)
{
    awc_sync_context *previous = current_sync;
    current_sync = context;
    return previous;
}

const char *job_init(const awc_host *given)
{
    host = given;
    return NULL;
}

static void count_nothing(awc_object *object)
{
}

awc_error *own_error(bool cancelled)
{
    static awc_error errors[] = {{{count_nothing, count_nothing}, false},
                                 {{count_nothing, count_nothing}, true}};
    return &errors[cancelled];
}

enum {
    POOLED_MACHINE_BYTES = 1024,
    MAX_SUBJECTS = 256,
};

typedef struct pooled_job {
    job job;
    max_align_t room[POOLED_MACHINE_BYTES / sizeof(max_align_t)];
} pooled_job;

static job *pool;

job *pool_allocate(void)
{
    pthread_mutex_lock(&job_lock);
    job *self = pool;
    if (self)
        pool = self->next;
    pthread_mutex_unlock(&job_lock);
    if (!self) {
        pooled_job *fresh = calloc(1, sizeof *fresh);
        return &fresh->job;
    }
    *self = (job){.note = self->note};
    return self;
}

void pool_recycle(job *self)
{
    pthread_mutex_lock(&job_lock);
    self->next = pool;
    pool = self;
    pthread_mutex_unlock(&job_lock);
}

void pool_box(job *self, void *machine, const awc_machine *type)
{
    if (type->size > POOLED_MACHINE_BYTES)
        job_box(self, machine, type);
    if (!self->machine)
        self->machine = memcpy(((pooled_job *)self)->room, machine, type->size);
}

void pool_unbox(job *self)
{
    if (self->machine && self->type->size > POOLED_MACHINE_BYTES)
        job_unbox(self);
    self->machine = NULL;
}

static const awc_task_type *subjects[MAX_SUBJECTS + 1];
const awc_plugin awc_plugin_entry = {AWC_ABI_VERSION, sizeof(awc_task_type), subjects};

void add_subject(const design *kind)
{
    static size_t count;
    if (count == MAX_SUBJECTS)
        abort();
    subjects[count++] = &kind->table;
}
