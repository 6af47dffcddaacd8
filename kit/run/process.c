#include "run/process.h"

#include "system/system.h"
#include "worker/proc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* An endless loop is told by processor time, which a busy machine does not stretch. The first two
 * limits count from the case's last step. */
enum {
    SPIN_SECONDS = 2,
    STILL_SECONDS = 10,
    SET_UP_SECONDS = 15,
    CASE_SECONDS = 300,
    LOADING_FACTOR = 3,
    MEMORY_MEBIBYTES = 2048,
    POLL_MS = 25,
    SHUTDOWN_MS = 1000,
    OUTPUT_HEAD_BYTES = 32 << 10,
    OUTPUT_TAIL_BYTES = 224 << 10,
};

char **awc_launch_command(const awc_launch *launch, const char *const *first_arguments)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    const char *const *parts[] = {(const char *const *)launch->wrapper,
                                  (const char *const[]){launch->program, NULL}, first_arguments,
                                  (const char *const *)launch->arguments};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        for (const char *const *word = parts[i]; word && *word; word++)
            g_strv_builder_add(command, *word);
    }
    return g_strv_builder_end(command);
}

void awc_process_clear(awc_process *process)
{
    if (process->page)
        munmap(process->page, sizeof *process->page);
    if (process->output)
        g_string_free(process->output, TRUE);
    *process = (awc_process){0};
}

bool awc_process_start(awc_process *process, const awc_launch *launch, GError **error)
{
    awc_process_clear(process);
    int sockets[2] = {-1, -1};
    int output[2] = {-1, -1};
    int memory = memfd_create("awaitcheck", MFD_CLOEXEC);
    void *page = MAP_FAILED;
    if (ftruncate(memory, sizeof(awc_page)) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0)
        page = mmap(NULL, sizeof(awc_page), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);

    if (page == MAP_FAILED) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL, "cannot start a worker: %s",
                    g_strerror(errno));
    } else {
        *process = (awc_process){0,
                                 sockets[0],
                                 output[0],
                                 MAX(launch->patience, 1),
                                 .page = page,
                                 .output = g_string_new("")};
        fcntl(output[0], F_SETFL, O_NONBLOCK);
        g_auto(GStrv) command = awc_launch_command(launch, NULL);
        awc_child_options options = {(const char *const *)launch->environment,
                                     output[1],
                                     false,
                                     launch->fixed_addresses,
                                     (int[]){sockets[1], memory},
                                     (int[]){AWC_SOCKET_FD, AWC_PAGE_FD},
                                     2};
        process->id = awc_child_start((const char *const *)command, &options, error);
    }
    close(memory);
    close(sockets[1]);
    close(output[1]);
    if (!process->id) {
        close(sockets[0]);
        close(output[0]);
    }
    return process->id != 0;
}

/* Keeps the start and the end of a flood. False once the pipe is closed. */
static bool read_output(awc_process *process)
{
    char buffer[64 << 10];
    ssize_t count = read(process->output_pipe, buffer, sizeof buffer);
    if (count <= 0)
        return count < 0;
    GString *output = g_string_append_len(process->output, buffer, count);
    if (output->len > OUTPUT_HEAD_BYTES + 2 * OUTPUT_TAIL_BYTES)
        g_string_erase(output, OUTPUT_HEAD_BYTES,
                       (gssize)output->len - OUTPUT_HEAD_BYTES - OUTPUT_TAIL_BYTES);
    return true;
}

static int end_process(awc_process *process)
{
    int status = awc_child_end(process->id);
    read_output(process);
    close(process->socket);
    close(process->output_pipe);
    process->id = 0;
    return status;
}

static bool has_exited(const awc_process *process)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
}

void awc_process_stop(awc_process *process, bool politely)
{
    if (!process->id)
        return;
    if (politely && shutdown(process->socket, SHUT_WR) == 0)
        poll(&(struct pollfd){process->socket, POLLIN}, 1, SHUTDOWN_MS);
    end_process(process);
}

static char *describe_death(int status)
{
    if (WIFEXITED(status))
        return g_strdup_printf("ended the process, with exit status %d", WEXITSTATUS(status));
    const char *name = sigabbrev_np(WTERMSIG(status));
    return g_strdup_printf("crashed with SIG%s (%s)", name ? name : "?",
                           g_strsignal(WTERMSIG(status)));
}

