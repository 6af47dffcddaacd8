#include "runtime.h"

#include <dirent.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* hostfxr's stable interface. Its header comes only with the optional apphost pack. */
typedef struct {
    size_t size;
    const char *host_path;
    const char *dotnet_root;
} hostfxr_parameters;
typedef void hostfxr_writer(const char *message);
typedef hostfxr_writer *hostfxr_set_error_writer(hostfxr_writer *writer);
typedef int32_t hostfxr_initialize(const char *config, const hostfxr_parameters *parameters,
                                   void **context);
typedef int32_t hostfxr_get_delegate(void *context, int type, void **delegate);
enum {
    HDT_GET_FUNCTION_POINTER = 6,
    HDT_LOAD_ASSEMBLY = 7,
};
#define UNMANAGED_CALLERS_ONLY ((const char *)-1)

static int (*load_assembly)(const char *path, void *context, void *reserved);
static int (*get_function_pointer)(const char *type, const char *method, const char *delegate_type,
                                   void *context, void *reserved, void **function);

static char failure[512];

static void keep_first_message(const char *message)
{
    if (!failure[0])
        snprintf(failure, sizeof failure, "the .NET runtime did not start: %.*s",
                 (int)strcspn(message, "\n"), message);
}

static const char *fail(const char *message)
{
    keep_first_message(message);
    return failure;
}

/* The kit's assemblies are in a folder beside the worker. */
static bool kit_path(char path[PATH_MAX], const char *name, const char *suffix)
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return false;
    *strrchr(program, '/') = '\0';
    return snprintf(path, PATH_MAX, "%s/dotnet/%s%s", program, name, suffix) < PATH_MAX;
}

static void *open_newest_hostfxr(const char *root)
{
    char folder[PATH_MAX], path[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/host/fxr", root);
    struct dirent **versions = NULL;
    void *library = NULL;
    for (int i = scandir(folder, &versions, NULL, versionsort); i-- > 0;) {
        if (!library &&
            snprintf(path, PATH_MAX, "%s/%s/libhostfxr.so", folder, versions[i]->d_name) < PATH_MAX)
            library = dlopen(path, RTLD_LAZY);
        free(versions[i]);
    }
    free(versions);
    return library;
}

static void set_runtime_options(void)
{
    /* Code that is compiled again in the background would make allocations and lifetimes depend
     * on timing, and unoptimized code boxes what the shipped code does not. */
    setenv("DOTNET_TieredCompilation", "0", true);
    /* An idle pool thread that spins looks busy, which delays the verdict on a hang. */
    setenv("DOTNET_ThreadPool_UnfairSemaphoreSpinLimit", "0", true);
    setenv("DOTNET_gcServer", "0", true);
    unsetenv("DOTNET_STARTUP_HOOKS");
    /* These only save time, and leave no socket in /tmp when the worker is killed. */
    setenv("DOTNET_EnableDiagnostics", "0", false);
    setenv("DOTNET_EnableWriteXorExecute", "0", false);
}

const char *awc_dotnet_start(const char *root)
{
    return awc_dotnet_start_from(root, root);
}

const char *awc_dotnet_start_from(const char *root, const char *runtime_root)
{
    if (get_function_pointer)
        return NULL;
    set_runtime_options();
    char config[PATH_MAX];
    if (!kit_path(config, "Awaitcheck.Driver", ".runtimeconfig.json"))
        return fail("the worker cannot find its own folder");
    void *hostfxr = open_newest_hostfxr(root);
    if (!hostfxr)
        return fail("no libhostfxr.so below host/fxr could be loaded");

    hostfxr_set_error_writer *set_writer = dlsym(hostfxr, "hostfxr_set_error_writer");
    hostfxr_initialize *initialize = dlsym(hostfxr, "hostfxr_initialize_for_runtime_config");
    hostfxr_get_delegate *get_delegate = dlsym(hostfxr, "hostfxr_get_runtime_delegate");
    if (!set_writer || !initialize || !get_delegate)
        return fail("libhostfxr.so is too old");

    set_writer(keep_first_message);
    hostfxr_parameters parameters = {.size = sizeof parameters, .dotnet_root = runtime_root};
    void *context = NULL;
    if (initialize(config, &parameters, &context) < 0 ||
        get_delegate(context, HDT_LOAD_ASSEMBLY, (void **)&load_assembly) < 0 ||
        get_delegate(context, HDT_GET_FUNCTION_POINTER, (void **)&get_function_pointer) < 0)
        return fail("hostfxr gave no reason");
    return NULL;
}

void *awc_dotnet_function(const char *assembly, const char *type, const char *method)
{
    char path[PATH_MAX], qualified[256];
    snprintf(qualified, sizeof qualified, "%s, %s", type, assembly);
    void *function = NULL;
    if (kit_path(path, assembly, ".dll") && load_assembly(path, NULL, NULL) >= 0)
        get_function_pointer(qualified, method, UNMANAGED_CALLERS_ONLY, NULL, NULL, &function);
    return function;
}
