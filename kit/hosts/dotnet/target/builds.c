#include "hosts/dotnet/target/builds.h"

#include "hosts/dotnet/target/files.h"
#include "hosts/dotnet/target/sdk.h"
#include "system/system.h"

#include <jansson.h>

#define RESOLVER "Awaitcheck.Resolver.dll"

typedef struct resolution {
    const char *name;
    const awc_target_options *options;
    const awc_dotnet_sdk *sdk;
    GPtrArray *arguments; /* for the resolver */
    GPtrArray *builds;
    GError *error;
} resolution;

awc_dotnet_build *awc_dotnet_build_new(const char *name)
{
    awc_dotnet_build *build = g_new0(awc_dotnet_build, 1);
    build->name = g_strdup(name);
    build->assemblies = g_ptr_array_new_with_free_func(g_free);
    build->sources = g_ptr_array_new_with_free_func(g_free);
    return build;
}

void awc_dotnet_build_free(awc_dotnet_build *build)
{
    g_free(build->name);
    g_free(build->framework);
    g_free(build->library);
    g_free(build->obstacle);
    g_free(build->folder);
    g_ptr_array_unref(build->assemblies);
    g_ptr_array_unref(build->sources);
    g_free(build);
}

G_GNUC_PRINTF(2, 3)
static void refuse(resolution *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(&self->error, AWC_ERROR, AWC_ERROR_INPUT, "%s: %s", self->name, cause);
}

static void pass(resolution *self, const char *option, const char *value)
{
    g_ptr_array_add(self->arguments, g_strdup(option));
    g_ptr_array_add(self->arguments, g_strdup(value));
}

static void pass_path(resolution *self, const char *option, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    pass(self, option, whole);
}

static bool run_resolver(const char *folder, void *data, GError **error)
{
    resolution *self = data;
    const awc_build_options *wanted = &self->options->build;
    for (char **framework = wanted->frameworks; framework && *framework; framework++)
        pass(self, "--framework", *framework);
    for (char **property = wanted->properties; property && *property; property++)
        pass(self, "--property", *property);
    pass(self, "--sdk", self->sdk->folder);
    pass(self, "--name", self->name);
    pass(self, "--output", folder);
    g_ptr_array_add(self->arguments, NULL);
    bool is_resolved =
        awc_dotnet_exec(self->sdk, RESOLVER, (const char *const *)self->arguments->pdata, error);
    g_autofree char *restored = g_build_filename(folder, "restore", NULL);
    awc_remove_tree(restored);
    return is_resolved;
}

static char *member(const json_t *object, const char *name)
{
    return g_strdup(json_string_value(json_object_get(object, name)));
}

static char *project_name(const resolution *self, const char *project)
{
    if (!project || awc_name_is(self->name, AWC_PROJECTS))
        return g_strdup(self->name);
    return awc_path_from_here(project);
}

static awc_dotnet_build *read_build(const resolution *self, const char *folder, const json_t *entry)
{
    g_autofree char *project = member(entry, "project");
    g_autofree char *name = project_name(self, project);
    g_autofree char *subfolder = member(entry, "folder");
    awc_dotnet_build *build = awc_dotnet_build_new(name);
    build->framework = member(entry, "framework");
    build->library = member(entry, "library");
    build->obstacle = member(entry, "obstacle");
    build->folder = g_build_filename(folder, subfolder, NULL);
    const json_t *files = json_object_get(entry, "assemblies");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *file = json_string_value(json_array_get(files, i));
        g_ptr_array_add(build->assemblies, g_build_filename(build->folder, file, NULL));
    }
    return build;
}

static bool is_wanted(const resolution *self, const char *framework)
{
    char **wanted = self->options->build.frameworks;
    while (framework && wanted && *wanted && g_ascii_strcasecmp(*wanted, framework) != 0)
        wanted++;
    return !wanted || *wanted;
}

static void read_builds(resolution *self, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "builds.json", NULL);
    json_auto_t *list = json_load_file(path, 0, NULL);
    g_autoptr(GString) others = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        awc_dotnet_build *build = read_build(self, folder, json_array_get(list, i));
        if (is_wanted(self, build->framework)) {
            g_ptr_array_add(self->builds, build);
        } else {
            g_string_append_printf(others, "%s%s", others->len ? ", " : "", build->framework);
            awc_dotnet_build_free(build);
        }
    }
    if (!self->builds->len && others->len)
        refuse(self, "no --framework is one of its own, which are %s", others->str);
    else if (!self->builds->len)
        refuse(self, "it has no .NET project with a target framework");
}

static void resolve_afresh(resolution *self)
{
    g_autofree char *folder = awc_scratch_folder(&self->error);
    if (folder && run_resolver(folder, self, &self->error))
        read_builds(self, folder);
}

static void resolve_projects(resolution *self, char *const *paths, guint count)
{
    for (guint i = 0; i < count; i++)
        pass_path(self, "--file", paths[i]);
    if (self->options->build.defines)
        refuse(self, "--define is for C# source; give a project its symbols with --property");
    else
        resolve_afresh(self);
}

static void resolve_assembly(resolution *self)
{
    g_autofree char *path = g_canonicalize_filename(self->name, NULL);
    g_autofree char *deps_json =
        g_strdup_printf("%.*s.deps.json", (int)(strlen(path) - strlen(".dll")), path);
    if (g_file_test(deps_json, G_FILE_TEST_IS_REGULAR)) {
        pass(self, "--file", path);
        resolve_afresh(self);
    } else {
        awc_dotnet_build *build = awc_dotnet_build_new(self->name);
        build->folder = g_path_get_dirname(path);
        g_ptr_array_add(build->assemblies, g_steal_pointer(&path));
        g_ptr_array_add(self->builds, build);
    }
    char **frameworks = self->options->build.frameworks;
    if (self->builds->len && frameworks && !frameworks[1])
        ((awc_dotnet_build *)self->builds->pdata[0])->framework = g_strdup(frameworks[0]);
}

