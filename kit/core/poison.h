/* What the kit tells Valgrind's Memcheck. Outside Valgrind each costs a few instructions. */
#ifndef AWC_CORE_POISON_H
#define AWC_CORE_POISON_H

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define AWC_HAS_MEMCHECK 1
#define awc_is_under_memcheck() (RUNNING_ON_VALGRIND != 0)
#define awc_poison(address, size) ((void)VALGRIND_MAKE_MEM_NOACCESS(address, size))
/* The bytes count as set, too. */
#define awc_unpoison(address, size) ((void)VALGRIND_MAKE_MEM_DEFINED(address, size))
#define awc_mark_unset(address, size) ((void)VALGRIND_MAKE_MEM_UNDEFINED(address, size))
#define awc_declare_stack(bottom, size) ((void)VALGRIND_STACK_REGISTER(bottom, (bottom) + (size)-1))
#define awc_declare_block(begin, size, red_zone) VALGRIND_MALLOCLIKE_BLOCK(begin, size, red_zone, 0)
#define awc_forget_block(begin, red_zone) VALGRIND_FREELIKE_BLOCK(begin, red_zone)
#define awc_mute_memcheck() VALGRIND_DISABLE_ERROR_REPORTING
#define awc_unmute_memcheck() VALGRIND_ENABLE_ERROR_REPORTING
#else
#define awc_declare_block(begin, size, red_zone) ((void)0)
#define awc_forget_block(begin, red_zone) ((void)(begin))
#define awc_mute_memcheck() ((void)0)
#define awc_unmute_memcheck() ((void)0)
#define AWC_HAS_MEMCHECK 0
#define awc_is_under_memcheck() 0
#define awc_poison(address, size) ((void)(address), (void)(size))
#define awc_unpoison(address, size) ((void)(address), (void)(size))
#define awc_mark_unset(address, size) ((void)(address), (void)(size))
#define awc_declare_stack(bottom, size) ((void)(bottom), (void)(size))
#endif

#endif
