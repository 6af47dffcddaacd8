/* Has the generator prepare a .NET target, unless the cache has it already. */
#include "hosts/host.h"

#include "hosts/dotnet/target/nuget.h"
#include "hosts/dotnet/target/package.h"
#include "hosts/dotnet/target/rewrite.h"
#include "hosts/dotnet/target/sdk.h"
#include "system/system.h"

#include <glib/gstdio.h>
#include <string.h>

#define GENERATOR "Awaitcheck.Generator.dll"
#define WORKER "libexec/awaitcheck/worker-dotnet"

enum {
    MAX_SOURCE_MB = 16,
    MAX_BINARY_MB = 512,
};

typedef struct dotnet_target {
    awc_target base;
    const awc_dotnet_sdk *sdk;
    char *origin;   /* the folder that its assemblies came from */
    char *prepared; /* the cache's entry */
} dotnet_target;

/* The generator's command line, and the key that stands for it. */
typedef struct generation {
    dotnet_target *target;
    GPtrArray *arguments;
    awc_cache_key *key;
    GPtrArray *siblings; /* the other assemblies and packages of the run */
} generation;

static void pass(generation *job, const char *option, const char *value)
{
    g_ptr_array_add(job->arguments, g_strdup(option));
    g_ptr_array_add(job->arguments, g_strdup(value));
    awc_cache_key_add_text(job->key, option);
}

static void pass_text(generation *job, const char *option, const char *text)
{
    pass(job, option, text);
    awc_cache_key_add_text(job->key, text);
}

static bool is_within_limit(const char *path, int megabytes, GError **error)
{
    GStatBuf info;
    if (g_stat(path, &info) != 0 || info.st_size <= (goffset)megabytes << 20)
        return true;
    g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: larger than the limit of %d MB", path,
                megabytes);
    return false;
}

/* Reports name the file, so its path is part of the key. */
static bool pass_source(generation *job, const char *option, const char *path, GError **error)
{
    pass_text(job, option, path);
    return is_within_limit(path, MAX_SOURCE_MB, error) &&
           awc_cache_key_add_file(job->key, path, error);
}

static bool pass_assembly(generation *job, const char *path, GError **error)
{
    pass(job, "--assembly", path);
    g_autofree char *symbols =
        g_strdup_printf("%.*s.pdb", (int)(strlen(path) - strlen(".dll")), path);
    return is_within_limit(path, MAX_BINARY_MB, error) &&
           awc_cache_key_add_file(job->key, path, error) &&
           (!g_file_test(symbols, G_FILE_TEST_IS_REGULAR) ||
            awc_cache_key_add_file(job->key, symbols, error));
}

/* Only the generator learns which of these are needed, and a folder may hold hundreds. */
static void pass_candidates(generation *job, GPtrArray *paths, const char *except)
{
    for (guint i = 0; i < paths->len; i++) {
        if (g_strcmp0(paths->pdata[i], except) != 0) {
            pass(job, "--candidate", paths->pdata[i]);
            awc_cache_key_add_tool(job->key, paths->pdata[i]);
        }
    }
}

static bool pass_adapter(generation *job, const char *pattern, const char *path, GError **error)
{
    pass_text(job, "--pattern", pattern);
    return pass_source(job, "--adapter", path, error);
}

static bool pass_bcl(generation *job, GError **error)
{
    g_autofree char *adapter = awc_dotnet_kit_file("BclAdapter.cs");
    return pass_adapter(job, "*.YieldAwaitable", adapter, error) &&
           pass_adapter(job, "*.Channel<*>", adapter, error) &&
           pass_adapter(job, "*.AsyncIteratorMethodBuilder", adapter, error);
}

static bool pass_library(generation *job, const char *path, GError **error)
{
    job->target->origin = g_path_get_dirname(path);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    awc_add_assemblies_in(job->target->origin, candidates);
    if (!awc_add_deps_json(path, candidates, error))
        return false;
    pass_candidates(job, candidates, path);
    return pass_assembly(job, path, error);
}

