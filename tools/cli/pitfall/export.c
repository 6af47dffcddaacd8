#include "export.h"

#include "../command.h"
#include "../files.h"
#include "report/phrases.h"
#include "system/shell.h"
#include "system/system.h"
#include "versions.h"

#include <errno.h>

/* `files` maps paths to contents. This adds one, and whatever of the gallery it includes. */
static bool add_file(GHashTable *files, const char *folder, const char *name, char *content,
                     GError **error)
{
    if (!content)
        return false;
    g_hash_table_insert(files, g_build_filename(folder, name, NULL), content);
    g_auto(GStrv) parts = g_regex_split_simple("^#include \"(.*)\"", content, G_REGEX_MULTILINE, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        if (!add_file(files, folder, parts[i], gallery_read(parts[i], error), error))
            return false;
    }
    return true;
}

static bool add_pitfall(GHashTable *files, const pitfall *entry, const char *folder, GError **error)
{
    for (language in = 0; in < LANGUAGE_COUNT; in++) {
        for (guint index = 0; entry->code[in] && index < entry->versions->len; index++) {
            const version *chosen = version_at(entry, index);
            g_autofree char *name = version_file_name(chosen, in);
            if (!add_file(files, folder, name, version_text(entry, chosen, in, error), error))
                return false;
        }
    }
    /* `dotnet run` would otherwise restore the packages for native compilation. */
    if (pitfall_is_program(entry, LANGUAGE_CSHARP) &&
        !add_file(files, folder, "Directory.Build.targets",
                  gallery_read("Directory.Build.targets", error), error))
        return false;
    g_autofree char *page = g_strconcat(entry->name, ".md", NULL);
    return add_file(files, folder, "README.md", gallery_read(page, error), error);
}

static char *installed_word(const char *relative)
{
    g_autofree char *path = awc_installed_path(relative);
    return awc_shell_word(path);
}

static void put_commands(GString *out, const pitfall *entry, const char *folder)
{
    g_autofree char *place = awc_shell_path(folder);
    g_autofree char *headers = installed_word("include");
    g_autofree char *runtime = installed_word("lib/libawrt.a");
    g_string_append_printf(out, "Wrote %s. To run it, and likewise each other version:\n  cd %s\n",
                           entry->name, place);
    for (language in = 0; in < LANGUAGE_COUNT; in++) {
        if (!entry->code[in])
            continue;
        if (!pitfall_is_program(entry, in))
            g_string_append_printf(out, "  awaitcheck run broken%s --strict --rule %s\n",
                                   language_extensions[in], entry->rule->id);
        else if (in == LANGUAGE_C)
            g_string_append_printf(out, "  cc broken.c -I %s %s -pthread -o broken && ./broken\n",
                                   headers, runtime);
        else
            g_string_append(out, "  dotnet run -c Release broken.cs\n");
    }
}

static bool write_file(const char *path, const char *content, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return cli_error(error, "cannot make %s: %s", parent, g_strerror(errno));
    g_autoptr(GString) text = g_string_new(content);
    return file_replace(path, text, error);
}

bool export_pitfalls(const GPtrArray *pitfalls, const char *folder, GString *out, GError **error)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < pitfalls->len; i++) {
        const pitfall *entry = pitfalls->pdata[i];
        g_autofree char *own = g_build_filename(folder, entry->name, NULL);
        if (!add_pitfall(files, entry, own, error))
            return false;
        put_commands(out, entry, own);
    }
    g_autofree const char **paths = (const char **)g_hash_table_get_keys_as_array(files, NULL);
    for (const char **path = paths; *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return cli_error(error, "%s is already there; nothing was written", *path);
    }
    for (const char **path = paths; *path; path++) {
        if (!write_file(*path, g_hash_table_lookup(files, *path), error))
            return false;
    }
    return true;
}
