#include "hosts/native/worker/stacks/stacks.h"

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

typedef struct walk {
    awc_stack stack;
    size_t depth;
} walk;

static uintptr_t plugin_base;

void awc_stacks_begin(const char *path)
{
    struct link_map *map = NULL;
    if (dlinfo(dlopen(path, RTLD_LAZY | RTLD_NOLOAD), RTLD_DI_LINKMAP, (void *)&map) == 0)
        plugin_base = map->l_addr;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data)
{
    walk *self = data;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    /* A return address may be on the line after its call. */
    self->stack.frames[self->depth++] = address - !was_interrupted - plugin_base;
    return self->depth < AWC_MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

awc_stack awc_take_stack(awc_stack_cause cause)
{
    walk self = {{cause}};
    _Unwind_Backtrace(add_frame, &self);
    return self.stack;
}