static bool pass_package(generation *job, GError **error)
{
    dotnet_target *target = job->target;
    target->origin = awc_scratch_folder(error);
    if (!target->origin ||
        !awc_package_unpack(target->base.name, target->sdk->major, target->origin, error))
        return false;

    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *nuspec = g_build_filename(target->origin, AWC_NUSPEC, NULL);
    g_autoptr(GError) problem = NULL;
    if (!awc_add_nuspec_dependencies(nuspec, target->sdk->major, candidates, &problem)) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: its .nuspec is damaged: %s",
                    target->base.name, problem->message);
        return false;
    }
    pass_candidates(job, candidates, NULL);
    g_autofree char *cache = awc_nuget_cache();
    pass(job, "--package-cache", cache);

    g_autoptr(GPtrArray) assemblies = g_ptr_array_new_with_free_func(g_free);
    awc_add_assemblies_in(target->origin, assemblies);
    for (guint i = 0; i < assemblies->len; i++) {
        if (!pass_assembly(job, assemblies->pdata[i], error))
            return false;
    }
    return true;
}

static bool pass_target(generation *job, GError **error)
{
    const char *name = job->target->base.name;
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    if (awc_has_extension(name, ".cs"))
        return pass_source(job, "--source", path, error);
    if (awc_has_extension(name, ".dll"))
        return pass_library(job, path, error);
    return awc_has_extension(name, ".nupkg") ? pass_package(job, error) : pass_bcl(job, error);
}

static void pass_declaration(generation *job, const awc_config *config,
                             const awc_config_entry *entry)
{
    g_autofree char *place = g_strdup_printf("%s:%d", config->path, entry->line);
    pass_text(job, "--pattern", entry->pattern);
    pass(job, "--place", place);
    pass_text(job, "--role", entry->role);
    for (guint i = 0; i < entry->members->len; i++)
        pass_text(job, "--member", entry->members->pdata[i]);
}

static bool pass_config(generation *job, const awc_config *config, GError **error)
{
    for (guint i = 0; config && i < config->entries->len; i++) {
        const awc_config_entry *entry = config->entries->pdata[i];
        if (entry->role)
            pass_declaration(job, config, entry);
        if (entry->adapter && !pass_adapter(job, entry->pattern, entry->adapter, error))
            return false;
    }
    return true;
}

static void find_siblings(generation *job, char **targets)
{
    const char *own = job->target->base.name;
    for (char **name = targets; name && *name && job->target->origin; name++) {
        if (g_str_equal(*name, own) || !g_file_test(*name, G_FILE_TEST_IS_REGULAR) ||
            (!awc_has_extension(*name, ".dll") && !awc_has_extension(*name, ".nupkg")))
            continue;
        char *path = g_canonicalize_filename(*name, NULL);
        g_ptr_array_add(job->siblings, path);
        awc_cache_key_add_tool(job->key, path);
    }
}

/* One that cannot be read is left out here, and reported as the target that it is. */
static GPtrArray *sibling_assemblies(const generation *job)
{
    GPtrArray *assemblies = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < job->siblings->len; i++) {
        const char *path = job->siblings->pdata[i];
        g_autofree char *folder = awc_has_extension(path, ".dll") ? NULL : awc_scratch_folder(NULL);
        if (!folder)
            g_ptr_array_add(assemblies, g_strdup(path));
        else if (awc_package_unpack(path, job->target->sdk->major, folder, NULL))
            awc_add_assemblies_in(folder, assemblies);
    }
    return assemblies;
}

