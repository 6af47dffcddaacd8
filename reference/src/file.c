/* Linux cannot poll a regular file, so a worker reads it, and the pool grows if that blocks. */
#include "shutdown.h"

#include <awrt/file.h>
#include <awrt/source.h>
#include <awrt/thread_pool.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SMALLEST_BUFFER = 4096,
    LARGEST_READ = 1 << 20, /* so that cancellation is prompt */
    LONGEST_WAIT_MS = 20,   /* likewise */
};

AWRT_SOURCE(awrt_buffer_task)

typedef struct reading {
    awrt_buffer_task_source source;
    awrt_token *token;
    size_t limit;
    awrt_buffer *buffer;
    size_t capacity;
    char path[];
} reading;

void awrt_buffer_release(awrt_buffer *buffer)
{
    if (buffer && atomic_fetch_sub_explicit(&buffer->references, 1, memory_order_acq_rel) == 1)
        awrt_platform.free(buffer);
}

void awrt_buffer_result_copy(void *to, const void *from)
{
    awrt_buffer *buffer = *(awrt_buffer *const *)from;
    if (buffer)
        atomic_fetch_add_explicit(&buffer->references, 1, memory_order_relaxed);
    *(awrt_buffer **)to = buffer;
}

void awrt_buffer_result_release(void *result)
{
    awrt_buffer_release(*(awrt_buffer **)result);
}

static awc_error *failure(const reading *self, int code)
{
    char text[128];
    return AWRT_ERROR(code, "cannot read %s: %s", self->path, strerror_r(code, text, sizeof text));
}

/* The buffer always has room for a byte past the limit: reading one shows that the file is too
 * long, and otherwise the closing zero goes there. */
static bool reserve(reading *self, size_t size)
{
    size = size < SMALLEST_BUFFER ? SMALLEST_BUFFER : size;
    self->capacity = (size < self->limit ? size : self->limit) + 1;
    awrt_buffer *larger = awrt_platform.allocate(sizeof *larger + self->capacity);
    if (!larger)
        return false;
    atomic_init(&larger->references, 1);
    larger->size = self->buffer ? self->buffer->size : 0;
    if (self->buffer)
        memcpy(larger->data, self->buffer->data, larger->size);
    awrt_buffer_release(self->buffer);
    self->buffer = larger;
    return true;
}

/* False if a pipe or a device has nothing yet. A FIFO that has had no writer would read as empty.
 */
static bool is_readable(int file, int milliseconds)
{
    return poll(&(struct pollfd){file, POLLIN, 0}, 1, milliseconds) > 0;
}

static bool wait_until_readable(const reading *self, int file)
{
    if (is_readable(file, 0))
        return true;
    bool readable = false;
    awrt_pool_set_blocked(true);
    while (!readable && !awrt_token_is_cancelled(self->token) && !awrt_is_shutting_down())
        readable = is_readable(file, LONGEST_WAIT_MS);
    awrt_pool_set_blocked(false);
    return readable;
}

static awc_error *read_to_end(reading *self, int file)
{
    /* The size is only a hint: pipes and files under /proc say 0. */
    struct stat status;
    if (fstat(file, &status) != 0)
        return failure(self, errno);
    if (!reserve(self, (size_t)status.st_size))
        return awrt_out_of_memory();

    while (!awrt_token_is_cancelled(self->token)) {
        size_t size = self->buffer->size;
        if (size > self->limit)
            return failure(self, EFBIG);
        if (size == self->capacity && !reserve(self, 2 * size))
            return awrt_out_of_memory();

        if (!wait_until_readable(self, file))
            break;
        size_t room = self->capacity - size;
        ssize_t got =
            read(file, self->buffer->data + size, room < LARGEST_READ ? room : LARGEST_READ);
        if (got < 0 && errno != EINTR && errno != EAGAIN)
            return failure(self, errno);
        if (got == 0) {
            self->buffer->data[size] = '\0';
            return NULL;
        }
        if (got > 0)
            self->buffer->size += (size_t)got;
    }
    return AWRT_CANCELLED();
}

static awc_error *read_file(reading *self)
{
    if (awrt_token_is_cancelled(self->token))
        return AWRT_CANCELLED();
    int file = open(self->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return failure(self, errno);
    awc_error *error = read_to_end(self, file);
    close(file);
    return error;
}

static void reading_run(void *argument)
{
    reading *self = argument;
    awc_error *error = read_file(self);
    awrt_buffer_task_source source = self->source;
    awrt_buffer *buffer = self->buffer;
    awrt_token_release(self->token);
    awrt_platform.free(self);

    if (error) {
        awrt_buffer_release(buffer);
        awrt_buffer_task_source_set_exception(source, error);
    } else {
        awrt_buffer_task_source_set_result(source, buffer);
    }
    awrt_buffer_task_source_drop(source);
}

awrt_buffer_task awrt_file_read(const char *path, size_t limit, awrt_token *token)
{
    size_t path_size = strlen(path) + 1;
    reading *self = awrt_platform.allocate(sizeof *self + path_size);
    if (!self)
        return (awrt_buffer_task){awrt_promise_out_of_memory()};
    *self = (reading){
        .source = awrt_buffer_task_source_create(AWRT_CONTINUE_INLINE),
        .token = awrt_token_retain(token),
        .limit = limit,
    };
    memcpy(self->path, path, path_size);

    awrt_buffer_task task = awrt_buffer_task_source_task(self->source);
    awrt_platform.queue((awc_continuation){reading_run, self});
    return task;
}
