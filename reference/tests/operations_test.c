/* Cancellation, delays and files. */
#include "../src/clock.h"
#include "../src/timer_heap.h"
#include "scenario.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    AN_HOUR = 3600 * 1000
};

static void count(void *counter)
{
    ++*(int *)counter;
}

SCENARIO(token, runs_each_registered_callback_once)
{
    awrt_token *token = awrt_token_create();
    awrt_registration registrations[4];
    int runs[4] = {0};
    for (size_t i = 0; i < 3; i++)
        CHECK(awrt_token_register(token, &registrations[i], (awc_continuation){count, &runs[i]}));
    CHECK(awrt_token_unregister(token, &registrations[1]) && !awrt_token_is_cancelled(token));

    awrt_token_cancel(token);
    awrt_token_cancel(token);
    CHECK(awrt_token_is_cancelled(token) && !awrt_token_unregister(token, &registrations[0]));
    CHECK(!awrt_token_register(token, &registrations[3], (awc_continuation){count, &runs[3]}));
    CHECK(runs[0] == 1 && runs[1] == 0 && runs[2] == 1 && runs[3] == 0);
    awrt_token_release(token);
}

AWC_ASYNC(awrt_task, work_until_cancelled, AWC_PARAMS((awrt_token *, token)),
          AWC_AWAITS(awrt_yield), AWC_NO_LOCALS)
{
    for (;;) {
        AWRT_THROW_IF_CANCELLED(self->token);
        AWC_AWAIT(awrt_yield, awrt_yield_now(), NULL);
    }
}
AWC_END_ASYNC

SCENARIO(token, cancels_a_method_and_a_delay)
{
    awrt_token *token = awrt_token_create();
    awrt_task working = work_until_cancelled(token), waiting = awrt_delay(AN_HOUR, token);
    awrt_token_cancel(token);
    CHECK(code_of(awrt_task_wait(working, NULL)) == ECANCELED);
    CHECK(code_of(awrt_task_wait(waiting, NULL)) == ECANCELED);
    CHECK(code_of(awrt_task_wait(awrt_delay(0, token), NULL)) == ECANCELED);
    awrt_token_release(token);
}

SCENARIO(delay, lasts_at_least_as_long_and_overtakes_a_longer_one)
{
    awrt_task longer = awrt_delay(AN_HOUR, NULL);
    int64_t start = clock_now();
    CHECK(!awrt_task_wait(awrt_delay(30, NULL), NULL));
    CHECK(clock_now() - start >= 30 * MILLISECOND);
    CHECK(awrt_task_status(longer) == AWC_STATUS_PENDING);
    awrt_task_drop(longer);
}

SCENARIO(delay, may_race_with_its_token)
{
    for (int i = 0; i < 300; i++) {
        awrt_token *token = awrt_token_create();
        awrt_task task = awrt_delay(0, token);
        awrt_token_cancel(token);
        awrt_token_release(token);
        int code = code_of(awrt_task_wait(task, NULL));
        CHECK(code == 0 || code == ECANCELED);
    }
}

AWC_ASYNC(awrt_task, clean_up_slowly, AWC_PARAMS((int *, cleanups)), AWC_AWAITS(awrt_task),
          AWC_LOCALS(awc_try attempt;))
{
    AWC_TRY(attempt)
    {
        AWC_AWAIT(awrt_task, awrt_delay(AN_HOUR, NULL), NULL);
    }
    AWC_FINALLY
    {
        ++*self->cleanups;
        AWC_AWAIT(awrt_task, awrt_delay(AN_HOUR, NULL), NULL);
    }
    AWC_END_TRY
}
AWC_END_ASYNC

SCENARIO(delay, is_cancelled_by_shutdown_which_unwinds_its_waiter)
{
    int cleanups = 0;
    awrt_task task = clean_up_slowly(&cleanups);
    awrt_shutdown();
    CHECK(cleanups == 1 && code_of(awrt_task_get_result(&task, NULL)) == ECANCELED);
}

SCENARIO(delay, the_heap_agrees_with_a_search_of_every_timer)
{
    timer_heap heap = {0};
    timer timers[64] = {{0}};
    bool added[64] = {false};
    unsigned seed = 1;
    for (int step = 0; step < 5000; step++) {
        size_t chosen = (size_t)rand_r(&seed) % 64;
        CHECK(awrt_timer_heap_remove(&heap, &timers[chosen]) == added[chosen]);
        timers[chosen].deadline = rand_r(&seed) % 100;
        added[chosen] = rand_r(&seed) % 3 > 0 && awrt_timer_heap_add(&heap, &timers[chosen]);
        for (size_t i = 0; i < 64; i++)
            CHECK(!added[i] || heap.entries[0]->deadline <= timers[i].deadline);
    }
    awrt_timer_heap_clear(&heap);
}

