/* Designs that have room for so much: a machine of some size, or so many waiters. */
#include "job.h"

enum {
    ROOM = 48
};

typedef struct roomy_job {
    job job;
    _Alignas(max_align_t) char room[ROOM];
    size_t machine_size;
} roomy_job;

static job *allocate_with_room(void)
{
    roomy_job *made = calloc(1, sizeof *made);
    return &made->job;
}

static void box_in_room(job *self, void *machine, const awc_machine *type, size_t at, size_t limit)
{
    roomy_job *own = (roomy_job *)self;
    if (!self->machine && type->size <= limit)
        self->machine = memcpy((char *)own + offsetof(roomy_job, room) + at, machine, type->size);
    job_box(self, machine, type);
    own->machine_size = type->size;
}

static void unbox_from_room(job *self)
{
    if ((uintptr_t)self->machine - (uintptr_t)self >= sizeof(roomy_job))
        job_unbox(self);
    self->machine = NULL;
}

#define ROOMY(id, at, limit)                                                                       \
    static void id##_box(job *self, void *machine, const awc_machine *type)                        \
    {                                                                                              \
        box_in_room(self, machine, type, at, limit);                                               \
    }                                                                                              \
    TASK_TYPE(id, .allocate = allocate_with_room, .box = id##_box, .unbox = unbox_from_room)

ROOMY(small_machine_in_place, 0, ROOM)
ROOMY(room_is_one_word_short, 0, ROOM + sizeof(size_t))
ROOMY(room_is_misaligned, sizeof(size_t), ROOM - sizeof(size_t))

static void box_with_short_size(job *self, void *machine, const awc_machine *type)
{
    if (!self->machine)
        self->machine = memcpy(calloc(1, type->size), machine, (uint16_t)type->size);
}
TASK_TYPE(machine_size_in_16_bits, .box = box_with_short_size)

static void unbox_unless_large_and_cancelled(job *self)
{
    if (!self->machine || self->type->size < 512 || !self->error || !self->error->cancelled)
        job_unbox(self);
}
TASK_TYPE(leaks_large_machine_on_cancel, .unbox = unbox_unless_large_and_cancelled)

/* Marks the slots in use in a word that is too narrow. */
static void notify_by_mask(job *self)
{
    size_t count = self->waiter_count;
    self->waiter_count = 0;
    job_notify(self);
    uint64_t in_use = (uint32_t)((UINT64_C(1) << count) - 1);
    for (size_t i = 0; i < count; i++) {
        if (in_use >> i & 1)
            job_dispatch(self->waiters[i], false);
    }
}
TASK_TYPE(room_for_32_waiters, .notify = notify_by_mask)
