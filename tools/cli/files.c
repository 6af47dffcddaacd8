#include "files.h"

#include "command.h"
#include "system/paths.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *name, int cause, GError **error)
{
    return cli_error(error, "cannot write %s: %s", name, g_strerror(cause));
}

bool stream_write(FILE *stream, const char *name, const GString *text, GError **error)
{
    if (fwrite(text->str, 1, text->len, stream) == text->len && fflush(stream) == 0)
        return true;
    return cannot_write(name, errno, error);
}

bool file_append(const char *path, const GString *text, GError **error)
{
    FILE *file = fopen(path, "ae");
    if (!file)
        return cannot_write(path, errno, error);
    bool written = stream_write(file, path, text, error);
    if (fclose(file) != 0 && written)
        return cannot_write(path, errno, error);
    return written;
}

/* An open descriptor is written to even if it is a file, which its owner would not see replaced. */
static bool is_stream(const char *path, const struct stat *info)
{
    return !S_ISREG(info->st_mode) || g_str_has_prefix(path, "/dev/fd/") ||
           g_str_has_prefix(path, "/dev/std") || g_str_has_prefix(path, "/proc/self/fd/");
}

bool file_check_writable(const char *path, GError **error)
{
    struct stat info;
    bool exists = stat(path, &info) == 0;
    if (!*path || (!exists && errno != ENOENT))
        return cannot_write(*path ? path : "a file with an empty name", errno, error);
    if (exists ? S_ISDIR(info.st_mode) : g_str_has_suffix(path, "/"))
        return cannot_write(path, EISDIR, error);
    if (exists && access(path, W_OK) != 0)
        return cannot_write(path, errno, error);
    if (exists && is_stream(path, &info))
        return true;
    g_autofree char *real = awc_real_path(path);
    g_autofree char *folder = g_path_get_dirname(real);
    return access(folder, W_OK | X_OK) == 0 || cannot_write(path, errno, error);
}

bool file_replace(const char *path, const GString *text, GError **error)
{
    struct stat info;
    bool exists = stat(path, &info) == 0;
    if (exists && is_stream(path, &info))
        return file_append(path, text, error);
    g_autofree char *real = awc_real_path(path);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(real, text->str, (gssize)text->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT,
                                  exists ? (int)(info.st_mode & 0777) : 0666, &failure))
        return cli_error(error, "cannot write %s%s", path, strrchr(failure->message, ':'));
    /* The umask has been applied to it. */
    if (exists)
        chmod(real, info.st_mode & 0777);
    return true;
}

bool file_is_same(const char *first, const char *second)
{
    g_autofree char *one = awc_real_path(first);
    g_autofree char *other = awc_real_path(second);
    return g_str_equal(one, other);
}
