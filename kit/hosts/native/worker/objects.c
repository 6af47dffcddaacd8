/* The results and errors that the kit gives a plugin. They are never freed, only counted, so that
 * a release too many is a finding and not a crash. */
#include "hosts/native/worker/host.h"

struct awc_counted {
    awc_error error;
    atomic_int references;
    int64_t number;
};

enum {
    OBJECT_COUNT = 1 << 16
};

static awc_counted objects[OBJECT_COUNT];
static atomic_uint next_object;

static void retain(awc_object *object)
{
    if (atomic_fetch_add(&((awc_counted *)object)->references, 1) <= 0) {
        awc_fail_with(
            awc_native_test, AWC_BREACH_MISCOUNTED_REFERENCE, AWC_SYMPTOM_WRONG,
            "A result or an error was retained after its last reference had been released.");
    }
}

static void release(awc_object *object)
{
    if (atomic_fetch_sub(&((awc_counted *)object)->references, 1) <= 0) {
        awc_fail_with(awc_native_test, AWC_BREACH_MISCOUNTED_REFERENCE, AWC_SYMPTOM_WRONG,
                      "A result or an error was released more often than it was retained.");
    }
}

void awc_objects_restart(bool forget_all)
{
    unsigned used = atomic_load_explicit(&next_object, memory_order_relaxed);
    for (unsigned i = 0; forget_all && i < used && i < OBJECT_COUNT; i++)
        atomic_store_explicit(&objects[i].references, 0, memory_order_relaxed);
    atomic_store_explicit(&next_object, 0, memory_order_relaxed);
}

bool awc_object_is_held(const awc_counted *object)
{
    return object && object->references > 0;
}

static awc_counted *make_object(awc_call *call, int64_t number, bool cancelled)
{
    /* One that a plugin still holds is passed over, until it has leaked them all. */
    awc_counted *object = NULL;
    for (unsigned tries = 0; tries < OBJECT_COUNT && (!object || awc_object_is_held(object));
         tries++)
        object = &objects[atomic_fetch_add(&next_object, 1) % OBJECT_COUNT];
    object->error = (awc_error){{retain, release}, cancelled};
    object->number = number;
    atomic_store_explicit(&object->references, 1, memory_order_relaxed);
    if (call)
        awc_handle_of(call)->outcome = object;
    return object;
}

static const awc_counted *as_kit_object(const void *object)
{
    uintptr_t offset = (uintptr_t)object - (uintptr_t)objects;
    return offset < sizeof objects && offset % sizeof *objects == 0 ? object : NULL;
}

awc_error *awc_make_error(awc_call *call, int64_t code)
{
    return &make_object(call, code, awc_error_ending(code).kind == AWC_CANCELLED)->error;
}

awc_outcome awc_error_outcome(const awc_error *error)
{
    const awc_counted *own = as_kit_object(error);
    return (awc_outcome){error->cancelled ? AWC_CANCELLED : AWC_FAULTED, 0, own ? own->number : 0,
                         "the library's own error"};
}

static awc_value spread(int64_t number)
{
    uint64_t word = (uint64_t)number;
    return (awc_value){{word, word * 0x9E3779B97F4A7C15U, word * 0xC2B2AE3D27D4EB4FU}, NULL};
}

awc_value awc_make_value(awc_call *call, int64_t number)
{
    if (awc_type_of(call)->valueless)
        return spread(0);
    awc_value value = spread(number);
    if (number && call->result_type == AWC_TYPE_OBJECT)
        value.owned = &make_object(call, number, false)->error.object;
    return value;
}

awc_outcome awc_value_outcome(const awc_call *call, const awc_value *value)
{
    if (awc_type_of(call)->valueless)
        return (awc_outcome){AWC_RETURNED, AWC_VALUE_UNKNOWN};
    int64_t number = (int64_t)value->words[0];
    awc_value expected = spread(number);
    const awc_counted *owned = as_kit_object(value->owned);
    bool whole = expected.words[1] == value->words[1] && expected.words[2] == value->words[2] &&
                 (number && call->result_type == AWC_TYPE_OBJECT ? owned && owned->number == number
                                                                 : !value->owned);
    return (awc_outcome){AWC_RETURNED, whole ? 0 : AWC_VALUE_DAMAGED, number};
}
