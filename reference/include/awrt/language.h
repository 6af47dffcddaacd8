/* What lets the headers compile as C11 and as C++17. */
#ifndef AWRT_LANGUAGE_H
#define AWRT_LANGUAGE_H

/* C++'s own keyword would look for a constructor at every use. */
#define AWRT_THREAD_LOCAL __thread

#ifdef __cplusplus

#include <atomic>

/* As <stdatomic.h> declares them since C++23. */
using std::atomic_bool;
using std::atomic_uint;
using std::atomic_uintptr_t;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_release;

/* Flexible arrays and anonymous structs are extensions there. */
#define AWRT_BEGIN_C                                                                               \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpedantic\"") extern "C"     \
    {
#define AWRT_END_C                                                                                 \
    }                                                                                              \
    _Pragma("GCC diagnostic pop")
#define AWRT_MAKE(type, ...) (type{__VA_ARGS__})

#else

#include <stdalign.h>
#include <stdatomic.h>

#define AWRT_BEGIN_C
#define AWRT_END_C
#define AWRT_MAKE(type, ...) ((type){__VA_ARGS__})

#endif

#endif
