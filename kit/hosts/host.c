#include "hosts/host.h"

#include "system/paths.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_TARGET_MEBIBYTES = 1024
};

void awc_launch_free(awc_launch *launch)
{
    if (!launch)
        return;
    g_strfreev(launch->wrapper);
    g_free(launch->program);
    g_strfreev(launch->arguments);
    g_strfreev(launch->environment);
    g_free(launch);
}

bool awc_has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

const awc_host_table *awc_host_of(const char *name)
{
    static const awc_host_table *const hosts[] = {&awc_native_host, &awc_dotnet_host};
    bool is_folder = g_file_test(name, G_FILE_TEST_IS_DIR);
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++) {
        if (g_str_equal(name, hosts[i]->built_in) ||
            (is_folder ? hosts[i]->project_pattern != NULL
                       : awc_name_is(name, hosts[i]->file_pattern)))
            return hosts[i];
    }
    return NULL;
}

bool awc_can_check(const char *name)
{
    const awc_host_table *host = awc_host_of(name);
    return host && (!host->is_available || host->is_available());
}

bool awc_folder_has_project(const char *folder)
{
    const char *pattern = awc_host_of(folder)->project_pattern;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (awc_name_is(name, pattern))
            return true;
    }
    return false;
}

static char *file_problem(const char *name)
{
    struct stat info;
    if (stat(name, &info) != 0 || access(name, R_OK) != 0)
        return g_strdup(g_strerror(errno));
    if (S_ISDIR(info.st_mode))
        return NULL;
    if (!S_ISREG(info.st_mode))
        return g_strdup("it is not a regular file");
    if (!awc_host_of(name))
        return g_strdup("a target is a .c, .cpp, .so, .cs, .csproj, .sln, .slnx, .dll or .nupkg "
                        "file, a folder, \"reference\" or \"bcl\"");
    if (info.st_size == 0)
        return g_strdup("the file is empty");
    if (info.st_size >> 20 >= MAX_TARGET_MEBIBYTES)
        return g_strdup_printf("the file is larger than the limit of %d MiB", MAX_TARGET_MEBIBYTES);
    return NULL;
}

static const awc_host_table *host_of_readable(const char *name, GError **error)
{
    const awc_host_table *host = awc_host_of(name);
    g_autofree char *problem =
        host && g_str_equal(name, host->built_in) ? NULL : file_problem(name);
    if (problem)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: %s", name, problem);
    return problem ? NULL : host;
}

bool awc_targets_open(const char *name, const awc_target_options *options, GPtrArray *targets,
                      GError **error)
{
    const awc_host_table *host = host_of_readable(name, error);
    guint first = targets->len;
    bool is_open = host && host->open(name, options, targets, error);
    for (guint i = first; host && i < targets->len; i++)
        ((awc_target *)targets->pdata[i])->host = &host->profile;
    return is_open;
}

char *awc_target_adapter(const char *name, const awc_target_options *options, const char *type,
                         GError **error)
{
    const awc_host_table *host = host_of_readable(name, error);
    if (host && !host->profile.has_adapters) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "%s: adapters are for .NET targets; `awaitcheck init` starts a C plugin", name);
        return NULL;
    }
    return host ? host->write_adapter(name, options, type, error) : NULL;
}
