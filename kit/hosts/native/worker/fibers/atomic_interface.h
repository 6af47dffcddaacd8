/* The atomic operations that -fsanitize=thread makes a compiler call, as lists. Their `order`
 * arguments have the values of memory_order. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_ATOMIC_INTERFACE_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_ATOMIC_INTERFACE_H

#include <stdint.h>

typedef uint8_t awc_bits8;
typedef uint16_t awc_bits16;
typedef uint32_t awc_bits32;
typedef uint64_t awc_bits64;
typedef unsigned __int128 awc_bits128;

#define AWC_EACH_WIDTH(X) X(8) X(16) X(32) X(64) X(128)

/* The name, and the new value in terms of `old` and `operand`. */
#define AWC_EACH_UPDATE(X, bits)                                                                   \
    X(bits, exchange, operand)                                                                     \
    X(bits, fetch_add, old + operand)                                                              \
    X(bits, fetch_sub, old - operand)                                                              \
    X(bits, fetch_and, (old & operand))                                                            \
    X(bits, fetch_or, old | operand)                                                               \
    X(bits, fetch_xor, old ^ operand)                                                              \
    X(bits, fetch_nand, ~(old & operand))

#endif
