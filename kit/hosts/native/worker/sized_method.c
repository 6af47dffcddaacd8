/* The async method with a struct machine of any size. It is lowered by hand, because a frame of
 * async.h is too large to try a builder's smaller capacities. */
#include "hosts/native/worker/frame.h"
#include "hosts/native/worker/probe.h"

#include <stdlib.h>

enum {
    WORD = sizeof(uint64_t),
    LARGEST_MACHINE = 65 << 10,
};

/* The builder follows, and then the ballast. */
typedef struct machine {
    awc_call *call;
    awc_locals locals;
} machine;

_Static_assert(sizeof(machine) % alignof(max_align_t) == 0, "the builder is aligned as any object");

static size_t whole_words(size_t bytes)
{
    return (bytes + WORD - 1) / WORD * WORD;
}

static size_t least_size(const awc_subject *subject)
{
    return sizeof(machine) + whole_words(((const awc_task_type *)subject->host_data)->builder_size);
}

size_t awc_native_machine_size(const awc_subject *subject, size_t bytes)
{
    if (bytes > LARGEST_MACHINE)
        return 0;
    return bytes < least_size(subject) ? least_size(subject) : whole_words(bytes);
}

static awc_machine *machine_type_of(const awc_call *call)
{
    awc_loaded_type *loaded = call->subject->host_data;
    if (!loaded->sized_types)
        loaded->sized_types = calloc(LARGEST_MACHINE / WORD + 1, sizeof(awc_machine));
    if (!loaded->sized_types)
        abort();
    return &loaded->sized_types[call->machine_size / WORD];
}

/* A machine that cannot be real is reported, and not run. */
static bool may_move(const machine *self)
{
    awc_test *t = awc_native_test;
    if (!awc_is_case_memory(self->call)) {
        report_lost_machine(t);
        return false;
    }
    return is_aligned(t, self, self->call->machine_size);
}

static void finish(machine *self, const awc_instruction *last)
{
    awc_call *call = self->call;
    if (last->operation == AWC_OP_RETURN) {
        awc_value value = awc_make_value(call, last->number);
        awc_method_finally(call);
        awc_type_of(call)->set_result(self + 1, &value);
    } else {
        awc_error *error = awc_make_error(call, last->number);
        awc_method_finally(call);
        awc_type_of(call)->set_exception(self + 1, error);
    }
}

static void end_await(awc_call *call)
{
    awc_probe *probe = call->machine->script.steps[call->machine->step].probe;
    if (probe)
        awc_probe_get_result(probe, false);
    awc_method_awaited(call, &(awc_outcome){AWC_RETURNED});
}

static void move_next(void *bytes)
{
    machine *self = bytes;
    if (!may_move(self))
        return;
    awc_call *call = self->call;
    size_t ballast_at = least_size(call->subject);
    for (;;) {
        if (self->locals.position)
            end_await(call);
        carry_ballast(call, (uint64_t *)((char *)bytes + ballast_at),
                      (call->machine_size - ballast_at) / WORD, self->locals.position);
        awc_instruction next;
        awc_method_next(call, &self->locals, &next);
        if (next.operation == AWC_OP_RETURN || next.operation == AWC_OP_THROW) {
            finish(self, &next);
            return;
        }
        probe_awaiter awaiter = probe_awaiter_for(&next);
        if (!probe_awaiter_is_completed(&awaiter)) {
            awc_type_of(call)->await_unsafe_on_completed(
                self + 1, &awaiter, probe_awaiter_unsafe_on_completed, self, machine_type_of(call));
            return;
        }
    }
}

static void set_state_machine(void *bytes, void *boxed)
{
    machine *self = bytes;
    if (may_move(self) && awc_type_of(self->call)->set_state_machine)
        awc_type_of(self->call)->set_state_machine(self + 1, boxed);
}

void awc_native_call_sized_method(awc_call *call)
{
    const awc_task_type *type = awc_type_of(call);
    awc_machine *shown = machine_type_of(call);
    if (!shown->size)
        *shown = (awc_machine){call->machine_size, move_next, set_state_machine};

    machine *self = awc_allocate(call->test, shown->size);
    call->machine->stack_begin = (uintptr_t)self;
    call->machine->stack_end = call->machine->stack_begin + shown->size;
    self->call = call;
    type->create(self + 1);
    type->start(self + 1, self, shown);
    if (type->task)
        type->task(self + 1, awc_handle_of(call)->task);
    kill_frame(self, shown->size);
}