static double processor_seconds(GPid id)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(id, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static gint64 resident_mebibytes(GPid id)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", id);
    g_autofree char *text = NULL;
    const char *resident = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return resident ? g_ascii_strtoll(resident, NULL, 10) * sysconf(_SC_PAGESIZE) >> 20 : 0;
}

typedef struct limit_watch {
    unsigned least_seconds, effort;
    unsigned heartbeat;
    gint64 began, last_check, last_beat;
    double processor_at_beat;
} limit_watch;

static char *find_passed_limit(const awc_process *process, limit_watch *watch)
{
    gint64 now = g_get_monotonic_time();
    if (now - watch->last_check < POLL_MS * G_TIME_SPAN_MILLISECOND)
        return NULL;
    watch->last_check = now;
    double used = processor_seconds(process->id);
    if (!watch->last_beat || watch->heartbeat != process->page->observation.heartbeat) {
        watch->heartbeat = process->page->observation.heartbeat;
        watch->last_beat = now;
        watch->processor_at_beat = used;
    }
    unsigned factor = process->patience * (process->has_loaded ? 1 : LOADING_FACTOR);
    unsigned spin_seconds = MAX(SPIN_SECONDS * factor, watch->least_seconds);
    unsigned still_seconds = MAX(STILL_SECONDS * factor, watch->least_seconds);
    if (resident_mebibytes(process->id) > MEMORY_MEBIBYTES)
        return g_strdup_printf("allocated without end (more than %d MiB)", MEMORY_MEBIBYTES);
    if (used - watch->processor_at_beat > spin_seconds)
        return g_strdup_printf("looped without end (%u s of processor time with no progress)",
                               spin_seconds);
    if (now - watch->last_beat > G_TIME_SPAN_SECOND * still_seconds &&
        !awc_has_runnable_thread(process->id))
        return g_strdup_printf("blocked (%u s with no progress)", still_seconds);
    unsigned case_factor = factor * watch->effort;
    if (now - watch->began > G_TIME_SPAN_SECOND * CASE_SECONDS * case_factor)
        return g_strdup_printf("was still busy after %u s", CASE_SECONDS * case_factor);
    return NULL;
}

static unsigned set_up_seconds(void)
{
    guint64 seconds = SET_UP_SECONDS;
    const char *chosen = g_getenv("AWAITCHECK_SET_UP_SECONDS");
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (chosen && !g_ascii_string_to_unsigned(chosen, 10, 0, CASE_SECONDS, &seconds, NULL) &&
        !atomic_flag_test_and_set(&has_warned))
        g_printerr(
            "awaitcheck: AWAITCHECK_SET_UP_SECONDS is no whole number up to %d, so it is %d\n",
            CASE_SECONDS, SET_UP_SECONDS);
    return (unsigned)seconds;
}

char *awc_process_exchange(awc_process *process, bool allows_set_up,
                           const atomic_bool *is_cancelled)
{
    g_string_truncate(process->output, 0);
    unsigned effort = 1 + process->page->briefing.extra_effort;
    send(process->socket, "", 1, MSG_NOSIGNAL);
    limit_watch watch = {.least_seconds = allows_set_up ? set_up_seconds() : 0,
                         .effort = effort,
                         .began = g_get_monotonic_time()};
    watch.last_check = watch.began;
    struct pollfd ends[] = {{process->socket, POLLIN}, {process->output_pipe, POLLIN}};
    for (;;) {
        bool hung_up = ends[0].fd < 0;
        poll(ends, G_N_ELEMENTS(ends), hung_up ? 1 : POLL_MS);
        if (ends[1].revents && !read_output(process))
            ends[1].fd = -1;
        char reply = 0;
        if (ends[0].revents && recv(process->socket, &reply, 1, 0) == 1) {
            process->has_loaded = true;
            return NULL;
        }
        if (ends[0].revents)
            ends[0].fd = -1;
        if (has_exited(process))
            return describe_death(end_process(process));
        char *problem = is_cancelled && *is_cancelled ? g_strdup("was cancelled")
                                                      : find_passed_limit(process, &watch);
        if (problem) {
            process->timed_out = true;
            end_process(process);
            return problem;
        }
    }
}
