#include "hosts/host.h"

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
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++) {
        if (g_str_equal(name, hosts[i]->built_in) ||
            g_regex_match_simple(hosts[i]->file_pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return hosts[i];
    }
    return NULL;
}

static char *file_problem(const char *name)
{
    struct stat info;
    if (stat(name, &info) != 0 || access(name, R_OK) != 0)
        return g_strdup(g_strerror(errno));
    if (!S_ISREG(info.st_mode))
        return g_strdup(S_ISDIR(info.st_mode) ? "it is a folder; name a file in it"
                                              : "it is not a regular file");
    if (!awc_host_of(name))
        return g_strdup(
            "a target is a .c, .cpp, .so, .cs, .dll or .nupkg file, \"reference\" or \"bcl\"");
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

awc_target *awc_target_open(const char *name, const awc_target_options *options, GError **error)
{
    const awc_host_table *host = host_of_readable(name, error);
    awc_target *target = host ? host->open(name, options, error) : NULL;
    if (target)
        target->host = &host->profile;
    return target;
}

char *awc_target_adapter(const char *name, const char *type, GError **error)
{
    const awc_host_table *host = host_of_readable(name, error);
    if (host && !host->profile.has_adapters) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "%s: adapters are for .NET targets; `awaitcheck init` starts a C plugin", name);
        return NULL;
    }
    return host ? host->write_adapter(name, type, error) : NULL;
}