SCENARIO(timeout, fails_a_slow_task_and_leaves_it_running)
{
    int_task_source source = int_task_source_create(AWRT_CONTINUE_INLINE);
    int_task task = int_task_source_task(source);
    CHECK(code_of(awrt_task_wait(int_task_with_timeout(task, 1), NULL)) == ETIMEDOUT);

    awrt_task patient = int_task_with_timeout(task, AN_HOUR);
    int_task_source_set_result(source, 5);
    int_task_source_drop(source);
    CHECK(!awrt_task_wait(patient, NULL) && !awrt_task_wait(int_task_with_timeout(task, 0), NULL));
    CHECK(result_of(task) == 5);
}

SCENARIO(timeout, passes_a_failure_on)
{
    awrt_task_source source = awrt_task_source_create(AWRT_CONTINUE_INLINE);
    awrt_task task = awrt_task_source_task(source);
    awrt_task limited = awrt_task_with_timeout(task, AN_HOUR);
    awrt_task_source_set_exception(source, AWRT_ERROR(EIO, "failed"));
    awrt_task_source_drop(source);
    awrt_task_drop(task);
    CHECK(code_of(awrt_task_wait(limited, NULL)) == EIO);
}

static int read_code(const char *path, size_t limit, awrt_token *token)
{
    return code_of(awrt_buffer_task_wait(awrt_file_read(path, limit, token), NULL));
}

/* Through a pipe, the size is not known in advance. */
static void expect_contents(size_t size, bool piped)
{
    static char bytes[20000];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(i * 7);
    FILE *file = tmpfile();
    int ends[2];
    CHECK(file && pipe(ends) == 0);
    CHECK(write(piped ? ends[1] : fileno(file), bytes, size) == (ssize_t)size);
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", piped ? ends[0] : fileno(file));

    awrt_buffer_task task = awrt_file_read(path, size, NULL);
    close(ends[1]);
    awrt_buffer *read = NULL;
    CHECK(!awrt_buffer_task_wait(awrt_buffer_task_clone(task), &read));
    awrt_buffer_task_drop(task);
    CHECK(read->size == size && memcmp(read->data, bytes, size) == 0 && read->data[size] == '\0');
    awrt_buffer_release(read);
    CHECK(piped || size == 0 || read_code(path, size - 1, NULL) == EFBIG);
    close(ends[0]);
    (void)fclose(file);
}

SCENARIO(file, is_read_whole)
{
    const size_t sizes[] = {0, 1, 4096, 4097, 20000};
    for (size_t i = 0; i < 10; i++)
        expect_contents(sizes[i / 2], i % 2);
}

SCENARIO(file, failures_have_their_codes)
{
    CHECK(read_code("/no such/file", SIZE_MAX, NULL) == ENOENT);
    CHECK(read_code("/proc", SIZE_MAX, NULL) == EISDIR);
    CHECK(read_code("/dev/zero", 100000, NULL) == EFBIG);
    awrt_token *token = awrt_token_create();
    awrt_token_cancel(token);
    CHECK(read_code("/dev/zero", 100000, token) == ECANCELED);
    awrt_token_release(token);
}

static awrt_buffer_task read_until_timeout(const char *path, awrt_token *token)
{
    awrt_buffer_task task = awrt_file_read(path, 10, token);
    CHECK(code_of(awrt_task_wait(awrt_buffer_task_with_timeout(task, 10), NULL)) == ETIMEDOUT);
    return task;
}

SCENARIO(file, a_fifo_is_waited_for_until_it_ends_or_the_read_is_cancelled)
{
    char folder[] = "/tmp/awrt-XXXXXX";
    char path[sizeof folder + 8];
    CHECK(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/fifo", folder);
    CHECK(mkfifo(path, 0600) == 0);

    awrt_token *token = awrt_token_create();
    awrt_buffer_task task = read_until_timeout(path, token);
    awrt_token_cancel(token);
    awrt_token_release(token);
    CHECK(code_of(awrt_buffer_task_wait(task, NULL)) == ECANCELED);

    task = read_until_timeout(path, NULL);
    int writer = open(path, O_WRONLY);
    CHECK(write(writer, "late", 4) == 4 && close(writer) == 0);
    awrt_buffer *read = NULL;
    CHECK(!awrt_buffer_task_wait(task, &read) && strcmp(read->data, "late") == 0);
    awrt_buffer_release(read);

    /* With no writer, and with a silent one. */
    for (int writers = 0; writers < 2; writers++) {
        writer = writers ? open(path, O_RDWR) : -1;
        task = read_until_timeout(path, NULL);
        awrt_shutdown();
        CHECK(code_of(awrt_buffer_task_get_result(&task, NULL)) == ECANCELED);
    }
    CHECK(close(writer) == 0 && unlink(path) == 0 && rmdir(folder) == 0);
}
