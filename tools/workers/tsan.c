/* Explores the races of a plugin under ThreadSanitizer. It is linked with that runtime, but not
 * instrumented itself. */
#include "hosts/native/worker/checkers/runners.h"
#include "worker/serve.h"

#include <string.h>

/* clang 15 and later call these, which an older runtime lacks. */
__attribute__((weak)) void *__tsan_memcpy(void *to, const void *from, size_t size)
{
    return memcpy(to, from, size);
}

__attribute__((weak)) void *__tsan_memmove(void *to, const void *from, size_t size)
{
    return memmove(to, from, size);
}

__attribute__((weak)) void *__tsan_memset(void *to, int byte, size_t size)
{
    return memset(to, byte, size);
}

int main(int argc, char **argv)
{
    static const awc_worker_program program = {
        .load = awc_load_for_tsan,
        AWC_LINKED_CASES,
        .runners[AWC_CHECKER_TSAN] = awc_run_tsan,
    };
    return awc_serve(&program, argc, argv);
}
