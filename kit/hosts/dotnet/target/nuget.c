#include "hosts/dotnet/target/nuget.h"

#include "hosts/host.h"

#include <jansson.h>
#include <string.h>

char *awc_nuget_cache(void)
{
    const char *chosen = g_getenv("NUGET_PACKAGES");
    return chosen && *chosen ? g_canonicalize_filename(chosen, NULL)
                             : g_build_filename(g_get_home_dir(), ".nuget", "packages", NULL);
}

int awc_framework_rank(const char *framework, int runtime)
{
    enum {
        LAST_RESORT = 1,
        STANDARD = 1000,
        CORE = 2000,
        FIRST_UNIFIED = 5,
    };
    g_autofree char *lower = g_ascii_strdown(framework + (framework[0] == '.'), -1);
    size_t letters = strcspn(lower, "0123456789");
    char *rest = NULL;
    guint64 major = g_ascii_strtoull(lower + letters, &rest, 10);
    bool dotted = *rest == '.';
    guint64 minor = dotted ? g_ascii_strtoull(rest + 1, &rest, 10) : 0;
    int version = (int)(MIN(major, 99) * 10 + MIN(minor, 9));
    bool for_one_platform = *rest == '-';
    lower[letters] = '\0';

    if (g_str_equal(lower, "netstandard"))
        return STANDARD + version;
    bool unified = g_str_equal(lower, "net") && dotted && major >= FIRST_UNIFIED;
    if (unified || g_str_equal(lower, "netcoreapp"))
        return major > (guint64)runtime ? 0 : for_one_platform ? LAST_RESORT : CORE + version;
    /* Most libraries for .NET Framework run, through the facades. */
    bool classic = g_str_equal(lower, "net") || g_str_equal(lower, "netframework");
    return classic || !*framework ? LAST_RESORT : 0;
}

static int compare_versions(const void *first, const void *second)
{
    return strverscmp(*(char *const *)first, *(char *const *)second);
}

static GPtrArray *sorted_entries(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_versions);
    return names;
}

void awc_add_assemblies_in(const char *folder, GPtrArray *assemblies)
{
    g_autoptr(GPtrArray) names = sorted_entries(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (awc_has_extension(path, ".dll") && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(assemblies, g_steal_pointer(&path));
    }
}

bool awc_add_deps_json(const char *assembly, GPtrArray *assemblies, GError **error)
{
    g_autofree char *path =
        g_strdup_printf("%.*s.deps.json", (int)(strlen(assembly) - strlen(".dll")), assembly);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    json_error_t problem;
    json_auto_t *root = json_load_file(path, 0, &problem);
    if (!root) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s:%d: %s", path, problem.line,
                    problem.text);
        return false;
    }

    g_autofree char *cache = awc_nuget_cache();
    const char *target =
        json_string_value(json_object_get(json_object_get(root, "runtimeTarget"), "name"));
    json_t *packages = json_object_get(json_object_get(root, "targets"), target ? target : "");
    const char *package = NULL, *asset = NULL;
    json_t *assets = NULL, *details = NULL;
    json_object_foreach(packages, package, assets)
    {
        json_t *library = json_object_get(json_object_get(root, "libraries"), package);
        const char *folder = json_string_value(json_object_get(library, "path"));
        json_object_foreach(folder ? json_object_get(assets, "runtime") : NULL, asset, details)
        {
            g_autofree char *file = g_build_filename(cache, folder, asset, NULL);
            if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
                g_ptr_array_add(assemblies, g_steal_pointer(&file));
        }
    }
    return true;
}

/* Collects the dependencies of the group whose framework suits best. */
typedef struct nuspec_reader {
    int runtime, best_rank;
    bool in_worse_group;
    GPtrArray *wanted; /* an id and then its version range, for each */
} nuspec_reader;

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++) {
        if (g_str_equal(*names, name))
            return *values;
    }
    return "";
}

static void read_element(GMarkupParseContext *context, const char *element, const char **names,
                         const char **values, void *data, G_GNUC_UNUSED GError **error)
{
    nuspec_reader *reader = data;
    const GSList *parent = g_markup_parse_context_get_element_stack(context)->next;
    if (g_str_equal(element, "group") && parent && g_str_equal(parent->data, "dependencies")) {
        int rank = awc_framework_rank(attribute(names, values, "targetFramework"), reader->runtime);
        reader->in_worse_group = rank <= reader->best_rank;
        if (!reader->in_worse_group) {
            reader->best_rank = rank;
            g_ptr_array_set_size(reader->wanted, 0);
        }
    } else if (g_str_equal(element, "dependency") && !reader->in_worse_group) {
        g_ptr_array_add(reader->wanted, g_ascii_strdown(attribute(names, values, "id"), -1));
        g_ptr_array_add(reader->wanted, g_ascii_strdown(attribute(names, values, "version"), -1));
    }
}

static GPtrArray *read_nuspec(const char *path, int runtime, GError **error)
{
    static const GMarkupParser parser = {.start_element = read_element};
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
    nuspec_reader reader = {.runtime = runtime, .wanted = wanted};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reader, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    const char *xml =
        text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
    bool parsed = g_markup_parse_context_parse(context, xml, -1, error) &&
                  g_markup_parse_context_end_parse(context, error);
    return parsed ? g_steal_pointer(&wanted) : NULL;
}

/* NuGet takes the lowest version that is at least the range's lower bound. */
static char *cached_package(const char *id, const char *range)
{
    range += strspn(range, "[( ");
    g_autofree char *least = g_strndup(range, strcspn(range, ",]) "));
    g_autofree char *cache = awc_nuget_cache();
    g_autofree char *folder = g_build_filename(cache, id, NULL);
    g_autoptr(GPtrArray) versions = sorted_entries(folder);
    for (guint i = 0; i < versions->len; i++) {
        if (strverscmp(versions->pdata[i], least) >= 0)
            return g_build_filename(folder, versions->pdata[i], NULL);
    }
    return NULL;
}

static void add_best_library(const char *package, int runtime, GPtrArray *assemblies)
{
    g_autofree char *lib = g_build_filename(package, "lib", NULL);
    g_autoptr(GPtrArray) frameworks = sorted_entries(lib);
    const char *best = "";
    for (guint i = 0; i < frameworks->len; i++) {
        if (awc_framework_rank(frameworks->pdata[i], runtime) >= awc_framework_rank(best, runtime))
            best = frameworks->pdata[i];
    }
    g_autofree char *folder = g_build_filename(lib, best, NULL);
    awc_add_assemblies_in(folder, assemblies);
}

bool awc_add_nuspec_dependencies(const char *nuspec, int runtime, GPtrArray *assemblies,
                                 GError **error)
{
    g_autoptr(GPtrArray) wanted = read_nuspec(nuspec, runtime, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    /* The list grows as it is walked, so a nearer dependency chooses the version. */
    for (guint i = 0; wanted && i < wanted->len; i += 2) {
        char *id = wanted->pdata[i];
        g_autofree char *package =
            g_hash_table_add(seen, id) ? cached_package(id, wanted->pdata[i + 1]) : NULL;
        if (!package)
            continue;
        add_best_library(package, runtime, assemblies);
        g_autofree char *path = g_strconcat(package, "/", id, ".nuspec", NULL);
        GPtrArray *further = read_nuspec(path, runtime, NULL);
        if (further)
            g_ptr_array_extend_and_steal(wanted, further);
    }
    return wanted != NULL;
}
