/* Plain reads and writes, as the instrumentation and the string functions announce them. */
#include "core/internal.h"
#include "hosts/native/worker/fibers/annotations.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <string.h>

static bool is_on_any_stack(const volatile void *address)
{
    return (uintptr_t)address - (uintptr_t)awc_fibers.stacks <
           (size_t)AWC_MAX_THREADS * AWC_FIBER_STACK_SIZE;
}

void awc_touch(const volatile void *address, size_t size, bool write, bool atomic, uintptr_t site)
{
    const awc_block *block = awc_block_at((uintptr_t)address);
    if (block && block->freed_at) {
        awc_met_freed_block = true;
        awc_sched_trace_failure(site, "touches freed memory");
        awc_sched_fail(site,
                       "Thread %d %s a block at {%#lx} after thread %d had freed it, at {%#lx}.",
                       awc_sched_current(), write ? "wrote to" : "read", site, block->freed_by,
                       block->freed_at);
    }
    bool outlives_schedule =
        block ? !block->allocated_at
              : !is_on_any_stack(address) && !awc_is_case_memory((const void *)address);
    if (write && outlives_schedule)
        awc_undo_save(address, size);
    if (!awc_sched_may_race())
        return;
    if (write && !atomic)
        awc_model_overwrite(address, size);
    /* What orders the accesses of code that is not instrumented is not all known. */
    if (awc_fibers.caller == AWC_CODE_CXX_RUNTIME || awc_fibers.caller == AWC_CODE_LIBRARY)
        return;
    /* A relaxed write after a release fence is what publishes, so it does not race with the free
     * of whoever reads it, although it comes after the fence. */
    if (awc_fibers.watcher && !(atomic && awc_model_has_release_fence()))
        awc_fibers.watcher->access(awc_sched_current(), address, size, write, atomic, site);
}

void awc_plain_access(const volatile void *address, size_t size, bool write, uintptr_t site)
{
    if (size == 0)
        return;
    /* A thread's own stack is no scheduling point, or a counter there would hide a spin loop. */
    if ((uintptr_t)address - awc_fibers.own_stack >= AWC_FIBER_STACK_SIZE &&
        awc_sched_access(write ? AWC_EFFECT_WRITE : AWC_EFFECT_READ, address, size, site) &&
        awc_sched_traces_access())
        awc_trace_plain_access(address, size, write, site);
    awc_touch(address, size, write, false, site);
}

#define DEFINE_ACCESSES(size)                                                                      \
    static void read##size(const void *address)                                                    \
    {                                                                                              \
        awc_plain_access(address, size, false, AWC_SITE);                                          \
    }                                                                                              \
    static void write##size(const void *address)                                                   \
    {                                                                                              \
        awc_plain_access(address, size, true, AWC_SITE);                                           \
    }
DEFINE_ACCESSES(1)
DEFINE_ACCESSES(2)
DEFINE_ACCESSES(4)
DEFINE_ACCESSES(8)
DEFINE_ACCESSES(16)

static void read_range(const void *address, size_t size)
{
    awc_plain_access(address, size, false, AWC_SITE);
}

static void write_range(const void *address, size_t size)
{
    awc_plain_access(address, size, true, AWC_SITE);
}

static void *hooked_memmove(void *to, const void *from, size_t size)
{
    uintptr_t site = AWC_SITE;
    awc_plain_access(from, size, false, site);
    awc_plain_access(to, size, true, site);
    return memmove(to, from, size);
}

static void *hooked_memset(void *to, int byte, size_t size)
{
    awc_plain_access(to, size, true, AWC_SITE);
    return memset(to, byte, size);
}

static int hooked_memcmp(const void *first, const void *second, size_t size)
{
    uintptr_t site = AWC_SITE;
    awc_plain_access(first, size, false, site);
    awc_plain_access(second, size, false, site);
    return memcmp(first, second, size);
}

/* How far a search reads is known only by trying it. Should another thread change that before the
 * step is taken, it has written within the range, which is the conflict that matters. */
static void read_string(const char *text, size_t limit, uintptr_t site)
{
    size_t length = strnlen(text, limit);
    awc_plain_access(text, length < limit ? length + 1 : limit, false, site);
}