static bool generate(const char *folder, void *data, GError **error)
{
    generation *job = data;
    const char *const rest[] = {
        "--sdk", job->target->sdk->folder, "--name", job->target->base.name, "--output", folder,
        NULL};
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_extend(arguments, job->arguments, NULL, NULL);
    g_autoptr(GPtrArray) siblings = sibling_assemblies(job);
    for (guint i = 0; i < siblings->len; i++) {
        g_ptr_array_add(arguments, "--sibling");
        g_ptr_array_add(arguments, siblings->pdata[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        g_ptr_array_add(arguments, (char *)rest[i]);
    return awc_dotnet_exec(job->target->sdk, GENERATOR, (const char *const *)arguments->pdata,
                           error);
}

/* With a type, the cache's entry has only an adapter for it. */
static bool prepare(dotnet_target *target, const awc_target_options *options, const char *type,
                    GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) siblings = g_ptr_array_new_with_free_func(g_free);
    generation job = {target, arguments, awc_cache_key_new("dotnet"), siblings};
    awc_dotnet_add_to_key(job.key, target->sdk, GENERATOR);
    if (type)
        pass_text(&job, "--adapter-for", type);
    if (!pass_target(&job, error) || !pass_config(&job, options->config, error)) {
        awc_cache_key_free(job.key);
        return false;
    }
    find_siblings(&job, options->targets);
    target->prepared = awc_cache_entry(job.key, generate, &job, error);
    return target->prepared != NULL;
}

static awc_launch *launch(awc_target *base, awc_checker checker, GError **error)
{
    const dotnet_target *target = (dotnet_target *)base;
    char *arguments[] = {target->prepared, target->sdk->root,
                         target->origin ? target->origin : target->prepared, NULL};
    awc_launch *worker = g_new0(awc_launch, 1);
    worker->program = awc_installed_path(WORKER);
    worker->arguments = g_strdupv(arguments);
    if (checker == AWC_CHECKER_EXPLORE && !awc_dotnet_rewrite(target->sdk, worker, error))
        g_clear_pointer(&worker, awc_launch_free);
    return worker;
}

static void free_target(awc_target *base)
{
    dotnet_target *target = (dotnet_target *)base;
    g_free(base->name);
    g_free(target->origin);
    g_free(target->prepared);
    g_free(target);
}

static dotnet_target *open_for(const char *name, const awc_target_options *options,
                               const char *type, GError **error)
{
    g_autofree char *worker = awc_installed_path(WORKER);
    if (!g_file_test(worker, G_FILE_TEST_EXISTS)) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
                    "this awaitcheck was built without the .NET host: install a .NET SDK 10 or "
                    "later, put `dotnet` on PATH or set DOTNET_ROOT, and build awaitcheck again");
        return NULL;
    }
    dotnet_target *target = g_new0(dotnet_target, 1);
    target->base = (awc_target){g_strdup(name), .launch = launch, .free = free_target};
    target->sdk = awc_dotnet_sdk_find(error);
    if (target->sdk && prepare(target, options, type, error))
        return target;
    free_target(&target->base);
    return NULL;
}

static awc_target *open_target(const char *name, const awc_target_options *options, GError **error)
{
    return (awc_target *)open_for(name, options, NULL, error);
}

static char *write_adapter(const char *name, const char *type, GError **error)
{
    dotnet_target *target = open_for(name, &(awc_target_options){0}, type, error);
    if (!target)
        return NULL;
    g_autofree char *path = g_build_filename(target->prepared, "adapter.cs", NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    free_target(&target->base);
    return text;
}

const awc_host_table awc_dotnet_host = {
    .profile =
        {.id = "dotnet",
         .checkers = 1U << AWC_CHECKER_RULES | 1U << AWC_CHECKER_EXPLORE,
         .schedules_rules = true,
         .has_adapters = true,
         .builds = {[AWC_FORM_STRUCT] = "Release builds", [AWC_FORM_CLASS] = "Debug builds"}},
    .built_in = "bcl",
    .file_pattern = "\\.(cs|dll|nupkg)$",
    .open = open_target,
    .write_adapter = write_adapter,
};
