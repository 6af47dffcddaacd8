/* Is put before every instrumented file, so that the explorer can make a weak compare-and-swap fail
 * for no reason. clang's own hook does not say which kind it is, and can fail only by returning
 * another value than the expected one. */
#ifndef AWAITCHECK_INSTRUMENT_H
#define AWAITCHECK_INSTRUMENT_H

#if defined(__clang__) && !defined(__ASSEMBLER__)

#ifdef __cplusplus
extern "C" {
#endif

/* Each worker defines these. Both return their first argument; the second one puts the expected
 * value back after such a failure. */
__attribute__((visibility("default"), nothrow)) void *awc_swap_begins(void *expected, int weak);
__attribute__((visibility("default"), nothrow)) int awc_swap_ends(int swapped);

/* The import shows that a plugin was built with this header, even if it has no weak swap. */
__attribute__((used)) static int (*const awc_swaps_are_announced)(int) = awc_swap_ends;

#ifdef __cplusplus
}
#endif

#define AWC_SWAP(builtin, weak, object, expected, ...)                                             \
    (0 != awc_swap_ends(builtin(                                                                   \
              object, (__typeof__((expected) + 0))awc_swap_begins((void *)(expected), weak),       \
              __VA_ARGS__)))

/* NOLINTBEGIN(bugprone-reserved-identifier): these wrap the compiler's own names. */
#define __c11_atomic_compare_exchange_weak(...)                                                    \
    AWC_SWAP(__c11_atomic_compare_exchange_strong, 1, __VA_ARGS__)
#define __atomic_compare_exchange_n(object, expected, desired, weak, ...)                          \
    AWC_SWAP(__atomic_compare_exchange_n, weak, object, expected, desired, 0, __VA_ARGS__)
#define __atomic_compare_exchange(object, expected, desired, weak, ...)                            \
    AWC_SWAP(__atomic_compare_exchange, weak, object, expected, desired, 0, __VA_ARGS__)
/* NOLINTEND(bugprone-reserved-identifier) */

#endif

#endif
