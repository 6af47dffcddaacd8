#include "inputs.h"

#include "files.h"
#include "system/paths.h"

bool inputs_include(const selection *inputs, const char *path)
{
    bool found = inputs->config->path && file_is_same(path, inputs->config->path);
    for (char **target = inputs->run.targets; *target; target++)
        found |= g_file_test(*target, G_FILE_TEST_EXISTS) && file_is_same(path, *target);
    for (guint i = 0; i < inputs->config->entries->len; i++) {
        const awc_config_entry *entry = inputs->config->entries->pdata[i];
        found |= entry->adapter && file_is_same(path, entry->adapter);
    }
    return found;
}

bool is_name_of_code(const char *path)
{
    static const char sources[] =
        "\\.(c|cc|cpp|cxx|h|hh|hpp|so(\\.[0-9]+)*|cs|fs|vb|dll|exe|pdb|nupkg|"
        "[cf]sproj|slnx?|props|targets|ya?ml|cmake)$|(^|/)CMakeLists\\.txt$";
    return awc_name_is(path, sources);
}

static void list_file(GString *out, const char *path)
{
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : NULL;
    if (whole && g_file_test(whole, G_FILE_TEST_IS_REGULAR))
        g_string_append_printf(out, "%s\n", whole);
}

bool inputs_write_depfile(const char *path, const selection *inputs, char **reports, GError **error)
{
    if (inputs_include(inputs, path) || is_name_of_code(path))
        return cli_error(error, "--depfile %s has the name of an input or of code", path);
    g_autoptr(GString) list = g_string_new(NULL);
    list_file(list, inputs->config->path);
    for (guint i = 0; i < inputs->config->entries->len; i++)
        list_file(list, ((const awc_config_entry *)inputs->config->entries->pdata[i])->adapter);
    for (char **target = inputs->run.targets; *target; target++)
        list_file(list, *target);
    for (char **reference = inputs->run.build.references; reference && *reference; reference++) {
        list_file(list, *reference);
        g_autoptr(GDir) folder = g_dir_open(*reference, 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *file = g_build_filename(*reference, name, NULL);
            list_file(list, file);
        }
    }
    for (char **report = reports; *report; report++)
        list_file(list, *report);
    return file_replace(path, list, error);
}
