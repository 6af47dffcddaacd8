#include "gallery.h"

#include "../command.h"
#include "system/system.h"

const char *const language_names[LANGUAGE_COUNT] = {"C", "C#", "C++"};
const char *const language_extensions[LANGUAGE_COUNT] = {".c", ".cs", ".cpp"};

char *gallery_path(const char *name)
{
    g_autofree char *relative = g_build_filename("share/awaitcheck/pitfalls", name, NULL);
    return awc_installed_path(relative);
}

char *gallery_read(const char *name, GError **error)
{
    g_autofree char *path = gallery_path(name);
    char *content = NULL;
    return g_file_get_contents(path, &content, NULL, error) ? content : NULL;
}

bool pitfall_is_program(const pitfall *entry, language in)
{
    return entry->code[in] && strstr(entry->code[in], in == LANGUAGE_C ? " main(void)" : " Main()");
}

/* The rest of the line that starts with `lead`, or NULL. */
static char *find_line(char **lines, const char *lead)
{
    for (; *lines; lines++) {
        if (g_str_has_prefix(*lines, lead))
            return g_strdup(*lines + strlen(lead));
    }
    return NULL;
}

static void clear_version(void *data)
{
    g_free(((version *)data)->symbol);
    g_free(((version *)data)->label);
}

static void add_version(pitfall *entry, const char *symbol, const char *label, bool fails)
{
    version added = {g_strdup(symbol), g_strdup(label), fails};
    g_array_append_val(entry->versions, added);
}

static void read_versions(pitfall *entry, char **lines)
{
    entry->versions = g_array_new(FALSE, FALSE, sizeof(version));
    g_array_set_clear_func(entry->versions, clear_version);
    add_version(entry, "BROKEN", "broken", true);
    add_version(entry, "FIXED", "fixed", false);
    for (; *lines; lines++) {
        g_auto(GStrv) parts =
            g_regex_split_simple("^- (Also passes|Still fails): `([A-Z_]+)`, ", *lines, 0, 0);
        if (g_strv_length(parts) == 4)
            add_version(entry, parts[2], parts[3], g_str_equal(parts[1], "Still fails"));
    }
}

static bool read_page(pitfall *entry, const char *page)
{
    g_autoptr(GString) unfolded = g_string_new(page);
    g_string_replace(unfolded, "\r", "", 0);
    g_string_replace(unfolded, "\n  ", " ", 0);
    g_auto(GStrv) lines = g_strsplit(unfolded->str, "\n", -1);
    g_autofree char *rule = find_line(lines, "- Rule: ");
    g_autofree char *machines = find_line(lines, "- Machines: ");
    g_autofree char *outcome = find_line(lines, "- Broken: ");
    g_auto(GStrv) parts = g_regex_split_simple(", with `(.*)`$", outcome ? outcome : "", 0, 0);
    int index = rule ? awc_rule_find(rule) : -1;

    entry->title = find_line(lines, "# ");
    entry->symptom = find_line(lines, "- Symptom: ");
    entry->cause = find_line(lines, "- Cause: ");
    entry->fix = find_line(lines, "- Fix: ");
    entry->source = find_line(lines, "- Source: ");
    entry->rule = index >= 0 ? &awc_rules[index] : NULL;
    entry->struct_only = g_strcmp0(machines, "struct") == 0;
    entry->failure = g_strdup(parts[0]);
    entry->sign = parts[0] && parts[1] ? g_regex_new(parts[1], 0, 0, NULL) : NULL;
    read_versions(entry, lines);
    return entry->title && entry->symptom && entry->cause && entry->fix && entry->source &&
           entry->rule && entry->sign;
}

static bool read_pitfall(pitfall *entry, const char *page_name, GError **error)
{
    entry->name = g_strndup(page_name, strlen(page_name) - strlen(".md"));
    g_autofree char *page = gallery_read(page_name, error);
    if (!page)
        return false;
    if (!read_page(entry, page))
        return cli_error(error, "the gallery's page %s lacks an item, or has a wrong one",
                         page_name);
    g_autofree char *cpp_file = g_strconcat(entry->name, language_extensions[LANGUAGE_CPP], NULL);
    entry->code[LANGUAGE_CPP] = gallery_read(cpp_file, NULL);
    for (language in = 0; in < LANGUAGE_CPP && !entry->code[LANGUAGE_CPP]; in++) {
        g_autofree char *file = g_strconcat(entry->name, language_extensions[in], NULL);
        entry->code[in] = gallery_read(file, error);
        if (!entry->code[in])
            return false;
    }
    return true;
}

static void free_pitfall(void *data)
{
    pitfall *entry = data;
    char *texts[] = {entry->name,    entry->title,   entry->symptom, entry->cause,   entry->fix,
                     entry->failure, entry->code[0], entry->code[1], entry->code[2], entry->source};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&entry->sign, g_regex_unref);
    g_clear_pointer(&entry->versions, g_array_unref);
    g_free(entry);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp((*(pitfall *const *)left)->name, (*(pitfall *const *)right)->name);
}

GPtrArray *gallery_load(GError **error)
{
    g_autofree char *path = gallery_path("");
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return NULL;
    g_autoptr(GPtrArray) gallery = g_ptr_array_new_with_free_func(free_pitfall);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".md"))
            continue;
        pitfall *entry = g_new0(pitfall, 1);
        g_ptr_array_add(gallery, entry);
        if (!read_pitfall(entry, name, error))
            return NULL;
    }
    g_ptr_array_sort(gallery, compare_names);
    return g_steal_pointer(&gallery);
}
