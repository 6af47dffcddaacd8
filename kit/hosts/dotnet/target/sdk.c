#include "hosts/dotnet/target/sdk.h"

#include "system/system.h"

#include <string.h>

enum {
    BAD_INPUT_STATUS = 2,
};

/* Asks the program rather than looking beside it, since it may be a wrapper or a snap. */
static bool ask_for_sdk(const char *program, awc_dotnet_sdk *sdk)
{
    g_autofree char *listing = NULL;
    if (!program || !g_file_test(program, G_FILE_TEST_IS_EXECUTABLE) ||
        awc_run_tool((const char *[]){program, "--list-sdks", NULL}, NULL, &listing, NULL) != 0)
        return false;

    /* The newest is last. */
    g_autoptr(GRegex) last = g_regex_new("(?:^|\\n)(\\d\\S+) \\[(.*)/sdk\\]$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(last, listing, 0, &match))
        return false;
    g_autofree char *version = g_match_info_fetch(match, 1);
    sdk->major = (int)g_ascii_strtoll(version, NULL, 10);
    if (sdk->major < AWC_DOTNET_MAJOR)
        return false;
    sdk->root = g_match_info_fetch(match, 2);
    sdk->folder = g_build_filename(sdk->root, "sdk", version, NULL);
    return true;
}

const awc_dotnet_sdk *awc_dotnet_sdk_find(GError **error)
{
    static awc_dotnet_sdk sdk;
    static GMutex lock;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (sdk.root)
        return &sdk;

    const char *root = g_getenv("DOTNET_ROOT");
    g_autofree char *in_root = root && *root ? g_build_filename(root, "dotnet", NULL) : NULL;
    g_autofree char *on_path = g_find_program_in_path("dotnet");
    if (ask_for_sdk(in_root, &sdk) || ask_for_sdk(on_path, &sdk))
        return &sdk;
    g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
                "there is no .NET SDK %d or later: install one, and put `dotnet` on PATH or set "
                "DOTNET_ROOT",
                AWC_DOTNET_MAJOR);
    return NULL;
}

char *awc_dotnet_kit_file(const char *name)
{
    g_autofree char *relative = g_strconcat("libexec/awaitcheck/dotnet/", name, NULL);
    return awc_installed_path(relative);
}

void awc_dotnet_add_to_key(awc_cache_key *key, const awc_dotnet_sdk *sdk, const char *program)
{
    /* A folder's times change when a version is added to it. */
    g_auto(GStrv) paths = g_new0(char *, 7);
    paths[0] =
        g_build_filename(sdk->folder, "Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll", NULL);
    paths[1] = g_build_filename(sdk->root, "shared/Microsoft.NETCore.App", NULL);
    paths[2] = g_build_filename(sdk->root, "shared/Microsoft.AspNetCore.App", NULL);
    paths[3] = g_build_filename(sdk->root, "packs/Microsoft.NETCore.App.Ref", NULL);
    paths[4] = awc_dotnet_kit_file("Awaitcheck.Driver.dll");
    paths[5] = awc_dotnet_kit_file(program);
    for (char **path = paths; *path; path++)
        awc_cache_key_add_tool(key, *path);
}

const char *const awc_dotnet_environment[] = {
    "DOTNET_EnableDiagnostics=0", "DOTNET_EnableWriteXorExecute=0", "DOTNET_STARTUP_HOOKS=", NULL};

bool awc_dotnet_exec(const awc_dotnet_sdk *sdk, const char *program, const char *const *arguments,
                     GError **error)
{
    g_autofree char *dotnet = g_build_filename(sdk->root, "dotnet", NULL);
    g_autofree char *assembly = awc_dotnet_kit_file(program);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, dotnet);
    g_strv_builder_add(builder, "exec");
    g_strv_builder_add(builder, assembly);
    for (; *arguments; arguments++)
        g_strv_builder_add(builder, *arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    g_autofree char *output = NULL;
    int status = awc_run_tool((const char *const *)argv, awc_dotnet_environment, &output, error);
    if (status <= 0)
        return status == 0;
    int line = (int)strcspn(g_strstrip(output), "\n");
    if (status == BAD_INPUT_STATUS)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%.*s", line, output);
    else
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL, "%s ended with status %d: %.*s",
                    program, status, line, output);
    return false;
}
