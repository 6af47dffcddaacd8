/* A C++ exception keeps no stack, so the worker stands in for the function that makes every one. */
#include "hosts/native/worker/host.h"
#include "hosts/native/worker/stacks/stacks.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define ALLOCATOR "__cxa_allocate_exception"

typedef void *allocator(size_t size);
allocator awc_allocate_exception __asm__(ALLOCATOR);

/* The worker links no C++ runtime: it is the one that the caller's library brought. */
static allocator *allocator_of(const void *caller)
{
    Dl_info library;
    void *symbol = dladdr(caller, &library)
                       ? dlsym(dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD), ALLOCATOR)
                       : NULL;
    if (!symbol)
        abort();
    allocator *found = NULL;
    memcpy((void *)&found, (const void *)&symbol, sizeof found);
    return found;
}

void *awc_allocate_exception(size_t size)
{
    static allocator *_Atomic real;
    if (!real)
        real = allocator_of(__builtin_return_address(0));
    awc_test *t = awc_native_test;
    if (t && !awc_concluded(t))
        t->observation->stack = awc_take_stack(AWC_STACK_OF_EXCEPTION);
    return real(size);
}
