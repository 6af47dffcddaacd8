/* The plugin's heap. Nothing is really freed while a schedule runs, so a late access is always
 * seen, and what was there before can be brought back. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <errno.h>
#include <malloc.h>
#include <stdalign.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEW_BLOCK_BYTE = 0xA5,
    FREED_BLOCK_BYTE = 0xDF,
};

bool awc_met_freed_block;

static bool reuses_addresses;
static unsigned reuse_decision; /* its position in the schedule */

void awc_heap_begin_schedule(void)
{
    reuses_addresses =
        awc_fibers.options.weak_behaviours && awc_sched_choose_on_demand(&reuse_decision);
}

/* In some schedules a thread gets back the last block of that size that it freed itself, as from
 * glibc's cache. That can make a compare-and-swap succeed on a stale pointer. Those schedules are
 * searched only if there is such a block in a race. */
static void *reuse(size_t alignment, size_t size, uintptr_t site)
{
    if (!awc_fibers.options.weak_behaviours || awc_sched_is_in_order() || awc_sched_is_alone() ||
        awc_fibers.caller == AWC_CODE_CXX_RUNTIME)
        return NULL;
    unsigned count = 0;
    awc_block *blocks = awc_new_blocks(&count);
    for (awc_block *block = blocks + count; block-- > blocks;) {
        if (!block->freed_at || block->size != size || block->freed_by != awc_sched_current() ||
            (uintptr_t)block->begin % alignment)
            continue;
        if (!reuses_addresses) {
            awc_sched_try_others_at(reuse_decision);
            return NULL;
        }
        block->allocated_at = site;
        block->freed_at = 0;
        awc_sched_trace(site, "malloc returns %s again", awc_describe_place(block->begin).text);
        /* A thread that still holds the old pointer could have used it first. */
        awc_plain_access(block->begin, size, true, site);
        return block->begin;
    }
    return NULL;
}

/* The site is taken only in a schedule: at other times, any real thread may be here. */
#define SITE_IF_ACTIVE (awc_fibers.active ? AWC_SITE : 0)

static void *allocate(size_t alignment, size_t size, uintptr_t site)
{
    const size_t beyond_any_machine = (size_t)1 << 46;
    size = size ? size : 1;
    if (!site || size >= beyond_any_machine) {
        void *begin = alignment > alignof(max_align_t) ? memalign(alignment, size) : malloc(size);
        awc_note_early_block(begin, true);
        return begin;
    }
    void *begin = reuse(alignment, size, site);
    if (!begin) {
        awc_block *block = awc_block_new(alignment, size);
        block->allocated_at = site;
        block->is_librarys = awc_fibers.caller == AWC_CODE_LIBRARY;
        begin = block->begin;
    }
    /* What a new block holds must not depend on earlier schedules. */
    memset(begin, NEW_BLOCK_BYTE, size);
    awc_mark_unset(begin, size);
    return begin;
}

void *awc_hooked_malloc(size_t size)
{
    return allocate(1, size, SITE_IF_ACTIVE);
}

static size_t product(size_t count, size_t size)
{
    size_t total = 0;
    return __builtin_mul_overflow(count, size, &total) ? PTRDIFF_MAX : total;
}

static void *hooked_calloc(size_t count, size_t size)
{
    void *begin = allocate(1, product(count, size), SITE_IF_ACTIVE);
    return begin ? memset(begin, 0, count * size) : NULL;
}

static void *hooked_memalign(size_t alignment, size_t size)
{
    return allocate(alignment ? alignment : 1, size, SITE_IF_ACTIVE);
}

static void *aligned_new(size_t size, size_t alignment)
{
    return allocate(alignment, size, SITE_IF_ACTIVE);
}

static int hooked_posix_memalign(void **result, size_t alignment, size_t size)
{
    uintptr_t site = SITE_IF_ACTIVE;
    if (site)
        awc_plain_access(result, sizeof *result, true, site);
    *result = allocate(alignment ? alignment : 1, size, site);
    return *result ? 0 : ENOMEM;
}

static char *copy_text(const char *text, size_t length, uintptr_t site)
{
    char *copy = allocate(1, length + 1, site);
    if (copy)
        *(char *)mempcpy(copy, text, length) = '\0';
    return copy;
}

static char *hooked_strdup(const char *text)
{
    return copy_text(text, strlen(text), SITE_IF_ACTIVE);
}

static char *hooked_strndup(const char *text, size_t most)
{
    return copy_text(text, strnlen(text, most), SITE_IF_ACTIVE);
}

