#include "hosts/native/worker/members.h"

#include <awaitcheck/coroutine/abi.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define CODE(function) ((void (*)(void))(function))

typedef struct placing {
    awc_member_place *next, *end;
    void *base; /* of the plugin */
} placing;

/* A function that is in another library has no line in the plugin's debug information. */
static void place(placing *self, const char *name, void (*function)(void))
{
    void *code = NULL;
    Dl_info found;
    memcpy(&code, &function, sizeof code);
    if (self->next < self->end && dladdr(code, &found) && found.dli_fbase == self->base)
        *self->next++ =
            (awc_member_place){name, .address = (uintptr_t)code - (uintptr_t)self->base};
}

static void place_overloads(placing *self, const awc_subject *subject)
{
    static char names[AWC_MEMBER_COUNT][32];
    const awc_task_type *type = subject->host_data;
    void (*const functions[AWC_MEMBER_COUNT])(void) = {
        [AWC_WHEN_ALL] = CODE(type->when_all),
        [AWC_WHEN_ANY] = CODE(type->when_any),
        [AWC_GUARD] = CODE(type->with_cancellation),
        [AWC_CANCEL] = CODE(type->token_cancel),
    };
    for (size_t i = 0; i < subject->overload_count; i++) {
        snprintf(names[i], sizeof names[i], AWC_OVERLOAD_PLACE, i);
        place(self, names[i], functions[subject->overloads[i].member]);
    }
}

void awc_native_place_members(awc_subject *subject, const awc_plugin *plugin)
{
    const awc_task_type *type = subject->host_data;
    Dl_info own;
    if (!dladdr(plugin, &own))
        return;
    placing self = {subject->members, subject->members + AWC_MAX_MEMBERS, own.dli_fbase};
    if (subject->coroutine) {
        /* These are the kit's. The parent finds the user's types, and their members, from them. */
        place(&self, "task", CODE(type->coroutine->usual.call));
        place(&self, "awaiter", CODE(type->coroutine->usual.await_resume));
        return;
    }
    place(&self, "Create", CODE(type->create));
    place(&self, "Start", CODE(type->start));
    place(&self, "AwaitOnCompleted", CODE(type->await_on_completed));
    place(&self, "AwaitUnsafeOnCompleted", CODE(type->await_unsafe_on_completed));
    place(&self, "SetResult", CODE(type->set_result));
    place(&self, "SetException", CODE(type->set_exception));
    place(&self, "IsCompleted", CODE(type->is_completed));
    place(&self, "OnCompleted", CODE(type->on_completed));
    place(&self, "UnsafeOnCompleted", CODE(type->unsafe_on_completed));
    place(&self, "GetResult", CODE(type->get_result));
    place(&self, "Status", CODE(type->status));
    place(&self, "Copy", CODE(type->clone));
    place(&self, "Drop", CODE(type->drop));
    place(&self, "Source.Create", CODE(type->source_create));
    place(&self, "Source.SetResult", CODE(type->source_set_result));
    place(&self, "Source.SetException", CODE(type->source_set_exception));
    place(&self, "Source.TrySetResult", CODE(type->source_try_set_result));
    place(&self, "Source.TrySetException", CODE(type->source_try_set_exception));
    place_overloads(&self, subject);
    for (int i = 0; i < subject->consumer_count; i++)
        place(&self, type->consumers[i].name, CODE(type->consumers[i].consume));
}
