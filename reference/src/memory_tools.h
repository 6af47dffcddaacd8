/* Whether a tool is checking the program's memory. It sees a late access only to what was freed. */
#ifndef AWRT_MEMORY_TOOLS_H
#define AWRT_MEMORY_TOOLS_H

#include <stdbool.h>
#include <stddef.h>

#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#else
#define RUNNING_ON_VALGRIND true /* it may be */
#endif

/* Every sanitizer that replaces malloc has this. Null in any other program. */
__attribute__((weak)) size_t
awrt_sanitizer_block_size(const void *block) __asm__("__sanitizer_get_allocated_size");

static inline bool memory_tool_is_running(void)
{
    return awrt_sanitizer_block_size != NULL || RUNNING_ON_VALGRIND;
}

#endif
