/* A site in a function of the C++ standard library's headers is replaced by the call that led
 * there, so that a trace shows the plugin's own line. The command line tells which code that is. */
#include "hosts/native/worker/fibers/hooks.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    KEPT_CALLS = 256 /* the innermost ones */
};

typedef struct call_stack {
    uintptr_t callers[KEPT_CALLS];
    size_t depth;
} call_stack;

awc_code_map awc_standard_code;
static call_stack stacks[AWC_MAX_THREADS];

void awc_read_standard_code(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (file < 0)
        return;
    void *bits = fstat(file, &status) == 0
                     ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                     : MAP_FAILED;
    if (bits != MAP_FAILED)
        awc_standard_code = (awc_code_map){bits, (size_t)status.st_size};
    close(file);
}

void awc_push_caller(uintptr_t return_address)
{
    call_stack *stack = &stacks[awc_sched_current()];
    stack->callers[stack->depth++ % KEPT_CALLS] = return_address - 1;
}

void awc_pop_caller(void)
{
    call_stack *stack = &stacks[awc_sched_current()];
    stack->depth -= stack->depth > 0;
}

void awc_forget_callers(int thread)
{
    stacks[thread].depth = 0;
}

uintptr_t awc_site_of_caller(uintptr_t site)
{
    const call_stack *stack = &stacks[awc_sched_current()];
    for (size_t back = 1; back <= stack->depth && back <= KEPT_CALLS; back++) {
        uintptr_t caller = stack->callers[(stack->depth - back) % KEPT_CALLS];
        if (awc_image_contains(caller) && !awc_is_standard_code(caller - awc_plugin_image.base))
            return caller - awc_plugin_image.base;
    }
    return site;
}
