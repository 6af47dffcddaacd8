/* What every worker exports to an instrumented plugin, for runs on real threads. */
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

/* <awaitcheck/instrument.h> calls these. */
EXPORTED void *awc_swap_begins(void *expected, int weak);
EXPORTED int awc_swap_ends(int swapped);

void *awc_swap_begins(void *expected, int weak)
{
    (void)weak;
    return expected;
}

int awc_swap_ends(int swapped)
{
    return swapped;
}

/* clang 16 and later call these. The worker's ThreadSanitizer may be older, and lack them. */
#define STRING_FUNCTION(name, second)                                                              \
    EXPORTED __attribute__((weak)) void *awc_tsan_##name(void *to, second from,                    \
                                                         size_t size) __asm__("__tsan_" #name);    \
    void *awc_tsan_##name(void *to, second from, size_t size)                                      \
    {                                                                                              \
        return name(to, from, size);                                                               \
    }

STRING_FUNCTION(memcpy, const void *)
STRING_FUNCTION(memmove, const void *)
STRING_FUNCTION(memset, int)
