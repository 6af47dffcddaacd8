/* Pitfalls in the use of async: each version is a program. It prints its steps and then its
 * outcome, and exits with 0 if that is the right one and with 1 if not. */
#include "../command.h"
#include "attempt.h"
#include "hosts/dotnet/target/sdk.h"
#include "hosts/native/target/compile.h"
#include "system/system.h"
#include "versions.h"

static bool run_program(attempt *one, const char *const *argv, GError **error)
{
    g_autofree char *output = NULL;
    int status = awc_run_tool(argv, awc_dotnet_environment, &output, error);
    if (status < 0)
        return false;
    const char *last_break = strrchr(g_strchomp(output), '\n');
    const char *last_line = last_break ? last_break + 1 : output;
    one->steps = g_strndup(output, (gsize)(last_line - output));
    one->summary = g_strdup(last_line);
    one->forms_run = 1U << AWC_FORM_STRUCT;
    one->forms_failed = status ? one->forms_run : 0;
    if (status > 1)
        one->surprise = g_strdup_printf("it ended with status %d", status);
    return true;
}

static bool run_in_c(attempt *one, GError **error)
{
    g_autofree char *source = attempt_save(one, error);
    g_autofree char *headers = gallery_path("");
    g_autofree char *runtime = awc_installed_path("lib/libawrt.a");
    char *flags[] = {"-O0", "-I", headers, runtime, NULL};
    g_autofree char *program = source ? awc_compile_program(source, flags, error) : NULL;
    return program && run_program(one, (const char *const[]){program, NULL}, error);
}

typedef struct compilation {
    const awc_dotnet_sdk *sdk;
    char *dotnet, *source, *launcher, *settings;
} compilation;

static void clear_compilation(compilation *job)
{
    g_free(job->dotnet);
    g_free(job->source);
    g_free(job->launcher);
    g_free(job->settings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(compilation, clear_compilation)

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

static bool compile_csharp(const char *folder, void *data, GError **error)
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
    g_autofree char *target = g_strdup_printf("-out:\"%s/pitfalls.dll\"", folder);
    g_autofree char *launcher = g_strdup_printf("\"%s\"", job->launcher);
    g_autofree char *source = g_strdup_printf("\"%s\"", job->source);
    const char *const argv[] = {job->dotnet, "exec",    compiler,         "-nologo", "-noconfig",
                                "-optimize", "-warn:0", "-main:Launcher", library,   references,
                                target,      launcher,  source,           NULL};
    g_autofree char *output = NULL;
    int status = awc_run_tool(argv, awc_dotnet_environment, &output, error);
    if (status > 0)
        cli_error(error, "the gallery does not compile: %.*s", (int)strcspn(output, "\n"), output);
    return status == 0;
}

static char *build_csharp(compilation *job, GError **error)
{
    awc_cache_key *key = awc_cache_key_new("pitfall-programs");
    awc_cache_key_add_tool(key, job->sdk->folder);
    awc_cache_key_add_tool(key, job->launcher);
    awc_cache_key_add_text(key, job->source);
    g_autofree char *folder = awc_cache_entry(key, compile_csharp, job, error);
    return folder ? g_build_filename(folder, "pitfalls.dll", NULL) : NULL;
}

static bool run_in_csharp(const GPtrArray *attempts, GError **error)
{
    g_auto(compilation) job = {awc_dotnet_sdk_find(error)};
    if (!job.sdk)
        return false;
    job.dotnet = g_build_filename(job.sdk->root, "dotnet", NULL);
    job.launcher = gallery_path("Launcher.cs");
    job.settings = gallery_path("Launcher.runtimeconfig.json");
    job.source = attempts_save_together(attempts, error);
    g_autofree char *assembly = job.source ? build_csharp(&job, error) : NULL;
    if (!assembly)
        return false;
    for (guint i = 0; i < attempts->len; i++) {
        attempt *one = attempts->pdata[i];
        g_autofree char *prefix = version_prefix(one->entry, one->chosen, one->in);
        const char *const argv[] = {job.dotnet, "exec", "--runtimeconfig", job.settings, assembly,
                                    prefix,     NULL};
        if (!run_program(one, argv, error))
            return false;
    }
    return true;
}

bool run_programs(const GPtrArray *attempts, GError **error)
{
    if (((attempt *)attempts->pdata[0])->in == LANGUAGE_CSHARP)
        return run_in_csharp(attempts, error);
    for (guint i = 0; i < attempts->len; i++) {
        if (!run_in_c(attempts->pdata[i], error))
            return false;
    }
    return true;
}