static awc_block *block_to_free(void *address, uintptr_t site)
{
    awc_block *block = awc_block_at((uintptr_t)address);
    if (block && block->begin != address)
        awc_sched_fail(site, "Thread %d freed an address inside a block.", awc_sched_current());
    return block ? block : awc_block_from_earlier(address);
}

static void trace_free(const void *address, uintptr_t site)
{
    awc_event *event = awc_sched_trace(site, "free(%s)", awc_describe_place(address).text);
    if (event) {
        event->memory.is_call = true;
        memcpy(event->memory.name, "free", sizeof "free");
    }
}

static void free_in_schedule(void *address, uintptr_t site)
{
    awc_block *block = block_to_free(address, site);
    awc_sched_access(AWC_EFFECT_WRITE, address, block->size, site);
    if (awc_sched_traces_access() || block->freed_at)
        trace_free(address, site);
    awc_met_freed_block |= block->freed_at != 0;
    if (block->freed_at)
        awc_sched_fail(
            site, "Thread %d freed a block at {%#lx} that thread %d had freed already, at {%#lx}.",
            awc_sched_current(), site, block->freed_by, block->freed_at);
    awc_touch(address, block->size, true, false, site);
    block->freed_at = site;
    block->freed_by = awc_sched_current();
    /* The kit's own code, which runs the machine in a box, has no hooks. */
    memset(address, FREED_BLOCK_BYTE, block->size);
    awc_poison(address, block->size);
}

void awc_hooked_free(void *address)
{
    if (address && awc_fibers.active) {
        free_in_schedule(address, AWC_SITE);
        return;
    }
    awc_note_early_block(address, false);
    free(address);
}

static void *reallocate(void *address, size_t size, uintptr_t site)
{
    if (!site) {
        awc_note_early_block(address, false);
        void *moved = realloc(address, size);
        awc_note_early_block(moved || !size ? moved : address, true);
        return moved;
    }
    void *moved = allocate(1, size, site);
    if (address && moved) {
        size_t kept = block_to_free(address, site)->size;
        kept = kept < size ? kept : size;
        awc_plain_access(address, kept, false, site);
        memcpy(moved, address, kept);
        free_in_schedule(address, site);
    }
    return moved;
}

static void *hooked_realloc(void *address, size_t size)
{
    return reallocate(address, size, SITE_IF_ACTIVE);
}

static void *hooked_reallocarray(void *address, size_t count, size_t size)
{
    return reallocate(address, product(count, size), SITE_IF_ACTIVE);
}

static size_t usable_size(void *address)
{
    const awc_block *block = awc_block_at((uintptr_t)address);
    return block ? block->size : malloc_usable_size(address);
}

/* A plugin may copy these pointers at any time, so they stay hooked. */
#define HEAP_HOOK(name, function) AWC_HOOK_WITH(AWC_HOOK_STAYS, name, function)
/* C++'s operators for one object and for an array, by their mangled names. */
#define NEW_HOOKS(parameters, function)                                                            \
    HEAP_HOOK("_Znwm" parameters, function), HEAP_HOOK("_Znam" parameters, function)
#define DELETE_HOOKS(parameters)                                                                   \
    HEAP_HOOK("_ZdlPv" parameters, awc_hooked_free), HEAP_HOOK("_ZdaPv" parameters, awc_hooked_free)
#define ALIGNED "St11align_val_t"
#define NOTHROW "RKSt9nothrow_t"

const awc_hook awc_heap_hooks[] = {
    HEAP_HOOK("malloc", awc_hooked_malloc),
    HEAP_HOOK("calloc", hooked_calloc),
    HEAP_HOOK("realloc", hooked_realloc),
    HEAP_HOOK("reallocarray", hooked_reallocarray),
    HEAP_HOOK("aligned_alloc", hooked_memalign),
    HEAP_HOOK("memalign", hooked_memalign),
    HEAP_HOOK("posix_memalign", hooked_posix_memalign),
    HEAP_HOOK("strdup", hooked_strdup),
    HEAP_HOOK("strndup", hooked_strndup),
    AWC_HOOK("malloc_usable_size", usable_size),
    HEAP_HOOK("free", awc_hooked_free),
    NEW_HOOKS("", awc_hooked_malloc),
    NEW_HOOKS(NOTHROW, awc_hooked_malloc),
    NEW_HOOKS(ALIGNED, aligned_new),
    NEW_HOOKS(ALIGNED NOTHROW, aligned_new),
    DELETE_HOOKS(""),
    DELETE_HOOKS("m"),
    DELETE_HOOKS(NOTHROW),
    DELETE_HOOKS(ALIGNED),
    DELETE_HOOKS("m" ALIGNED),
    DELETE_HOOKS(ALIGNED NOTHROW),
    {NULL},
};
