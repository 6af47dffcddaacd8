/* Included first in every file of the library, which is not instrumented. In a program that has
 * ThreadSanitizer, its atomic operations then tell that what they order. */
#ifndef AWRT_VISIBLE_ATOMICS_H
#define AWRT_VISIBLE_ATOMICS_H
#pragma GCC system_header

#include <stdatomic.h>

/* Null in any other program. */
__attribute__((weak)) void
awrt_tsan_acquire(const volatile void *address) __asm__("__tsan_acquire");
__attribute__((weak)) void
awrt_tsan_release(const volatile void *address) __asm__("__tsan_release");

#define AWRT_TELL_(hook, address, order, other_side)                                               \
    if ((order) != memory_order_relaxed && (order) != (other_side) && __builtin_expect(!!hook, 0)) \
    hook(address)

/* The operations, on `awrt_at`. A release is told before it can be seen, and an acquire after. */
#define AWRT_VISIBLE_(object, before, after, operation)                                            \
    __extension__({                                                                                \
        __auto_type awrt_at = (object);                                                            \
        AWRT_TELL_(awrt_tsan_release, awrt_at, before, memory_order_acquire);                      \
        __auto_type awrt_answer = (operation);                                                     \
        AWRT_TELL_(awrt_tsan_acquire, awrt_at, after, memory_order_release);                       \
        awrt_answer;                                                                               \
    })
#define AWRT_PLAIN_AT_ ((__typeof__((void)0, *awrt_at) *)awrt_at)
#define AWRT_UPDATE_(builtin, object, value, order)                                                \
    AWRT_VISIBLE_(object, order, order, builtin(AWRT_PLAIN_AT_, value, order))
#define AWRT_SWAP_IF_(weak, object, expected, value, order, failure)                               \
    AWRT_VISIBLE_(                                                                                 \
        object, order, awrt_answer ? (order) : (failure),                                          \
        __atomic_compare_exchange_n(AWRT_PLAIN_AT_, expected, value, weak, order, failure))

/* What is not defined again does not compile, so that no operation goes untold. */
#undef atomic_thread_fence
#undef atomic_load
#undef atomic_load_explicit
#undef atomic_store
#undef atomic_store_explicit
#undef atomic_exchange
#undef atomic_exchange_explicit
#undef atomic_fetch_add
#undef atomic_fetch_add_explicit
#undef atomic_fetch_sub
#undef atomic_fetch_sub_explicit
#undef atomic_fetch_and
#undef atomic_fetch_and_explicit
#undef atomic_fetch_xor
#undef atomic_fetch_xor_explicit
#undef atomic_fetch_or
#undef atomic_fetch_or_explicit
#undef atomic_compare_exchange_weak
#undef atomic_compare_exchange_weak_explicit
#undef atomic_compare_exchange_strong
#undef atomic_compare_exchange_strong_explicit

#define atomic_load_explicit(object, order)                                                        \
    AWRT_VISIBLE_(object, memory_order_relaxed, order, __atomic_load_n(AWRT_PLAIN_AT_, order))
#define atomic_store_explicit(object, value, order)                                                \
    (void)AWRT_VISIBLE_(object, order, memory_order_relaxed,                                       \
                        (__atomic_store_n(AWRT_PLAIN_AT_, value, order), 0))
#define atomic_exchange_explicit(...) AWRT_UPDATE_(__atomic_exchange_n, __VA_ARGS__)
#define atomic_fetch_add_explicit(...) AWRT_UPDATE_(__atomic_fetch_add, __VA_ARGS__)
#define atomic_fetch_sub_explicit(...) AWRT_UPDATE_(__atomic_fetch_sub, __VA_ARGS__)
#define atomic_fetch_or_explicit(...) AWRT_UPDATE_(__atomic_fetch_or, __VA_ARGS__)
#define atomic_compare_exchange_weak_explicit(...) AWRT_SWAP_IF_(1, __VA_ARGS__)
#define atomic_compare_exchange_strong_explicit(...) AWRT_SWAP_IF_(0, __VA_ARGS__)

#define atomic_load(object) atomic_load_explicit(object, memory_order_seq_cst)
#define atomic_store(object, value) atomic_store_explicit(object, value, memory_order_seq_cst)
#define atomic_fetch_add(...) atomic_fetch_add_explicit(__VA_ARGS__, memory_order_seq_cst)
#define atomic_compare_exchange_strong(...)                                                        \
    atomic_compare_exchange_strong_explicit(__VA_ARGS__, memory_order_seq_cst, memory_order_seq_cst)

#endif
