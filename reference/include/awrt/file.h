/* Reading a file without blocking the caller. */
#ifndef AWRT_FILE_H
#define AWRT_FILE_H

#include "cancellation.h"
#include "task.h"

AWRT_BEGIN_C

/* Counted bytes, followed by a zero that `size` leaves out. */
typedef struct awrt_buffer {
    atomic_uint references;
    size_t size;
    char data[];
} awrt_buffer;

void awrt_buffer_release(awrt_buffer *buffer);

/* Both take the address of an awrt_buffer pointer. */
void awrt_buffer_result_copy(void *to, const void *from);
void awrt_buffer_result_release(void *result);
AWRT_TASK(awrt_buffer_task, awrt_buffer *, awrt_buffer_result_copy, awrt_buffer_result_release)

/* Reads all of `path` on the pool. A failure has errno's code, which is EFBIG for more than `limit`
 * bytes. `token` is checked between reads, and while waiting for a pipe or a device. That wait is
 * also cancelled by awrt_shutdown. */
awrt_buffer_task awrt_file_read(const char *path, size_t limit, awrt_token *token);

AWRT_END_C

#endif