static size_t hooked_strlen(const char *text)
{
    read_string(text, PTRDIFF_MAX, AWC_SITE);
    return strlen(text);
}

static size_t hooked_strnlen(const char *text, size_t limit)
{
    read_string(text, limit, AWC_SITE);
    return strnlen(text, limit);
}

static int compare_at(const char *first, const char *second, size_t limit, uintptr_t site)
{
    size_t same = 0;
    while (same < limit && first[same] && first[same] == second[same])
        same++;
    size_t compared = same < limit ? same + 1 : limit;
    awc_plain_access(first, compared, false, site);
    awc_plain_access(second, compared, false, site);
    return strncmp(first, second, limit);
}

static int hooked_strcmp(const char *first, const char *second)
{
    return compare_at(first, second, PTRDIFF_MAX, AWC_SITE);
}

static int hooked_strncmp(const char *first, const char *second, size_t limit)
{
    return compare_at(first, second, limit, AWC_SITE);
}

static const char *hooked_strchr(const char *text, int byte)
{
    awc_plain_access(text, (size_t)(strchrnul(text, byte) - text) + 1, false, AWC_SITE);
    return strchr(text, byte);
}

static const char *hooked_strrchr(const char *text, int byte)
{
    read_string(text, PTRDIFF_MAX, AWC_SITE);
    return strrchr(text, byte);
}

static const void *hooked_memchr(const char *bytes, int byte, size_t size)
{
    const char *found = memchr(bytes, byte, size);
    awc_plain_access(bytes, found ? (size_t)(found - bytes) + 1 : size, false, AWC_SITE);
    return memchr(bytes, byte, size);
}

static void do_nothing(void)
{
}

static const void *any_handle(void)
{
    return "";
}

#define ACCESS_HOOKS(size)                                                                         \
    AWC_HOOK("__tsan_read" #size, read##size), AWC_HOOK("__tsan_write" #size, write##size),        \
        AWC_HOOK("__tsan_unaligned_read" #size, read##size),                                       \
        AWC_HOOK("__tsan_unaligned_write" #size, write##size)
#define ANNOTATION_HOOK(name) AWC_HOOK(#name, do_nothing),
#define HANDLE_HOOK(name) AWC_HOOK(#name, any_handle),
#define STRING_HOOK(name, hook) AWC_HOOK_WITH(AWC_HOOK_IN_PLUGIN_ONLY, name, hook)
#define STRING_HOOKS(name, hook)                                                                   \
    STRING_HOOK(name, hook), AWC_HOOK("__tsan_" name, hook), STRING_HOOK("__" name "_chk", hook)

const awc_hook awc_access_hooks[] = {
    ACCESS_HOOKS(1),
    ACCESS_HOOKS(2),
    ACCESS_HOOKS(4),
    ACCESS_HOOKS(8),
    ACCESS_HOOKS(16),
    AWC_HOOK("__tsan_read_range", read_range),
    AWC_HOOK("__tsan_write_range", write_range),
    AWC_HOOK("__tsan_vptr_read", read8),
    AWC_HOOK("__tsan_vptr_update", write8),
    AWC_HOOK("__tsan_init", do_nothing),
    AWC_HOOK("__tsan_atomic_signal_fence", do_nothing),
    STRING_HOOKS("memcpy", hooked_memmove),
    STRING_HOOKS("memmove", hooked_memmove),
    STRING_HOOKS("memset", hooked_memset),
    STRING_HOOK("memcmp", hooked_memcmp),
    STRING_HOOK("bcmp", hooked_memcmp),
    STRING_HOOK("memchr", hooked_memchr),
    STRING_HOOK("strlen", hooked_strlen),
    STRING_HOOK("strnlen", hooked_strnlen),
    STRING_HOOK("strcmp", hooked_strcmp),
    STRING_HOOK("strncmp", hooked_strncmp),
    STRING_HOOK("strchr", hooked_strchr),
    STRING_HOOK("strrchr", hooked_strrchr),
    AWC_EACH_ANNOTATION(ANNOTATION_HOOK) AWC_EACH_ANNOTATION_WITH_HANDLE(HANDLE_HOOK){NULL},
};
