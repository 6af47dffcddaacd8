#include "hosts/dotnet/target/generate.h"

#include "hosts/dotnet/target/files.h"
#include "hosts/dotnet/target/sdk.h"

#include <glib/gstdio.h>

#define GENERATOR "Awaitcheck.Generator.dll"

enum {
    MAX_SOURCE_MB = 16,
    MAX_BINARY_MB = 512,
};

/* The generator's command line, and the key that stands for it. */
typedef struct generation {
    const awc_dotnet_build *build;
    const awc_dotnet_sdk *sdk;
    GPtrArray *arguments;
    awc_cache_key *key;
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

/* The resolver's links are new on each run, so the key has the file behind one. */
static bool pass_assembly(generation *job, const char *link, GError **error)
{
    g_autofree char *path = awc_real_path(link);
    pass(job, "--assembly", path);
    g_autofree char *symbols =
        g_strdup_printf("%.*s.pdb", (int)(strlen(path) - strlen(".dll")), path);
    return is_within_limit(path, MAX_BINARY_MB, error) &&
           awc_cache_key_add_file(job->key, path, error) &&
           (!g_file_test(symbols, G_FILE_TEST_IS_REGULAR) ||
            awc_cache_key_add_file(job->key, symbols, error));
}

/* Only the generator learns which of these are needed, and a folder may hold hundreds. */
static void pass_unread(generation *job, const char *option, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++) {
        if (g_ptr_array_find_with_equal_func(job->build->assemblies, paths->pdata[i], g_str_equal,
                                             NULL))
            continue;
        g_autofree char *path = awc_real_path(paths->pdata[i]);
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        /* The generator goes by the name, which a link of the user's may have changed. */
        pass(job, option, g_str_has_suffix(path, name) ? path : paths->pdata[i]);
        awc_cache_key_add_tool(job->key, path);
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

static bool pass_build(generation *job, GError **error)
{
    const awc_dotnet_build *build = job->build;
    if (build->folder) {
        g_autoptr(GPtrArray) candidates = awc_files_in(build->folder, AWC_ASSEMBLIES);
        pass_unread(job, "--candidate", candidates);
    }
    for (guint i = 0; i < build->assemblies->len; i++) {
        if (!pass_assembly(job, build->assemblies->pdata[i], error))
            return false;
    }
    for (guint i = 0; i < build->sources->len; i++) {
        if (!pass_source(job, "--source", build->sources->pdata[i], error))
            return false;
    }
    return build->assemblies->len || build->sources->len || pass_bcl(job, error);
}

static bool pass_reference(generation *job, const char *path, GError **error)
{
    g_autoptr(GPtrArray) assemblies = awc_files_in(path, AWC_ASSEMBLIES);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && awc_name_is(path, AWC_ASSEMBLIES))
        g_ptr_array_add(assemblies, g_strdup(path));
    pass_unread(job, "--reference", assemblies);
    if (!assemblies->len)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "--reference %s: there is no such .dll file, or folder of them", path);
    return assemblies->len > 0;
}

static bool pass_build_options(generation *job, const awc_build_options *options, GError **error)
{
    for (char **symbol = options->defines; symbol && *symbol; symbol++)
        pass_text(job, "--define", *symbol);
    for (char **path = options->references; path && *path; path++) {
        if (!pass_reference(job, *path, error))
            return false;
    }
    return true;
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

/* A target that cannot be resolved is left out here, and reported as the target that it is. */
static void pass_siblings(generation *job, const awc_target_options *options,
                          bool of_same_framework)
{
    const awc_dotnet_build *own = job->build;
    for (char **name = options->targets; name && *name && own->assemblies->len; name++) {
        bool is_ours = g_file_test(*name, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR) &&
                       awc_host_of(*name) == &awc_dotnet_host;
        const GPtrArray *builds = is_ours ? awc_dotnet_builds(*name, options, NULL) : NULL;
        for (guint i = 0; builds && i < builds->len; i++) {
            const awc_dotnet_build *other = builds->pdata[i];
            if (!g_str_equal(other->name, own->name) &&
                (g_strcmp0(other->framework, own->framework) == 0) == of_same_framework)
                pass_unread(job, "--sibling", other->assemblies);
        }
    }
}

static bool generate(const char *folder, void *data, GError **error)
{
    generation *job = data;
    const char *const rest[] = {"--sdk",    job->sdk->folder, "--name", job->build->name,
                                "--output", folder,           NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        g_ptr_array_add(job->arguments, g_strdup(rest[i]));
    return awc_dotnet_exec(job->sdk, GENERATOR, (const char *const *)job->arguments->pdata, error);
}

char *awc_dotnet_generate(const awc_dotnet_build *build, const awc_target_options *options,
                          const char *type, GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    generation job = {build, awc_dotnet_sdk_find(NULL), arguments, awc_cache_key_new("dotnet")};
    awc_dotnet_add_to_key(job.key, job.sdk, GENERATOR);
    if (type)
        pass_text(&job, "--adapter-for", type);
    if (options->kind == AWC_SCENARIOS)
        pass_text(&job, "--find", "scenarios");
    if (!pass_build(&job, error) || !pass_build_options(&job, &options->build, error) ||
        !pass_config(&job, awc_config_for(options->config, build->framework), error)) {
        awc_cache_key_free(job.key);
        return NULL;
    }
    /* Of two with one name, the generator takes the first. */
    pass_siblings(&job, options, true);
    pass_siblings(&job, options, false);
    return awc_cache_entry(job.key, generate, &job, error);
}
