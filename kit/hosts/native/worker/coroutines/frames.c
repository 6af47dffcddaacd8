/* Follows each frame by a number, since a library may destroy one when its case is long over. */
#include "hosts/native/worker/coroutines/state.h"

typedef enum frame_stage {
    IN_BODY, /* or before it */
    LEAVING_BODY,
    AT_FINAL_SUSPEND,
    DESTROYED,
} frame_stage;

typedef struct frame_record {
    uint64_t number;
    awc_call *call; /* valid while the body has not ended, or if there are hooks */
    const awc_body_hooks *hooks;
    _Atomic frame_stage stage;
} frame_record;

enum {
    RECORD_COUNT = 1 << 16 /* more than any case has pending */
};

static frame_record records[RECORD_COUNT];
static _Atomic uint64_t latest_number;

uint64_t awc_frame_begin(awc_call *call)
{
    uint64_t number = ++latest_number;
    frame_record *record = &records[number % RECORD_COUNT];
    record->number = number;
    record->call = call;
    record->hooks = call->hooks;
    record->stage = IN_BODY;
    return number;
}

/* NULL for a frame that is too old to be remembered, or for a number out of a dead frame. */
static frame_record *find(uint64_t frame)
{
    frame_record *record = &records[frame % RECORD_COUNT];
    if (frame > latest_number || (record->number == frame && record->stage == DESTROYED)) {
        awc_fail_with(awc_native_test, AWC_BREACH_DESTROYED_FRAME, AWC_SYMPTOM_WRONG,
                      "A coroutine's frame was run or destroyed after it had been destroyed.");
        return NULL;
    }
    return frame && record->number == frame ? record : NULL;
}

void awc_frame_body_ends(uint64_t frame)
{
    frame_record *record = find(frame);
    if (record)
        record->stage = LEAVING_BODY;
}

void awc_frame_locals_destroyed(uint64_t frame)
{
    frame_record *record = find(frame);
    if (!record || awc_failed(awc_native_test))
        return;
    if (record->stage == IN_BODY) {
        AWC_TRACE_CALL(record->call, "the frame is destroyed");
        awc_fail_with(awc_native_test, AWC_BREACH_DESTROYED_FRAME, AWC_SYMPTOM_WRONG,
                      "The coroutine's frame was destroyed while it was waiting to be resumed.");
    } else if (record->hooks && record->hooks->local_ends) {
        record->hooks->local_ends(awc_native_test, record->hooks->argument);
    }
    record->stage = AT_FINAL_SUSPEND;
}

void awc_frame_destroyed(uint64_t frame)
{
    frame_record *record = find(frame);
    if (record)
        record->stage = DESTROYED;
}

static frame_stage stage_of(uint64_t frame)
{
    const frame_record *record = &records[frame % RECORD_COUNT];
    return frame && record->number == frame ? record->stage : DESTROYED;
}

bool awc_frame_exists(uint64_t frame)
{
    return stage_of(frame) != DESTROYED;
}

bool awc_expect_final_suspend(awc_call *call)
{
    if (stage_of(awc_state_of(call->links->original)->frame) != LEAVING_BODY)
        return true;
    awc_fail_with(call->test, AWC_BREACH_EARLY_COMPLETION, AWC_SYMPTOM_WRONG,
                  "The task was complete for its awaiter while the coroutine, after %s, had yet to "
                  "destroy its locals and reach final_suspend.",
                  call->links->original->ending.kind == AWC_RETURNED ? "co_return" : "throwing");
    return false;
}