static void add_nuget_settings(awc_cache_key *key)
{
    const char *packages = g_getenv("NUGET_PACKAGES");
    awc_cache_key_add_text(key, packages ? packages : "");
    g_autofree char *own = g_build_filename(g_get_home_dir(), ".nuget/NuGet/NuGet.Config", NULL);
    awc_cache_key_add_tool(key, own);
    g_auto(GStrv) folders = awc_paths_upwards(".");
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GPtrArray) files = awc_files_in(*folder, "^nuget\\.config$");
        for (guint i = 0; i < files->len; i++)
            awc_cache_key_add_tool(key, files->pdata[i]);
    }
}

/* The other packages in the folder of each package of the run. */
static void pass_neighbours(resolution *self, awc_cache_key *key)
{
    g_autofree char *own = g_canonicalize_filename(self->name, NULL);
    char *alone[] = {own, NULL};
    for (char **name = self->options->targets ? self->options->targets : alone; *name; name++) {
        g_autofree char *folder = g_path_get_dirname(*name);
        g_autoptr(GPtrArray) packages =
            awc_name_is(*name, AWC_PACKAGES) ? awc_files_in(folder, AWC_PACKAGES) : NULL;
        for (guint i = 0; packages && i < packages->len; i++) {
            g_autofree char *path = g_canonicalize_filename(packages->pdata[i], NULL);
            if (g_str_equal(path, own))
                continue;
            pass(self, "--neighbour", path);
            awc_cache_key_add_tool(key, path);
        }
    }
}

static void resolve_package(resolution *self)
{
    awc_cache_key *key = awc_cache_key_new("package");
    if (!awc_cache_key_add_file(key, self->name, &self->error)) {
        awc_cache_key_free(key);
        return;
    }
    awc_dotnet_add_to_key(key, self->sdk, RESOLVER);
    add_nuget_settings(key);
    for (char **framework = self->options->build.frameworks; framework && *framework; framework++)
        awc_cache_key_add_text(key, *framework);
    pass_path(self, "--file", self->name);
    pass_neighbours(self, key);
    g_autofree char *folder = awc_cache_entry(key, run_resolver, self, &self->error);
    if (folder)
        read_builds(self, folder);
}

static bool is_adapter(const awc_config *config, const char *path)
{
    for (guint i = 0; config && i < config->entries->len; i++) {
        if (g_strcmp0(((const awc_config_entry *)config->entries->pdata[i])->adapter, path) == 0)
            return true;
    }
    return false;
}

static void resolve_sources(resolution *self, const GPtrArray *paths)
{
    awc_dotnet_build *build = awc_dotnet_build_new(self->name);
    g_ptr_array_add(self->builds, build);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->pdata[i], NULL);
        if (!is_adapter(self->options->config, path))
            g_ptr_array_add(build->sources, g_steal_pointer(&path));
    }
    if (!build->sources->len)
        refuse(self, "the folder has no solution, project or C# source; name a file in it");
}

static void resolve_folder(resolution *self)
{
    g_autoptr(GPtrArray) solutions = awc_files_in(self->name, "\\.slnx?$");
    g_autoptr(GPtrArray) projects = awc_files_in(self->name, AWC_PROJECTS);
    if (!solutions->len && !projects->len)
        g_ptr_array_extend_and_steal(projects, awc_files_below(self->name, AWC_PROJECTS));
    const GPtrArray *found = solutions->len ? solutions : projects;
    g_autoptr(GPtrArray) sources = found->len ? NULL : awc_files_below(self->name, AWC_SOURCES);
    if (solutions->len > 1)
        refuse(self, "the folder has several solutions; name one");
    else if (sources)
        resolve_sources(self, sources);
    else
        resolve_projects(self, (char **)found->pdata, found->len);
}

static void resolve(resolution *self)
{
    if (g_str_equal(self->name, awc_dotnet_host.built_in)) {
        g_ptr_array_add(self->builds, awc_dotnet_build_new(self->name));
    } else if (g_file_test(self->name, G_FILE_TEST_IS_DIR)) {
        resolve_folder(self);
    } else if (awc_name_is(self->name, AWC_SOURCES)) {
        awc_dotnet_build *build = awc_dotnet_build_new(self->name);
        g_ptr_array_add(build->sources, g_canonicalize_filename(self->name, NULL));
        g_ptr_array_add(self->builds, build);
    } else if (awc_name_is(self->name, AWC_ASSEMBLIES)) {
        resolve_assembly(self);
    } else if (awc_name_is(self->name, AWC_PACKAGES)) {
        resolve_package(self);
    } else {
        resolve_projects(self, (char *const *)&self->name, 1);
    }
}

const GPtrArray *awc_dotnet_builds(const char *name, const awc_target_options *options,
                                   GError **error)
{
    static GData *known;
    static GMutex lock;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    resolution *self = g_datalist_get_data(&known, name);
    if (!self) {
        g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
        self = g_new(resolution, 1);
        *self = (resolution){name, options, .arguments = arguments, .builds = g_ptr_array_new()};
        self->sdk = awc_dotnet_sdk_find(&self->error);
        if (self->sdk)
            resolve(self);
        g_datalist_set_data(&known, name, self);
    }
    if (self->error)
        g_propagate_error(error, g_error_copy(self->error));
    return self->error ? NULL : self->builds;
}
