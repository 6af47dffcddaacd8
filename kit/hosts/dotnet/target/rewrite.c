#include "hosts/dotnet/target/rewrite.h"

#include "hosts/dotnet/target/files.h"
#include "system/system.h"

#include <glib/gstdio.h>
#include <string.h>

#define REWRITER "Awaitcheck.Rewriter.dll"
#define HOOKS "Awaitcheck.Hooks.dll"
#define CROSSGEN "libexec/awaitcheck/crossgen/crossgen2"
#define MANIFEST "subjects"

typedef struct rewriting {
    const awc_dotnet_sdk *sdk;
    const char *prepared;
    char *hooks;
    GPtrArray *assemblies;
} rewriting;

static bool fill(const char *folder, void *data, GError **error)
{
    const rewriting *job = data;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, folder);
    g_strv_builder_add(builder, job->hooks);
    for (guint i = 0; i < job->assemblies->len; i++)
        g_strv_builder_add(builder, job->assemblies->pdata[i]);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    g_autofree char *manifest = g_build_filename(job->prepared, MANIFEST, NULL);
    g_autofree char *copy = g_build_filename(folder, MANIFEST, NULL);
    g_autofree char *text = NULL;
    return awc_dotnet_exec(job->sdk, REWRITER, (const char *const *)arguments, error) &&
           g_file_get_contents(manifest, &text, NULL, error) &&
           g_file_set_contents_full(copy, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

/* Rewriting has dropped the core library's native code, and the JIT would compile it again in every
 * worker. Crossgen's code is for its own major version of .NET only. */
static bool precompile_core_library(const char *root, GError **error)
{
    g_autofree char *crossgen = awc_installed_path(CROSSGEN);
    g_autofree char *versions = g_build_filename(root, "shared/Microsoft.NETCore.App", NULL);
    g_autoptr(GDir) listing = g_dir_open(versions, 0, error);
    const char *version = listing ? g_dir_read_name(listing) : NULL;
    if (!version || g_ascii_strtoll(version, NULL, 10) != AWC_DOTNET_MAJOR ||
        !g_file_test(crossgen, G_FILE_TEST_EXISTS))
        return listing != NULL;

    g_autofree char *library =
        g_build_filename(versions, version, "System.Private.CoreLib.dll", NULL);
    g_autofree char *compiled = g_build_filename(root, "compiled.dll", NULL);
    g_autofree char *output = NULL;
    int status =
        awc_run_tool((const char *[]){crossgen, library, "--optimize", "--out", compiled, NULL},
                     NULL, &output, error);
    if (status == 0 && g_rename(compiled, library) == 0)
        return true;
    if (status >= 0)
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL, "precompiling the runtime failed: %s",
                    g_strstrip(output));
    return false;
}

static bool fill_runtime(const char *folder, void *data, GError **error)
{
    const rewriting *job = data;
    return awc_dotnet_exec(job->sdk, REWRITER,
                           (const char *[]){folder, job->hooks, "--runtime", NULL}, error) &&
           precompile_core_library(folder, error);
}

static awc_cache_key *new_key(const char *kind, const rewriting *job)
{
    awc_cache_key *key = awc_cache_key_new(kind);
    awc_cache_key_add_tool(key, job->hooks);
    awc_dotnet_add_to_key(key, job->sdk, REWRITER);
    return key;
}

static char *rewritten_folder(rewriting *job, GError **error)
{
    /* The prepared folder is an entry of the cache, so its name stands for its content. */
    g_autofree char *name = g_path_get_basename(job->prepared);
    awc_cache_key *key = new_key("rewritten", job);
    awc_cache_key_add_text(key, name);
    return awc_cache_entry(key, fill, job, error);
}

bool awc_dotnet_rewrite(const awc_dotnet_sdk *sdk, awc_launch *launch, GError **error)
{
    char **plain = launch->arguments;
    g_autofree char *hooks = awc_dotnet_kit_file(HOOKS);
    g_autoptr(GPtrArray) assemblies = awc_files_in(plain[0], AWC_ASSEMBLIES);
    rewriting job = {sdk, plain[0], hooks, assemblies};

    g_autoptr(GError) problem = NULL;
    g_autofree char *runtime =
        awc_cache_entry(new_key("runtime", &job), fill_runtime, &job, &problem);
    g_autofree char *folder = runtime ? rewritten_folder(&job, &problem) : NULL;
    if (!folder && !g_error_matches(problem, AWC_ERROR, AWC_ERROR_INPUT)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }

    g_autofree char *reason =
        folder ? g_strdup("")
               : g_strdup_printf("rewriting %s failed: %s", runtime ? "it" : "the runtime",
                                 problem->message);
    launch->arguments = g_strdupv((char *[]){folder ? folder : plain[0], plain[1], plain[2],
                                             runtime ? runtime : plain[1], reason, NULL});
    g_strfreev(plain);
    launch->environment = g_strdupv((char *[]){
        /* The hooks collect between schedules, long before the runtime would. */
        "DOTNET_GCgen0size=0x4000000",
        /* Spinning and pools for each processor go by this, and have to be alike everywhere. */
        "DOTNET_PROCESSOR_COUNT=2",
        NULL,
    });
    return true;
}
