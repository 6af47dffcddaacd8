/* The async method in its two sizes and two kinds, and the memory of its frames. */
#include "hosts/native/worker/frame.h"
#include "hosts/native/worker/hosted.h"

/* Scripts and the lowering both use these names. */
#undef AWC_AWAIT
#undef AWC_RETURN
#undef AWC_THROW

static void *allocate_class_frame(size_t size) __attribute__((returns_nonnull));
static void free_class_frame(void *block);
#define AWC_FRAME_ALLOCATE(size) allocate_class_frame(size)
#define AWC_FRAME_FREE(block) free_class_frame(block)
#include <awaitcheck/async.h>

enum {
    LARGE_BALLAST_WORDS = 64,
};

/* clang-format off */
#define DEFINE_METHOD(name, kind, ballast_words)                                                   \
    AWC_ASYNC_AS(static, kind, hosted, name, AWC_PARAMS((awc_call *, call)),                       \
                 AWC_AWAITS(probe_awaiter),                                                        \
                 AWC_LOCALS(awc_locals locals; uint64_t ballast[ballast_words];))                  \
    {                                                                                              \
        for (;;) {                                                                                 \
            awc_instruction next;                                                                  \
            probe_awaiter_result awaited;                                                          \
            carry_ballast(self->call, self->ballast, ballast_words, self->locals.position);        \
            awc_method_next(self->call, &self->locals, &next);                                     \
            if (next.operation == AWC_OP_RETURN) {                                                 \
                awc_value value = awc_make_value(self->call, next.number);                         \
                awc_method_finally(self->call);                                                    \
                AWC_RETURN(value);                                                                 \
            }                                                                                      \
            if (next.operation == AWC_OP_THROW) {                                                  \
                awc_error *error = awc_make_error(self->call, next.number);                        \
                awc_method_finally(self->call);                                                    \
                AWC_THROW(error);                                                                  \
            }                                                                                      \
            AWC_AWAIT(probe_awaiter, probe_awaiter_for(&next), &awaited);                          \
            if (awc_method_awaited(self->call, &awaited.outcome)) {                                \
                awc_method_finally(self->call);                                                    \
                AWC_THROW(awaited.error);                                                          \
            }                                                                                      \
            awc_error_release(awaited.error);                                                      \
        }                                                                                          \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    static void name##_call_in(void *frame, awc_call *call)                                        \
    {                                                                                              \
        hosted task;                                                                               \
        if (frame)                                                                                 \
            name##_start_in(frame, &task, call);                                                   \
        else                                                                                       \
            name(call);                                                                            \
    }                                                                                              \
    static void name##_checked_move_next(void *machine)                                            \
    {                                                                                              \
        name##_frame *frame = (kind) == AWC_STRUCT_MACHINE ? machine : *(name##_frame **)machine;  \
        if (may_move(frame ? frame->awc_state : 0, frame ? frame->call : NULL) &&                  \
            is_aligned(awc_native_test, machine, name##_machine.size))                             \
            name##_machine.move_next(machine);                                                     \
    }                                                                                              \
    static void name##_watched_set_state_machine(void *machine, void *boxed)                       \
    {                                                                                              \
        name##_frame *frame = (kind) == AWC_STRUCT_MACHINE ? machine : *(name##_frame **)machine;  \
        awc_method_set_state_machine(frame->call);                                                 \
        name##_machine.set_state_machine(machine, boxed);                                          \
    }

#define METHOD_ROW(name)                                                                           \
    {name##_call_in, {sizeof(name##_frame), name##_checked_move_next, name##_watched_set_state_machine}}
/* clang-format on */

/* A machine that cannot be real is reported, and not run. */
static bool may_move(int state, awc_call *call)
{
    awc_test *t = awc_native_test;
    if ((uint16_t)state == 0x0101 * DEAD_FRAME_BYTE) {
        awc_fail_with(
            t, t->form == AWC_FORM_CLASS ? AWC_BREACH_EARLY_RESUME : AWC_BREACH_DEAD_FRAME,
            AWC_SYMPTOM_WRONG,
            t->form == AWC_FORM_CLASS
                ? "The method was resumed again after it had finished."
                : "The method was resumed from its caller's stack frame, after the call had "
                  "returned: the builder kept a pointer to the state machine, and not a copy.");
    } else if (!awc_is_case_memory(call) || state < AWC_STATE_FINISHED || state > 0) {
        report_lost_machine(t);
    } else if (state == AWC_STATE_FINISHED) {
        awc_fail_with(t, AWC_BREACH_EARLY_RESUME, AWC_SYMPTOM_WRONG,
                      "The method was resumed again after it had finished.");
    } else {
        return true;
    }
    return false;
}

DEFINE_METHOD(small_struct, AWC_STRUCT_MACHINE, 1)
DEFINE_METHOD(large_struct, AWC_STRUCT_MACHINE, LARGE_BALLAST_WORDS)
DEFINE_METHOD(small_class, AWC_CLASS_MACHINE, 1)
DEFINE_METHOD(large_class, AWC_CLASS_MACHINE, LARGE_BALLAST_WORDS)

static const struct method {
    void (*call_in)(void *frame, awc_call *call);
    awc_machine machine_type; /* with the size of the whole frame */
} methods[] = {METHOD_ROW(small_struct), METHOD_ROW(large_struct), METHOD_ROW(small_class),
               METHOD_ROW(large_class)};

/* The frame ends in room for the largest builder, of which only the plugin's size is used. */
static size_t trimmed(size_t frame_size, const awc_call *call)
{
    size_t alignment = alignof(max_align_t);
    return frame_size - AWC_MAX_BUILDER_SIZE +
           (awc_type_of(call)->builder_size + alignment - 1) / alignment * alignment;
}

typedef struct class_frame {
    awc_native_handle *handle;
    size_t size;
    alignas(max_align_t) unsigned char block[];
} class_frame;

static void *allocate_class_frame(size_t size)
{
    awc_call *call = starting.call;
    size = trimmed(size, call);
    class_frame *frame = awc_allocate(call->test, sizeof *frame + size);
    frame->handle = awc_handle_of(call);
    frame->size = size;
    atomic_store_explicit(&frame->handle->frame_is_live, true, memory_order_relaxed);
    return frame->block;
}

static void free_class_frame(void *block)
{
    class_frame *frame = (class_frame *)((char *)block - offsetof(class_frame, block));
    kill_frame(block, frame->size);
    atomic_store_explicit(&frame->handle->frame_is_live, false, memory_order_release);
}

void awc_native_call_method(awc_call *call)
{
    bool is_class = call->form == AWC_FORM_CLASS;
    size_t index = 2 * is_class + (call->method == AWC_METHOD_LARGE);
    const struct method *method = &methods[index];

    awc_machine *shown = &((awc_loaded_type *)call->subject->host_data)->machine_types[index];
    if (!shown->size) {
        awc_machine type = method->machine_type;
        type.size = is_class ? sizeof(void *) : trimmed(type.size, call);
        *shown = type;
    }
    starting.call = call;
    starting.machine_type = shown;
    if (is_class) {
        method->call_in(NULL, call);
        return;
    }
    /* The "stack" frame is the kit's own memory, so that it can be made to stay dead. */
    void *frame = awc_allocate(call->test, shown->size);
    call->machine->stack_begin = (uintptr_t)frame;
    call->machine->stack_end = call->machine->stack_begin + shown->size;
    method->call_in(frame, call);
    kill_frame(frame, shown->size);
}
