#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* Whoever ends the program takes this lock and keeps it, so that nothing new is started. */
static GRecMutex lock;
static GSList *children, *scratch_folders;
static int signal_pipe[2];

char *awc_installed_path(const char *relative)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename(program, "..", "..", relative, NULL);
    return g_canonicalize_filename(path, NULL);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    remove(path);
    return 0;
}

void awc_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *awc_scratch_folder_in(const char *parent, const char *prefix, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
    g_autofree char *pattern = g_strconcat(parent, "/", prefix, "XXXXXX", NULL);
    if (!g_mkdtemp(pattern)) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "cannot make a folder in %s: %s", parent,
                    g_strerror(errno));
        return NULL;
    }
    scratch_folders = g_slist_prepend(scratch_folders, g_canonicalize_filename(pattern, NULL));
    return g_strdup(scratch_folders->data);
}

char *awc_scratch_folder(GError **error)
{
    return awc_scratch_folder_in(g_get_tmp_dir(), "awaitcheck-", error);
}

static void prepare_child(void *data)
{
    const awc_child_options *options = data;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (options->fixed_addresses)
        personality(ADDR_NO_RANDOMIZE);
}

char **awc_environment_with(const char *const *additions)
{
    char **environment = g_get_environ();
    for (; additions && *additions; additions++) {
        g_auto(GStrv) parts = g_strsplit(*additions, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1] ? parts[1] : "", TRUE);
    }
    return environment;
}

GPid awc_child_start(const char *const *argv, const awc_child_options *options, GError **error)
{
    g_auto(GStrv) environment = awc_environment_with(options->environment);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        (options->keeps_stdout ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL);
    GPid child = 0;
    g_autoptr(GError) cause = NULL;
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, argv, (const char *const *)environment, flags, prepare_child, (void *)options, -1,
            options->keeps_stdout ? options->output_fd : -1, options->output_fd, options->fds,
            options->child_fds, options->fd_count, &child, NULL, NULL, NULL, &cause)) {
        g_set_error_literal(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL, cause->message);
        return 0;
    }
    children = g_slist_prepend(children, GINT_TO_POINTER(child));
    return child;
}

static void wait_without_reaping(GPid child)
{
    siginfo_t unused;
    while (waitid(P_PID, (id_t)child, &unused, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
}

int awc_child_end(GPid child)
{
    /* Until it is reaped, the child's number cannot go to another process. */
    kill(-child, SIGKILL);
    wait_without_reaping(child);
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
    children = g_slist_remove(children, GINT_TO_POINTER(child));
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

int awc_run_tool(const char *const *argv, const char *const *environment, char **output,
                 GError **error)
{
    /* A file and not a pipe, which a server that the tool leaves behind would hold open. */
    int log = memfd_create("output", MFD_CLOEXEC);
    GPid child = awc_child_start(argv, &(awc_child_options){environment, log, true}, error);
    int status = -1;
    if (child) {
        wait_without_reaping(child);
        status = awc_child_end(child);
        status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    if (output) {
        g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(log, FALSE, NULL);
        gssize length = file ? (gssize)g_mapped_file_get_length(file) : 0;
        *output = g_utf8_make_valid(length ? g_mapped_file_get_contents(file) : "", length);
    }
    close(log);
    return status;
}

static void clean_up(void)
{
    g_rec_mutex_lock(&lock);
    while (children)
        awc_child_end(GPOINTER_TO_INT(children->data));
    for (GSList *folder = scratch_folders; folder; folder = folder->next)
        awc_remove_tree(folder->data);
}

static void note_signal(int number)
{
    char byte = (char)number;
    if (write(signal_pipe[1], &byte, 1) < 0)
        _exit(128 + number);
}

static void *end_on_signal(void *unused)
{
    char number = SIGTERM;
    while (read(signal_pipe[0], &number, 1) < 0 && errno == EINTR) {
    }
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
    return unused;
}

void awc_system_init(void)
{
    atexit(clean_up);
    signal(SIGCHLD, SIG_DFL);
    if (!g_unix_open_pipe(signal_pipe, FD_CLOEXEC, NULL))
        return;
    g_thread_unref(g_thread_new("signals", end_on_signal, NULL));
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction previous;
        sigaction(endings[i], NULL, &previous);
        if (previous.sa_handler != SIG_IGN || endings[i] == SIGINT)
            sigaction(endings[i],
                      &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART}, NULL);
    }
}
