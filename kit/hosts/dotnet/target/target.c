/* Makes a target of each .NET build. */
#include "hosts/dotnet/target/files.h"
#include "hosts/dotnet/target/generate.h"
#include "hosts/dotnet/target/program.h"
#include "hosts/dotnet/target/rewrite.h"
#include "system/system.h"

#define WORKER "libexec/awaitcheck/worker-dotnet"

typedef struct dotnet_target {
    awc_target base;
    const awc_target_options *options;
    const awc_dotnet_build *build;
    awc_dotnet_build *joined; /* the build, if it is of several files that were named */
    char *prepared;           /* the cache's entry, from the first launch on */
} dotnet_target;

static awc_launch *launch(awc_target *base, awc_checker checker, GError **error)
{
    dotnet_target *target = (dotnet_target *)base;
    if (!target->prepared)
        target->prepared = awc_dotnet_generate(target->build, target->options, NULL, error);
    if (!target->prepared)
        return NULL;
    const awc_dotnet_sdk *sdk = awc_dotnet_sdk_find(NULL);
    char *arguments[] = {target->prepared, sdk->root,
                         target->build->folder ? target->build->folder : target->prepared, NULL};
    awc_launch *worker = g_new0(awc_launch, 1);
    worker->program = awc_installed_path(WORKER);
    worker->arguments = g_strdupv(arguments);
    if (checker == AWC_CHECKER_EXPLORE && !awc_dotnet_rewrite(sdk, worker, error))
        g_clear_pointer(&worker, awc_launch_free);
    return worker;
}

/* Looks in `start` and in each folder above it. */
static char *find_above(const char *start, const char *relative)
{
    g_auto(GStrv) folders = awc_paths_upwards(start);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, relative, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* ContinuousIntegrationBuild writes /_/ for the checkout's folder, and /_1/ and so on for others.
 */
static void find_source(const awc_target *target, awc_location *location)
{
    if (!g_regex_match_simple("^/_[0-9]*/", location->file, G_REGEX_RAW, 0))
        return;
    const char *relative = strchr(location->file + 1, '/') + 1;
    g_autofree char *path = find_above(target->name, relative);
    path = path ? path : find_above(".", relative);
    if (path && strlen(path) < sizeof location->file && g_utf8_validate(path, -1, NULL))
        g_strlcpy(location->file, path, sizeof location->file);
}

static void free_target(awc_target *base)
{
    dotnet_target *target = (dotnet_target *)base;
    g_strfreev(base->files);
    g_clear_pointer(&target->joined, awc_dotnet_build_free);
    g_free(target->prepared);
    g_free(target);
}

static dotnet_target *new_target(const awc_dotnet_build *build, const awc_target_options *options)
{
    dotnet_target *target = g_new(dotnet_target, 1);
    *target = (dotnet_target){{.name = build->name,
                               .framework = build->framework,
                               .library = build->library,
                               .obstacle = build->obstacle,
                               .launch = launch,
                               .find_source = find_source,
                               .free = free_target},
                              options,
                              build};
    return target;
}

static bool is_source_file(const char *name)
{
    return awc_name_is(name, AWC_SOURCES) && g_file_test(name, G_FILE_TEST_IS_REGULAR);
}

/* The source files that the run names, each once. */
static GPtrArray *named_sources(const awc_target_options *options)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **name = options->targets; name && *name; name++) {
        if (is_source_file(*name) && g_hash_table_add(seen, g_canonicalize_filename(*name, NULL)))
            g_ptr_array_add(names, *name);
    }
    return names;
}

static dotnet_target *join_sources(char **names, guint count, const awc_target_options *options)
{
    awc_dotnet_build *build = awc_dotnet_build_new(names[0]);
    dotnet_target *target = new_target(build, options);
    target->joined = build;
    target->base.files = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        target->base.files[i] = g_strdup(names[i]);
        g_ptr_array_add(build->sources, g_canonicalize_filename(names[i], NULL));
    }
    return target;
}

/* They are one library, unless they declare the same type, as two versions of a file do. */
static void open_sources(const GPtrArray *names, const awc_target_options *options,
                         GPtrArray *targets)
{
    dotnet_target *all = join_sources((char **)names->pdata, names->len, options);
    g_autoptr(GError) error = NULL;
    all->prepared = awc_dotnet_generate(all->build, options, NULL, &error);
    if (!error ||
        !g_regex_match_simple(": error (CS0101|CS8802): ", error->message, G_REGEX_RAW, 0)) {
        g_ptr_array_add(targets, all);
        return;
    }
    free_target(&all->base);
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(targets, join_sources((char **)&names->pdata[i], 1, options));
}

static bool open_targets(const char *name, const awc_target_options *options, GPtrArray *targets,
                         GError **error)
{
    g_autofree char *worker = awc_installed_path(WORKER);
    if (!g_file_test(worker, G_FILE_TEST_EXISTS)) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_MISSING_TOOL,
                    "this awaitcheck was built without the .NET host: install a .NET SDK 10 or "
                    "later, put `dotnet` on PATH or set DOTNET_ROOT, and build awaitcheck again");
        return false;
    }
    const GPtrArray *builds = awc_dotnet_builds(name, options, error);
    g_autoptr(GPtrArray) sources = named_sources(options);
    if (builds && is_source_file(name) && sources->len > 1) {
        if (name == sources->pdata[0])
            open_sources(sources, options, targets);
        return true;
    }
    for (guint i = 0; builds && i < builds->len; i++)
        g_ptr_array_add(targets, new_target(builds->pdata[i], options));
    return builds != NULL;
}

/* From the first build that has the type. */
static char *write_adapter(const char *name, const awc_target_options *options, const char *type,
                           GError **error)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func((GDestroyNotify)free_target);
    if (!open_targets(name, options, targets, error))
        return NULL;
    g_autoptr(GError) problem = NULL;
    for (guint i = 0; i < targets->len; i++) {
        const awc_dotnet_build *build = ((dotnet_target *)targets->pdata[i])->build;
        g_autofree char *folder =
            build->obstacle ? NULL
                            : awc_dotnet_generate(build, options, type, problem ? NULL : &problem);
        g_autofree char *path = folder ? g_build_filename(folder, "adapter.cs", NULL) : NULL;
        char *text = NULL;
        if (path && g_file_get_contents(path, &text, NULL, NULL))
            return text;
    }
    g_propagate_error(error, problem
                                 ? g_steal_pointer(&problem)
                                 : g_error_new(AWC_ERROR, AWC_ERROR_INPUT,
                                               "%s: none of its frameworks can run here", name));
    return NULL;
}

static bool is_available(void)
{
    g_autofree char *worker = awc_installed_path(WORKER);
    return g_file_test(worker, G_FILE_TEST_EXISTS) && awc_dotnet_sdk_find(NULL);
}

const awc_host_table awc_dotnet_host = {
    .profile =
        {.id = "dotnet",
         .checkers = 1U << AWC_CHECKER_RULES | 1U << AWC_CHECKER_EXPLORE,
         .schedules_rules = true,
         .has_adapters = true,
         .builds = {[AWC_FORM_STRUCT] = "Release builds", [AWC_FORM_CLASS] = "Debug builds"}},
    .built_in = "bcl",
    .file_pattern =
        AWC_SOURCES "|" AWC_ASSEMBLIES "|" AWC_PACKAGES "|" AWC_PROJECTS "|" AWC_SOLUTIONS,
    .project_pattern = AWC_PROJECTS "|" AWC_SOLUTIONS,
    .open = open_targets,
    .write_adapter = write_adapter,
    .build_program = awc_dotnet_build_program,
    .is_available = is_available,
};
