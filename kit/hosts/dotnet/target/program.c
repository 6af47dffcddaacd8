#include "hosts/dotnet/target/program.h"

#include "hosts/dotnet/target/sdk.h"
#include "system/system.h"

#define ASSEMBLY "program.dll"

typedef struct compilation {
    const awc_dotnet_sdk *sdk;
    const awc_program *program;
    const char *dotnet, *launcher_stem;
} compilation;

/* The compiler's option that names the SDK's reference assemblies. */
static char *library_option(const awc_dotnet_sdk *sdk, GError **error)
{
    g_autofree char *packs = g_build_filename(sdk->root, "packs/Microsoft.NETCore.App.Ref", NULL);
    g_autoptr(GDir) folder = g_dir_open(packs, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_ascii_strtoll(name, NULL, 10) == sdk->major)
            return g_strdup_printf("-lib:\"%s/%s/ref/net%d.0\"", packs, name, sdk->major);
    }
    g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL, "%s has nothing for .NET %d", packs,
                sdk->major);
    return NULL;
}

static bool compile(const char *folder, void *data, GError **error)
{
    static const char references[] =
        "-r:System.Runtime.dll,System.Collections.dll,"
        "System.Console.dll,System.Runtime.InteropServices.dll,System.Threading.dll,"
        "System.Threading.Thread.dll,System.Threading.ThreadPool.dll";
    const compilation *job = data;
    g_autofree char *library = library_option(job->sdk, error);
    if (!library)
        return false;
    g_autofree char *compiler = g_build_filename(job->sdk->folder, "Roslyn/bincore/csc.dll", NULL);
    /* The compiler splits an unquoted path at commas. */
    g_autofree char *target = g_strdup_printf("-out:\"%s/" ASSEMBLY "\"", folder);
    g_autofree char *launcher = g_strdup_printf("\"%s\"", job->program->launcher);
    g_autofree char *source = g_strdup_printf("\"%s\"", job->program->source);
    g_autofree char *name = g_path_get_basename(job->launcher_stem);
    g_autofree char *entry = g_strconcat("-main:", name, NULL);
    const char *const argv[] = {job->dotnet, "exec",    compiler, "-nologo", "-noconfig",
                                "-optimize", "-warn:0", entry,    library,   references,
                                target,      launcher,  source,   NULL};
    g_autofree char *output = NULL;
    int status = awc_run_tool(argv, awc_dotnet_environment, &output, error);
    if (status > 0)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "the program does not compile: %.*s",
                    (int)strcspn(output, "\n"), output);
    return status == 0;
}

awc_launch *awc_dotnet_build_program(const awc_program *program, GError **error)
{
    const awc_dotnet_sdk *sdk = awc_dotnet_sdk_find(error);
    if (!sdk)
        return NULL;
    g_autofree char *dotnet = g_build_filename(sdk->root, "dotnet", NULL);
    g_autofree char *stem = g_strndup(program->launcher, strlen(program->launcher) - strlen(".cs"));
    awc_cache_key *key = awc_cache_key_new("program");
    awc_cache_key_add_tool(key, sdk->folder);
    awc_cache_key_add_tool(key, program->launcher);
    awc_cache_key_add_text(key, program->source);
    g_autofree char *folder =
        awc_cache_entry(key, compile, &(compilation){sdk, program, dotnet, stem}, error);
    if (!folder)
        return NULL;
    g_autofree char *settings = g_strconcat(stem, ".runtimeconfig.json", NULL);
    g_autofree char *assembly = g_build_filename(folder, ASSEMBLY, NULL);
    awc_launch *launch = g_new0(awc_launch, 1);
    launch->program = g_steal_pointer(&dotnet);
    launch->arguments = g_strdupv((char *[]){"exec", "--runtimeconfig", settings, assembly, NULL});
    launch->environment = g_strdupv((char **)awc_dotnet_environment);
    return launch;
}
