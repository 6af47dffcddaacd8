/* Lets an instrumented plugin load and run as ordinary code in a program without ThreadSanitizer.
 * The program exports these. */
#include "core/poison.h"
#include "hosts/native/worker/fibers/annotations.h"
#include "hosts/native/worker/fibers/atomic_interface.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* The names are the compiler's, and reserved in C. */
#define EXPORTED(type, name, ...)                                                                  \
    __attribute__((visibility("default")))                                                         \
    type awc_tsan_##name(__VA_ARGS__) __asm__("__tsan_" #name);                                    \
    type awc_tsan_##name(__VA_ARGS__)

#define IGNORED(name)                                                                              \
    EXPORTED(void, name, void)                                                                     \
    {                                                                                              \
    }
#define IGNORED_ACCESSES(size)                                                                     \
    IGNORED(read##size)                                                                            \
    IGNORED(write##size) IGNORED(unaligned_read##size) IGNORED(unaligned_write##size)

#define ANNOTATION(name, result)                                                                   \
    __attribute__((visibility("default"))) const void *awc_##name(void) __asm__(#name);            \
    const void *awc_##name(void)                                                                   \
    {                                                                                              \
        return result;                                                                             \
    }
#define WITHOUT_HANDLE(name) ANNOTATION(name, NULL)
#define WITH_HANDLE(name) ANNOTATION(name, "")

/* clang-format off */
AWC_EACH_ANNOTATION(WITHOUT_HANDLE)
AWC_EACH_ANNOTATION_WITH_HANDLE(WITH_HANDLE)
IGNORED(init) IGNORED(func_entry) IGNORED(func_exit) IGNORED(read_range) IGNORED(write_range)
IGNORED(vptr_read) IGNORED(vptr_update) IGNORED(atomic_signal_fence)
IGNORED_ACCESSES(1) IGNORED_ACCESSES(2) IGNORED_ACCESSES(4) IGNORED_ACCESSES(8) IGNORED_ACCESSES(16)

EXPORTED(void, atomic_thread_fence, void)
/* clang-format on */
{
    atomic_thread_fence(memory_order_seq_cst);
}

/* Every operation is made of these three, in the strongest order. */
#define DEFINE_PRIMITIVES(bits)                                                                    \
    static awc_bits##bits load##bits(awc_bits##bits *address)                                      \
    {                                                                                              \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                         \
    }                                                                                              \
    static void store##bits(awc_bits##bits *address, awc_bits##bits value)                         \
    {                                                                                              \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                        \
    }                                                                                              \
    static awc_bits##bits swap##bits(awc_bits##bits *address, awc_bits##bits expected,             \
                                     awc_bits##bits desired)                                       \
    {                                                                                              \
        return __sync_val_compare_and_swap(address, expected, desired);                            \
    }
DEFINE_PRIMITIVES(8)
DEFINE_PRIMITIVES(16)
DEFINE_PRIMITIVES(32)
DEFINE_PRIMITIVES(64)

static awc_bits128 swap128(awc_bits128 *address, awc_bits128 expected, awc_bits128 desired)
{
    return __sync_val_compare_and_swap(address, expected, desired);
}

static awc_bits128 load128(awc_bits128 *address)
{
    return swap128(address, 0, 0);
}

static void store128(awc_bits128 *address, awc_bits128 value)
{
    awc_unpoison(address, sizeof *address);
    for (awc_bits128 old = 0, seen; (seen = swap128(address, old, value)) != old;)
        old = seen;
}

#define DEFINE_UPDATE(bits, name, expression)                                                      \
    EXPORTED(awc_bits##bits, atomic##bits##_##name, awc_bits##bits *address,                       \
             awc_bits##bits operand)                                                               \
    {                                                                                              \
        for (;;) {                                                                                 \
            awc_bits##bits old = load##bits(address);                                              \
            if (swap##bits(address, old, (awc_bits##bits)(expression)) == old)                     \
                return old;                                                                        \
        }                                                                                          \
    }

#define DEFINE_SWAP(bits, name)                                                                    \
    EXPORTED(int, atomic##bits##_##name, awc_bits##bits *address, awc_bits##bits *expected,        \
             awc_bits##bits desired)                                                               \
    {                                                                                              \
        awc_bits##bits wanted = *expected, old = swap##bits(address, wanted, desired);             \
        if (old != wanted)                                                                         \
            *expected = old;                                                                       \
        return old == wanted;                                                                      \
    }

#define DEFINE_OPERATIONS(bits)                                                                    \
    AWC_EACH_UPDATE(DEFINE_UPDATE, bits)                                                           \
    DEFINE_SWAP(bits, compare_exchange_strong)                                                     \
    DEFINE_SWAP(bits, compare_exchange_weak)                                                       \
    EXPORTED(awc_bits##bits, atomic##bits##_compare_exchange_val, awc_bits##bits *address,         \
             awc_bits##bits expected, awc_bits##bits desired)                                      \
    {                                                                                              \
        return swap##bits(address, expected, desired);                                             \
    }                                                                                              \
    EXPORTED(awc_bits##bits, atomic##bits##_load, awc_bits##bits *address)                         \
    {                                                                                              \
        return load##bits(address);                                                                \
    }                                                                                              \
    EXPORTED(void, atomic##bits##_store, awc_bits##bits *address, awc_bits##bits value)            \
    {                                                                                              \
        store##bits(address, value);                                                               \
    }
AWC_EACH_WIDTH(DEFINE_OPERATIONS)
