#include "hosts/native/target/refused_results.h"

enum {
    MAX_TEMPLATES = 5000
};

bool awc_note_refused_results(const char *compiler_output, bool may_add_void, GString *refused)
{
    static const char *const names[] = {"void", "move_only", "over_aligned"};
    g_autoptr(GRegex) pattern =
        g_regex_new("awaitcheck::detail::attempt<([0-9]+)U?L?, awaitcheck::(\\w+)_result>",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool has_added = false;
    for (g_regex_match(pattern, compiler_output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        guint64 index = g_ascii_strtoull(digits, NULL, 10);
        if (index >= MAX_TEMPLATES)
            return false;
        while (refused->len <= index)
            g_string_append_c(refused, '0');
        for (size_t bit = may_add_void ? 0 : 1; bit < G_N_ELEMENTS(names); bit++) {
            if (g_str_equal(name, names[bit]) && !(refused->str[index] & 1 << bit)) {
                refused->str[index] = (char)(refused->str[index] | 1 << bit);
                has_added = true;
            }
        }
    }
    return has_added;
}

GStrv awc_flags_with_refused_results(char **flags, const GString *refused)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_autofree char *definition = g_strdup_printf("-DAWC_REFUSED_RESULTS=\"%s\"", refused->str);
    if (refused->len)
        g_strv_builder_add(all, definition);
    for (; flags && *flags; flags++)
        g_strv_builder_add(all, *flags);
    return g_strv_builder_end(all);
}
