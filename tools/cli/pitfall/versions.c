#include "versions.h"

/* A condition is symbols between `||`. */
static bool holds(const char *condition, const version *chosen)
{
    g_auto(GStrv) symbols = g_regex_split_simple("\\W+", condition, 0, 0);
    return g_strv_contains((const char *const *)symbols, chosen->symbol);
}

/* Which of the lines the version has. Conditions do not nest. */
static bool *select_lines(char **lines, const version *chosen)
{
    bool *kept = g_new0(bool, g_strv_length(lines) + 1);
    bool active = true;
    bool taken = false;
    for (size_t i = 0; lines[i]; i++) {
        if (g_str_has_prefix(lines[i], "#if ")) {
            taken = active = holds(lines[i], chosen);
        } else if (g_str_has_prefix(lines[i], "#elif ") || g_str_has_prefix(lines[i], "#else")) {
            active = !taken && (g_str_has_prefix(lines[i], "#else") || holds(lines[i], chosen));
            taken |= active;
        } else if (g_str_has_prefix(lines[i], "#endif")) {
            active = true;
        } else {
            kept[i] = active;
        }
    }
    return kept;
}

static char *selected_text(const char *code, const version *chosen)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    g_autofree bool *kept = select_lines(lines, chosen);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; lines[i]; i++) {
        if (kept[i])
            g_string_append_printf(text, "%s%s", lines[i], lines[i + 1] ? "\n" : "");
    }
    return g_string_free(text, FALSE);
}

static char *pascal_case(const char *words)
{
    GString *name = g_string_new(NULL);
    for (const char *at = words; *at; at++) {
        bool starts_word = at == words || !g_ascii_isalnum(at[-1]);
        if (g_ascii_isalnum(*at))
            g_string_append_c(name, starts_word ? g_ascii_toupper(*at) : g_ascii_tolower(*at));
    }
    return g_string_free(name, FALSE);
}

char *version_prefix(const pitfall *entry, const version *chosen, language in)
{
    g_autofree char *outer = pascal_case(entry->name);
    g_autofree char *inner = pascal_case(chosen->symbol);
    if (in == LANGUAGE_CPP)
        return g_strconcat(outer, "::", inner, "::", NULL);
    return g_strconcat(outer, ".", inner, in == LANGUAGE_C ? ".job" : ".", NULL);
}

char *version_file_name(const version *chosen, language in)
{
    g_autofree char *stem = g_strdelimit(g_ascii_strdown(chosen->symbol, -1), "_", '-');
    return g_strconcat(stem, language_extensions[in], NULL);
}

/* Each file gets a block of its own, so that it keeps its own using directives. */
static void append_in_namespace(GString *text, const char *prefix, const char *code)
{
    g_string_append_printf(text, "namespace %.*s {\n%s}\n", (int)strlen(prefix) - 1, prefix, code);
}

/* The words of a comment line such as "// Uses Job.cs and Pool.cs." */
static char **listed_after(const char *code, const char *lead)
{
    g_autofree char *pattern = g_strdup_printf("^// %s (.*)\\.\r?$", lead);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, code, G_REGEX_MULTILINE, 0);
    return g_regex_split_simple(", | and ", parts[1] ? parts[1] : "", 0, 0);
}

static void remove_region(GString *text, const char *name)
{
    g_autofree char *opening = g_strdup_printf("#region %s", name);
    g_autofree char *closing = g_strdup_printf("#endregion %s", name);
    const char *start = strstr(text->str, opening);
    const char *end = start ? strstr(start, closing) : NULL;
    if (!end)
        return;
    g_autofree char *notice = g_strdup_printf("// The region %s is replaced.", name);
    gssize at = start - text->str;
    g_string_insert(g_string_erase(text, at, end + strlen(closing) - start), at, notice);
}

static char *csharp_text(const char *code, const char *prefix, GError **error)
{
    g_autoptr(GString) text = g_string_new("#nullable enable\n");
    append_in_namespace(text, prefix, code);
    g_auto(GStrv) files = listed_after(code, "Uses");
    for (char **file = files; *file; file++) {
        g_autofree char *support = gallery_read(*file, error);
        if (!support)
            return NULL;
        g_string_append_c(text, '\n');
        append_in_namespace(text, prefix, support);
    }
    g_auto(GStrv) regions = listed_after(code, "Replaces");
    for (char **region = regions; *region; region++)
        remove_region(text, *region);
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *version_text(const pitfall *entry, const version *chosen, language in, GError **error)
{
    g_autofree char *code = selected_text(entry->code[in], chosen);
    g_autofree char *prefix = version_prefix(entry, chosen, in);
    if (in == LANGUAGE_CSHARP)
        return csharp_text(code, prefix, error);
    if (in == LANGUAGE_CPP || pitfall_is_program(entry, in))
        return g_steal_pointer(&code);
    return g_strdup_printf("#define SUBJECT_NAME \"%s\"\n%s", prefix, code);
}

bool version_owns_line(const pitfall *entry, const version *chosen, language in,
                       const awc_location *place)
{
    const int lines_before_code = 2;
    g_autofree char *code = selected_text(entry->code[in], chosen);
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    g_autofree char *name = version_file_name(chosen, in);
    return g_str_has_suffix(place->file, name) &&
           place->line < (int)g_strv_length(lines) + lines_before_code;
}

/* The lines that differ, each run with the nearest line on either side that has a word in it. */
static GPtrArray *marked_lines(char **lines, const bool *before, const bool *after)
{
    GPtrArray *marked = g_ptr_array_new_with_free_func(g_free);
    const char *previous = NULL;
    unsigned unshown = 0;
    bool in_run = false;
    for (size_t i = 0; lines[i]; i++) {
        if (before[i] != after[i]) {
            if (marked->len && unshown > 1)
                g_ptr_array_add(marked, g_strdup("  ..."));
            if (unshown && previous)
                g_ptr_array_add(marked, g_strconcat("  ", previous, NULL));
            g_ptr_array_add(marked, g_strconcat(before[i] ? "- " : "+ ", lines[i], NULL));
            unshown = 0;
            in_run = true;
        } else if (before[i] && (!*lines[i] || *lines[i] == '}')) {
            previous = NULL;
            in_run = false;
        } else if (before[i] && g_regex_match_simple("\\w", lines[i], 0, 0)) {
            if (in_run)
                g_ptr_array_add(marked, g_strconcat("  ", lines[i], NULL));
            unshown += !in_run;
            previous = lines[i];
            in_run = false;
        }
    }
    return marked;
}

char **versions_difference(const pitfall *entry, language in)
{
    g_auto(GStrv) lines = g_strsplit(entry->code[in], "\n", -1);
    g_autofree bool *before = select_lines(lines, version_at(entry, BROKEN));
    g_autofree bool *after = select_lines(lines, version_at(entry, FIXED));
    GPtrArray *marked = marked_lines(lines, before, after);
    g_ptr_array_add(marked, NULL);
    return (char **)g_ptr_array_free(marked, FALSE);
}
